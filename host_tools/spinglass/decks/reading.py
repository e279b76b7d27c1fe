"""A user's deck or list of words, read and checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spinglass import device_code
from spinglass.decks import list_files
from spinglass.decks.cards import COLUMNS, Card, faults, quoted
from spinglass.decks.layout import Form, Record
from spinglass.decks.list_files import refusal
from spinglass.decks.rows import Remark, Remarks, Row, bare

_ADVICE = "Split it into smaller files."
_KINDS = {
    kind + noun: kind for kind in ("scratch", "match") for noun in ("", "play", "word", "card")
}


class Place(NamedTuple):
    line: int
    number: int  # among the file's cards, from 1; a line may hold several


@dataclass
class Found(Remarks):
    cards: dict[Place, Card] = field(default_factory=dict)
    faulty: set[Place] = field(default_factory=set)

    def sound_cards(self) -> list[Card]:
        return [card for place, card in self.cards.items() if place not in self.faulty]


class Entry(NamedTuple):
    line: int
    text: str


@dataclass
class Words(Remarks):
    entries: list[Entry] = field(default_factory=list)


def read_file(
    path: Path, encoding: str | None = None, column: str | None = None, for_screen: bool = True
) -> Found:
    """Raises SpinglassError if the file as a whole is no deck; faulty cards go in `problems`."""
    return read(list_files.contents(path, _ADVICE), str(path), encoding, column, for_screen)


def read(
    data: bytes,
    name: str,
    encoding: str | None = None,
    column: str | None = None,
    for_screen: bool = True,
) -> Found:
    found = Found()
    cards = _cards(data, name, encoding, column, found)
    for place, card in _each_once(cards, found):
        found.cards[place] = card
        for fault in faults(card, for_screen):
            found.faulty.add(place)
            found.problems.append(Remark(place.line, fault))
    if not found.cards and not found.problems:
        raise refusal(f"{name} has no cards. Write one Scratch word a line, or a CSV of cards.")
    return found


def read_words(path: Path, encoding: str | None = None, column: str | None = None) -> Words:
    """For paper, so nothing is measured against the screen. A deck gives its cards' words."""
    words = Words()
    cards = _cards(list_files.contents(path, _ADVICE), str(path), encoding, column, words)
    for place, card in _each_once(_words_alone(cards, words), words):
        words.entries.append(Entry(place.line, card.word))
    if not words.entries and not words.problems:
        raise refusal(f"{path} has no words. Write one a line.")
    return words


def _columns_shown_by(row: Row) -> tuple[str, ...]:
    """A row that starts with a kind, or that ends with three prompts, is a card."""
    if len(row.cells) > 1 and bare(row.cells[0]) in _KINDS:
        return COLUMNS
    # A heading such as `hint_1` is no prompt.
    with_blanks = [bool(re.search(r"(?<!\w)_|_(?!\w)", cell)) for cell in row.cells[-3:]]
    is_match = len(row.cells) <= 4 and sum(with_blanks) == 3
    return COLUMNS[-len(row.cells) :] if is_match else ()


_DECK = Form(
    thing="card",
    columns=COLUMNS,
    main="word",
    extra="kind",
    other_names={"type": "kind", "words": "word", "scratchword": "word", "scratchwords": "word"},
    columns_shown_by=_columns_shown_by,
)

_Cards = Iterator[tuple[Place, Card]]


def _cards(
    data: bytes, name: str, encoding: str | None, column: str | None, said: Remarks
) -> _Cards:
    most = device_code.load("store.decks").MAX_CARDS
    # Counted first, since checking that many takes seconds.
    records = list(islice(list_files.records(data, name, encoding, column, _DECK, said), most + 1))
    if len(records) > most:
        raise refusal(f"{name} has over {most:,} cards. {_ADVICE}")
    for number, record in enumerate(records, 1):
        yield Place(record.line, number), _card(record)


def _card(record: Record) -> Card:
    kind, word, *blanks = (record.cells.get(column, "") for column in COLUMNS)
    if "kind" not in record.cells:
        kind = "match" if any(blanks) else "scratch"
    return Card(_KINDS.get(bare(kind), kind), word, *blanks)


def _words_alone(cards: _Cards, said: Remarks) -> _Cards:
    for place, card in cards:
        if card.word:
            yield place, Card("scratch", card.word)
        else:
            said.warnings.append(Remark(place.line, "this row has no word, and is passed over"))


def _each_once(cards: _Cards, said: Remarks) -> _Cards:
    first_places: dict[Card, Place] = {}
    for place, card in cards:
        first = first_places.setdefault(_identity(card), place)
        if first == place:
            yield place, card
        else:
            again = f"{quoted(card.word or card.blank1)} is on line {first.line} too"
            said.warnings.append(Remark(place.line, f"{again}, and is kept once"))


def _identity(card: Card) -> Card:
    """Neither capitals nor the order of its prompts make another card."""
    return Card(card.kind, card.word.lower(), *sorted(map(str.lower, card.blanks)))
