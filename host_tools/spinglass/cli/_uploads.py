"""What `deck` and `wheel` share: telling of a file's faults, and sending it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click
from rich.progress import Progress

from spinglass import device_code
from spinglass.client import Client, NoAnswer, Refused
from spinglass.decks import upload
from spinglass.decks.cards import quoted
from spinglass.decks.rows import Remark, Remarks
from spinglass.errors import ExitCode, SpinglassError

_MOST_REMARKS = 50

file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))


def valid_name(text: str, device_check: Callable[[str], str]) -> str:
    try:
        return device_check(text)
    except device_code.load("errors").BadArgument as error:
        raise SpinglassError(f"{quoted(text)} will not do: {error}.", ExitCode.BAD_INPUT) from None


def send(client: Client, kind: upload.Kind, name: str, packed: bytes) -> None:
    try:
        with Progress(transient=True) as progress:
            task = progress.add_task(f"Sending {name}", total=len(packed))
            upload.upload(client, name, packed, lambda sent: progress.advance(task, sent), kind)
    except Refused as error:
        raise SpinglassError(f"Nothing was installed: {error}.") from error
    except NoAnswer as error:
        message = f"{error} No {kind} is ever left half-installed: run this again."
        raise SpinglassError(message, error.exit_code) from error


def report(file: Path, found: Remarks, outcome: str, exit_code: ExitCode) -> None:
    """Raises SpinglassError if there are problems."""
    _print_remarks(file, found.warnings, "warning: ", "yellow")
    _print_remarks(file, found.problems, "", "red")
    if found.problems:
        count = counted(len(found.problems), "problem")
        raise SpinglassError(f"{file} has {count} to fix.{outcome}", exit_code)


def _print_remarks(file: Path, remarks: Sequence[Remark], label: str, colour: str) -> None:
    for line, text in remarks[:_MOST_REMARKS]:
        click.secho(f"{file.name}, line {line}: {label}{text}.", fg=colour, err=True)
    if len(remarks) > _MOST_REMARKS:
        click.secho(f"... and {len(remarks) - _MOST_REMARKS:,} more.", fg=colour, err=True)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
