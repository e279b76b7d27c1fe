"""`spinglass history`: past games, standings, and their export."""

from contextlib import suppress
from pathlib import Path

import click

from spinglass import device_code, terminal
from spinglass.cli._files import output_path, same_file, write_output
from spinglass.errors import ExitCode, SpinglassError
from spinglass.history import Store, waiting
from spinglass.history.listing import games_table, standings_table
from spinglass.history.report import as_csv


@click.command()
@click.option("--game", "mode", metavar="MODE", help="Only this game, by its name or its title.")
@click.option(
    "--last", type=click.IntRange(min=1), metavar="N", help="Only the N most recent games."
)
@click.option(
    "--csv", "csv_path", type=output_path, help="Export to this file (- is standard output)."
)
def command(mode: str | None, last: int | None, csv_path: Path | None) -> None:
    """List past games and standings, or export them.

    Games are recorded while `spinglass table` or `spinglass monitor` runs.
    """
    store = Store()
    with suppress(SpinglassError):  # the rest can be listed from a file that cannot be written
        waiting.take_in(store, wait_s=0)
    games, damage = store.results()
    if mode:
        built_in = [each for each in device_code.modes() if each["max_players"]]
        titles = {each["name"]: each["title"] for each in built_in}
        titles |= {game.mode: game.title for game in games}
        games = [game for game in games if mode.lower() in (game.mode, game.title.lower())]
        if not games and mode.lower() not in map(str.lower, [*titles, *titles.values()]):
            message = f"There is no game {mode}. Give --game {' or '.join(titles)}."
            raise SpinglassError(message, ExitCode.BAD_INPUT)
    games = games[-last:] if last else games
    if csv_path:
        if same_file(csv_path, store.path):
            message = f"{csv_path} is the history itself. Export to another name."
            raise SpinglassError(message, ExitCode.BAD_INPUT)
        # Without the byte order mark Excel misreads accents; a pipe is better off without it.
        to_file = str(csv_path) != "-"
        write_output(csv_path, as_csv(games).encode("utf-8-sig" if to_file else "utf-8"))
        if to_file:
            terminal.echo(f"Wrote {len(games)} game{'s' * (len(games) != 1)} to {csv_path}.")
    elif games:
        terminal.echo_lines(games_table(games))
        if any(game.winners for game in games):
            terminal.echo_lines("\n" + standings_table(games))
    elif mode and not damage:
        terminal.echo(f"No games of {mode} are recorded.")
    elif not damage:
        terminal.echo("No games yet. `spinglass table` and `spinglass monitor` record them.")
    if damage:
        raise damage
