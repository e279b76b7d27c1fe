"""`spinglass history`: past games, standings, and their export."""

from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Table

from spinglass import device_code, terminal
from spinglass.cli._files import output_path, write_output
from spinglass.errors import ExitCode, SpinglassError
from spinglass.history import Game, Store
from spinglass.history.report import as_csv, local_time, minutes_and_seconds, standings
from spinglass.safe_text import printable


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
    games = store.games()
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
        if csv_path.resolve() == store.path.resolve():
            message = f"{csv_path} is the history itself. Export to another name."
            raise SpinglassError(message, ExitCode.BAD_INPUT)
        # Without the byte order mark Excel misreads accents; a pipe is better off without it.
        to_file = str(csv_path) != "-"
        write_output(csv_path, as_csv(games).encode("utf-8-sig" if to_file else "utf-8"))
        if to_file:
            terminal.echo(f"Wrote {len(games)} game{'s' * (len(games) != 1)} to {csv_path}.")
    elif games:
        console = Console(markup=False, emoji=False, highlight=False)
        console.print(_games_table(games))
        if any(game.winners for game in games):
            console.print()
            console.print(_standings_table(games))
    elif mode:
        terminal.echo(f"No games of {mode} are recorded.")
    else:
        terminal.echo("No games yet. `spinglass table` and `spinglass monitor` record them.")


def _games_table(games: list[Game]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("When", no_wrap=True)
    table.add_column("Game", no_wrap=True)
    table.add_column("Winner", overflow="fold")
    table.add_column("Result", overflow="fold")
    for game in games:
        winners = _names(game, game.winners) or ("(none)" if game.finished else "(unfinished)")
        sides = dict.fromkeys(map(game.side, game.seats_in_order()))
        counts = [f"{_names(game, side)}: {_count(game, side[0])}" for side in sides]
        counts += ["(lowest wins)"] * game.low_wins
        result = "\n".join(map(printable, counts))
        table.add_row(local_time(game), printable(game.title), printable(winners), result)
    return table


def _names(game: Game, seats: tuple[int, ...]) -> str:
    return " and ".join(map(game.name, seats))


def _count(game: Game, seat: int) -> str:
    count = game.points[seat]
    if game.measure == "seconds":
        return f"{minutes_and_seconds(count)} used"
    return f"{count} {game.measure.removesuffix('s') if abs(count) == 1 else game.measure}"


def _standings_table(games: list[Game]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in ("Played", "Won", "Of those, shared"):
        table.add_column(heading, justify="right")
    for one in standings(games):
        table.add_row(printable(one.player), str(one.played), str(one.won), str(one.shared))
    return table
