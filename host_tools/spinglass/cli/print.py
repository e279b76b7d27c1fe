"""`spinglass print`: the pieces of both games, as PDFs."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import click

from spinglass import terminal
from spinglass.cli._files import (
    column_option,
    encoding_option,
    input_path,
    output_path,
    same_file,
    write_output,
)
from spinglass.cli._uploads import counted, report
from spinglass.decks import reading
from spinglass.decks.cards import Card, quoted
from spinglass.decks.packing import ENGLISH
from spinglass.decks.rows import Remark, Remarks
from spinglass.errors import ExitCode, SpinglassError
from spinglass.printing import cards, pad, sheets, tiles

Piece = TypeVar("Piece")

output_option = click.option(
    "-o", "--output", type=output_path, required=True, help="The PDF to write; - is stdout."
)
paper_option = click.option(
    "--paper",
    type=click.Choice(list(sheets.PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the paper. The pieces are the same on either.",
)
skip_option = click.option(
    "--skip-faulty", is_flag=True, help="Leave out what cannot be printed, and print the rest."
)


@click.group()
def command() -> None:
    """Make PDFs of the games' tiles, cards and pad. Needs no device."""


@command.command()
@output_option
@paper_option
@click.option("--words", "file", type=input_path, metavar="FILE", help="Your own list of words.")
@encoding_option
@column_option
@skip_option
def contact(
    output: Path,
    paper: str,
    file: Path | None,
    encoding: str | None,
    column: str | None,
    skip_faulty: bool,
) -> None:
    """Contact's 137 two-sided word tiles and 25 wildcards.

    A full set takes 274 words. With fewer, some tiles have the same word on both sides.
    """
    if file is None:
        words = tiles.built_in_words()
    else:
        _keep_apart(file, output)
        found = reading.read_words(file, encoding, column)
        listed = _printable(file, found, found.entries, tiles.faults, skip_faulty)
        words = tiles.chosen(listed)
        _tell_of_words(file, listed, words)
    word_tiles = counted(len(tiles.paired(words)), "word tile")
    _write(output, tiles.printout(words, paper), f"{word_tiles} and {tiles.WILDCARDS} wildcards")


@command.command("pad")
@output_option
@paper_option
def phrase_pad(output: Path, paper: str) -> None:
    """The phrase pad for Match & Scratch. Print a copy for each player."""
    _write(output, pad.printout(paper), "a player's pad")


@command.command("cards")
@output_option
@paper_option
@encoding_option
@column_option
@skip_option
@click.argument("deck", type=input_path, default=ENGLISH.stem)
def deck_cards(
    output: Path,
    paper: str,
    encoding: str | None,
    column: str | None,
    skip_faulty: bool,
    deck: Path,
) -> None:
    """A deck as cards for Match & Scratch.

    DECK is a file such as `spinglass deck add` takes. Without one, this prints english, the
    built-in deck.
    """
    file = ENGLISH if str(deck) == ENGLISH.stem and not deck.is_file() else deck
    _keep_apart(file, output)
    found = reading.read_file(file, encoding, column, for_screen=False)
    if len(found.cards) > cards.MAX_CARDS:
        message = f"{file} has over {cards.MAX_CARDS:,} cards, the most in one PDF. Split the file."
        raise SpinglassError(message, ExitCode.BAD_INPUT)
    read = [(place.line, card) for place, card in found.cards.items() if place not in found.faulty]
    sound = _printable(file, found, read, cards.faults, skip_faulty)
    _write(output, cards.printout(sound, paper), _kinds(sound))


def _keep_apart(file: Path, output: Path) -> None:
    if same_file(output, file):
        message = f"The PDF would replace {file} itself. Give -o another name."
        raise SpinglassError(message, ExitCode.BAD_INPUT)


def _printable(
    file: Path,
    found: Remarks,
    pieces: Iterable[tuple[int, Piece]],
    faults: Callable[[Piece], list[str]],
    skip_faulty: bool,
) -> list[Piece]:
    """Tells of the file's faults, and raises SpinglassError unless they can be skipped."""
    sound = []
    for line, piece in pieces:
        own = faults(piece)
        found.problems += [Remark(line, fault) for fault in own]
        sound += [] if own else [piece]
    can_skip = bool(sound) and found.read_to_the_end
    outcome = " Nothing was written." + " --skip-faulty prints the rest." * can_skip
    report(file, found, outcome, ExitCode.BAD_INPUT, skip_faulty and can_skip)
    return sound


def _tell_of_words(file: Path, listed: list[str], words: list[str]) -> None:
    """Shows the first few, so that a title that was taken for a word is seen."""
    has = f"{file.name} has {counted(len(listed), 'word')}"
    terminal.echo(f"{has}: {_first_few(listed)}", err=True)
    full = 2 * tiles.WORD_TILES
    if len(listed) > full:
        _warn(f"A set holds {full} words, so these were taken evenly from all through the list.")
    elif len(listed) < full:
        doubled = counted(sum(front == back for front, back in tiles.paired(words)), "tile")
        _warn(f"A full set takes {full} words. The same word is on both sides of {doubled}.")
    if len(listed) < tiles.WORD_TILES:
        short = tiles.WORD_TILES - len(listed)
        _warn(f"The device counts on {tiles.WORD_TILES} word tiles, and these are {short} short.")
    if small := [word for word in words if tiles.is_small(word)]:
        _warn(f"In small type, which is hard to read across a table: {_first_few(small)}")


def _first_few(words: list[str], most: int = 3) -> str:
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(map(quoted, words[:most])) + f"{rest}."


def _kinds(deck: list[Card]) -> str:
    scratch = sum(card.kind == "scratch" for card in deck)
    return f"{counted(scratch, 'Scratch card')} and {counted(len(deck) - scratch, 'Match card')}"


def _warn(text: str) -> None:
    terminal.warn(f"Warning: {text}")


def _write(output: Path, printout: sheets.Printout, contents: str) -> None:
    write_output(output, printout.pdf)
    piped = str(output) == "-"
    name = "the PDF" if piped else output
    terminal.echo(f"Wrote {name}: {contents}, on {counted(printout.sheets, 'sheet')}.", err=piped)
    terminal.echo(sheets.HOW_TO_PRINT, err=piped)
