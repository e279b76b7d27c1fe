"""`spinglass deck`: your own cards, for the games that deal them."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from spinglass import device_code, terminal
from spinglass.cli._files import column_option, encoding_option
from spinglass.cli._group_port import client_for
from spinglass.cli._options import port_option
from spinglass.cli._uploads import (
    counted,
    file_argument,
    print_json,
    refusal_as_json,
    report,
    report_for_adding,
    send,
    show_first_few,
    skip_faulty_option,
    valid_name,
)
from spinglass.client import Message
from spinglass.decks import upload
from spinglass.decks.cards import Card, is_large
from spinglass.decks.packing import pack
from spinglass.decks.reading import read_file
from spinglass.errors import ExitCode, SpinglassError


@click.group()
@port_option
@click.pass_context
def command(context: click.Context, port: str | None) -> None:
    """Check, add, list and remove decks of cards.

    A deck is a list of Scratch words, one a line, or a CSV with the columns kind (scratch or
    match), word, blank1, blank2 and blank3. In a Match card's prompts, _ marks the blank.
    """
    context.obj = port


@command.command()
@click.option("--json", "as_json", is_flag=True, help="Print the cards as read, and any problems.")
@encoding_option
@column_option
@file_argument
def check(as_json: bool, encoding: str | None, column: str | None, file: Path) -> None:
    """Read a deck, and name each card that cannot be shown. Needs no device."""
    with refusal_as_json("cards", as_json):
        found = read_file(file, encoding, column)
    cards = list(found.cards.values())
    if as_json:
        print_json("cards", [card._asdict() for card in cards], found)
    report(file, found, "", ExitCode.FAILED)
    if not as_json:
        small = sum(not is_large(card) for card in cards)
        sizes = f", {small:,} in small type" if small else " in large type"
        terminal.echo(f"{file}: {_contents(cards)}. All fit the screen{sizes}.")
        show_first_few(_as_seen(cards))


@command.command()
@port_option
@click.option("--name", help="What to call it on the device. Default: the file's name.")
@click.option("--use", is_flag=True, help="Deal from it from now on.")
@encoding_option
@column_option
@skip_faulty_option
@file_argument
def add(
    port: str | None,
    name: str | None,
    use: bool,
    encoding: str | None,
    column: str | None,
    skip_faulty: bool,
    file: Path,
) -> None:
    """Check a deck, then put it on the device, over any of the same name."""
    name = upload.deck_name_for(file.stem) if name is None else _valid_name(name)
    found = read_file(file, encoding, column)
    cards = found.sound_cards()
    report_for_adding(file, found, bool(cards), skip_faulty)
    with client_for(port) as client:
        before = {deck["name"]: deck for deck in client.command("deck list")["decks"]}
        if name == "box" or (name in before and before[name]["built_in"]):
            message = f"The name {name} is built in. Choose another with --name."
            raise SpinglassError(message, ExitCode.BAD_INPUT)
        send(client, "deck", name, pack(cards))
        terminal.echo(f"{'Replaced' if name in before else 'Added'} {name}: {_contents(cards)}.")
        show_first_few(_as_seen(cards))
        if use:
            client.set("cards", name)
        if client.get("cards") == name:
            terminal.echo("Cards are dealt from it now.")
        else:
            terminal.echo(f"To deal from it, choose it in the menu or run: {_use_command(name)}")
    for kind in {"scratch", "match"} - {card.kind for card in cards}:
        terminal.echo(f"It has no {kind.title()} cards: for those, use printed ones.")


@command.command("list")
@port_option
@click.option("--json", "as_json", is_flag=True, help="Print decks, in_use and free_bytes.")
def list_decks(port: str | None, as_json: bool) -> None:
    """Show the decks on the device, and which is in use."""
    with client_for(port) as client:
        reply, in_use = client.command("deck list"), client.get("cards")
    if as_json:
        listed = {"decks": reply["decks"], "in_use": in_use, "free_bytes": reply["free_bytes"]}
        terminal.echo_lines(json.dumps(listed, indent=2))
        return
    terminal.echo(terminal.style(f"{'Deck':<16}  Scratch  Match", bold=True))
    for deck in reply["decks"]:
        row = f"{deck['name']:<16}  {deck['scratch']:>7}  {deck['match']:>5}"
        terminal.echo(f"{row}  {_notes(deck, in_use)}".rstrip())
    terminal.echo(f"{reply['free_bytes'] // 1024:,} KB free for decks.")
    if in_use == "box":
        terminal.echo(f"Printed cards are in use. To deal from a deck: {_use_command('NAME')}")


@command.command()
@port_option
@click.argument("name")
def remove(port: str | None, name: str) -> None:
    """Take a deck off the device."""
    name = _valid_name(name)
    with client_for(port) as client:
        was_in_use = client.get("cards") == name
        upload.remove(client, name)
    terminal.echo(f"Removed {name}." + " The game is back to printed cards." * was_in_use)


def _valid_name(text: str) -> str:
    file_name = device_code.load("store.records").file_name
    return valid_name(text, lambda name: file_name(name, "a deck's name"))


def _contents(cards: Sequence[Card]) -> str:
    scratch = sum(card.kind == "scratch" for card in cards)
    return f"{counted(scratch, 'Scratch word')} and {counted(len(cards) - scratch, 'Match card')}"


def _as_seen(cards: Sequence[Card]) -> list[str]:
    return [" / ".join(card.blanks) if card.kind == "match" else card.word for card in cards]


def _notes(deck: Message, in_use: object) -> str:
    notes = {
        "built in": deck["built_in"],
        "in use": deck["name"] == in_use,
        "damaged": not deck["scratch"] + deck["match"],
    }
    return ", ".join(note for note, holds in notes.items() if holds)


def _use_command(name: str) -> str:
    return f"spinglass config set cards {name}"
