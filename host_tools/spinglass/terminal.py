"""The one way out for what the commands print, so that no text can drive the user's terminal."""

import logging
import re
import sys

import click

from spinglass.safe_text import printable


class Styled(str):
    """Text whose only escapes are those of `style`. Joined to other text, it is a plain `str`."""


def style(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> Styled:
    return Styled(click.style(printable(text), fg=colour, bold=bold or None, dim=dim or None))


def echo(*pieces: str, err: bool = False) -> None:
    """Prints one line. A line break inside a piece is shown as an escape, like any control."""
    shown = (piece if isinstance(piece, Styled) else printable(piece) for piece in pieces)
    click.echo("".join(shown), err=err)


def echo_lines(text: str, colour: str | None = None, *, err: bool = False) -> None:
    """Prints text that is meant to have several lines, such as a traceback."""
    lines = "\n".join(map(printable, re.split(r"\r?\n", text)))
    click.echo(click.style(lines, fg=colour) if colour else lines, err=err)


def echo_data(data: str | bytes) -> None:
    """Prints what a program is to read, adding no line end. A pipe or a file gets it unchanged."""
    if sys.stdout.isatty():
        text = data.decode(errors="replace") if isinstance(data, bytes) else data
        echo_lines(text.removesuffix("\n").removesuffix("\r"))
    else:
        click.echo(data, nl=False)


def warn(text: str) -> None:
    echo_lines(text, "yellow", err=True)


def prompt(question: str) -> str:
    return str(click.prompt(printable(question), default="", show_default=False))


def confirm(question: str) -> bool:
    return click.confirm(printable(question))


class LogHandler(logging.Handler):
    """Prints what the library logs."""

    def emit(self, record: logging.LogRecord) -> None:
        echo_lines(self.format(record), err=True)
