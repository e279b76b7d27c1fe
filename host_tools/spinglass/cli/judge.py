"""`spinglass judge`: advice on disputed Scratch answers."""

import json
from dataclasses import asdict

import click

from spinglass import terminal
from spinglass.judge import check_lengths, judge

_COLOURS = {"cheap": "yellow", "no_root": "red", "plausible": "green"}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a list of answer, verdict and reason.")
@click.argument("root")
@click.argument("answers", metavar="ANSWER...", nargs=-1, required=True)
def command(as_json: bool, root: str, answers: tuple[str, ...]) -> None:
    """Advise on answers to a Scratch word.

    Put quotes round an answer of several words: spinglass judge ice dice icy "thin ice"
    """
    check_lengths(root, *answers)  # before the dictionaries are loaded
    advice = [judge(root, answer) for answer in answers]
    if as_json:
        terminal.echo_lines(json.dumps([asdict(each) for each in advice], indent=2))
        return
    for each in advice:
        verdict = terminal.style(f"{each.verdict:<9}", _COLOURS[each.verdict])
        terminal.echo(verdict, f"  {each.answer}: {each.reason}")
