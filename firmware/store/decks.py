"""Decks in flash, dealt one card at a time. docs/decks.md describes the file."""

import os
import struct
from binascii import hexlify

from firmware import const
from firmware.errors import BadArgument
from firmware.store import records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, BinaryIO

MAGIC = b"SGDECK01"
HEADER = "<8sHH"  # the magic, then how many Scratch and Match cards
HEADER_BYTES = struct.calcsize(HEADER)
MAX_CARDS = 0xFFFF  # all that the header can count; a deck is never read whole
MAX_CARD_BYTES = 160  # a card is part of the saved game, and a small save seldom costs an erase
KINDS = ("scratch", "match")
FOLDER, BUILT_IN_FOLDER = "decks", "builtin"
_KEY_LIMIT = const(1 << 28)
_STAMP_BYTES = const(9)  # the mark, and 8 hex digits
_STAMP_MARK = const(b"\xff")  # which UTF-8 never holds


def names(folder: str) -> "list[str]":
    return records.names_in(folder, ".deck")


def all_names() -> "list[str]":
    return names(BUILT_IN_FOLDER) + names(FOLDER)


def path_of(name: str) -> str:
    for folder in (BUILT_IN_FOLDER, FOLDER):
        if records.exists(f"{folder}/{name}.deck"):
            return f"{folder}/{name}.deck"
    raise BadArgument("no such deck; there are " + ", ".join(["box"] + all_names()))


def read_counts(file: "BinaryIO") -> "list[int]":
    """Raises ValueError if the file is no deck."""
    header = file.read(HEADER_BYTES)
    if len(header) < HEADER_BYTES or not header.startswith(MAGIC):
        raise ValueError
    counts = list(struct.unpack(HEADER, header)[1:])
    if not 0 < sum(counts) <= MAX_CARDS:
        raise ValueError
    return counts


def _read_card(file: "BinaryIO", number: int) -> "list[str]":
    file.seek(HEADER_BYTES + 4 * number)
    offsets = file.read(8)
    if len(offsets) < 8:
        raise ValueError
    start, end = struct.unpack("<II", offsets)
    if not (0 < end - start <= MAX_CARD_BYTES and end < _KEY_LIMIT):
        raise ValueError
    file.seek(start)
    text = file.read(end - start)
    if len(text) < end - start:
        raise ValueError
    return text.decode().split("\t")


def _stamp_of(file: "BinaryIO") -> str:
    """What tells this upload of a deck from any other. A deck that came another way has none."""
    file.seek(-_STAMP_BYTES, 2)
    end = file.read(_STAMP_BYTES)
    return " " + end[1:].decode() if end.startswith(_STAMP_MARK) else ""


def shuffled(position: int, count: int, key: int) -> int:
    """The card at `position` in a shuffle that needs no memory but its key.

    Each round is one-to-one on the numbers below a power of two; walking on until the result is
    below `count` keeps it so.
    """
    bits = 4
    while 1 << bits < count:
        bits += 1
    while True:
        for shift in (0, 5, 10, 15):
            position = (position * 0x2F35 + (key >> shift & 0x1FFF)) & (1 << bits) - 1
            position ^= position >> bits // 2
        if position < count:
            return position


class Dealer:
    """Deals no card twice until its deck is used up, whatever the power does.

    A place is kept under its deck's stamp, so replacing or removing the deck's file also ends it.
    """

    def __init__(self, randrange: "Callable[[int], int]") -> None:
        self._randrange = randrange
        self._record = records.Record("dealt")
        self._places: dict[str, list[int]] = {}  # "deck kind stamp": [shuffle's key, cards dealt]
        self._record.load(self._accept)

    def _accept(self, places: "Any") -> None:
        for key, dealt in places.values():
            if (type(key), type(dealt)) != (int, int) or min(key, dealt) < 0:
                raise ValueError
        self._places = places

    def deal(self, deck: str, kind: str) -> "list[str]":
        """[] if the deck has none of that kind. Raises ValueError or OSError if it is damaged."""
        with open(path_of(deck), "rb") as file:
            counts = read_counts(file)
            count = counts[KINDS.index(kind)]
            if not count:
                return []
            place = f"{deck} {kind}{_stamp_of(file)}"
            key, dealt = self._places.get(place, (0, count))
            if dealt >= count:
                self._drop_ended_places(deck, kind)
                key, dealt = self._next_key(key, count), 0
            self._places[place] = [key, dealt + 1]
            card = _read_card(file, shuffled(dealt, count, key) + counts[0] * (kind == "match"))
        if len(card) != (4 if kind == "match" else 1):
            raise ValueError
        return card

    def _next_key(self, old_key: int, count: int) -> int:
        """For a new shuffle, which does not open with the card that closed the old one."""
        last = shuffled(count - 1, count, old_key)
        key = self._randrange(_KEY_LIMIT)
        while count > 1 and shuffled(0, count, key) == last:
            key = (key + 1) % _KEY_LIMIT
        return key

    def _drop_ended_places(self, deck: str, kind: str) -> None:
        """Those of this deck and kind, whatever their stamp, and those of decks that are gone."""
        here = all_names()
        for place in list(self._places):
            if place.partition(" ")[0] not in here or place.startswith(f"{deck} {kind}"):
                del self._places[place]

    def save(self) -> None:
        self._record.save(self._places)


class Shelf:
    """What a `Library` needs to know of decks."""

    kind, folder, most, most_bytes = "deck", FOLDER, 20, 1_100_000
    names, path_of = staticmethod(all_names), staticmethod(path_of)

    def own_name(self, text: str) -> str:
        name = records.file_name(text, "a deck's name")
        if name == "box" or name in names(BUILT_IN_FOLDER):
            raise BadArgument(f"{name} is built in, and cannot be replaced or removed")
        return name

    def stamp(self) -> bytes:
        return _STAMP_MARK + hexlify(os.urandom(4))

    def check(self, path: str) -> "list[int]":
        with open(path, "rb") as file:
            return read_counts(file)

    def describe(self, path: str, counts: "Any") -> "dict[str, Any]":
        scratch, match = counts or (0, 0)
        return {"scratch": scratch, "match": match, "built_in": not path.startswith(FOLDER)}
