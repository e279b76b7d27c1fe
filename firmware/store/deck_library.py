"""Lists the decks in flash, receives new ones and removes them."""

import os
from binascii import a2b_base64, crc32

from firmware import const
from firmware.errors import BadArgument, StorageTrouble, whole_number
from firmware.store import decks, records, settings
from firmware.store.saves import DECK_DRAFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.play.rules import State

_MAX_FILE_BYTES = const(1_100_000)
_MAX_DECKS = const(20)
_RESERVE_BYTES = const(32 * 1024)  # so that a deck never leaves the saves without room
_BLOCK_BYTES = const(4096)


def _free_bytes() -> int:
    sizes = os.statvfs("/")
    return max(0, sizes[0] * sizes[3] - _RESERVE_BYTES)


def _entry(name: str) -> "State":
    path = decks.path_of(name)
    with open(path, "rb") as file:
        try:
            scratch, match = decks.read_counts(file)
        except ValueError:
            scratch = match = 0
    built_in = path.startswith(decks.BUILT_IN_FOLDER)
    return {"name": name, "scratch": scratch, "match": match, "built_in": built_in}


def _own_name(text: str) -> str:
    name = settings.deck_name(text)
    if name == "box" or name in decks.names(decks.BUILT_IN_FOLDER):
        raise BadArgument(f"{name} is built in, and cannot be replaced or removed")
    return name


class DeckLibrary:
    """`forget(name)` ends a deck's shuffle. `stall` goes around what holds the loop up."""

    def __init__(self, forget: "Callable[[str], None]", stall: "Any") -> None:
        self._forget = forget
        self._stall = stall
        self.receiving = ""  # the name of the deck that is on its way
        self._left_bytes = self._crc = 0
        self._unwritten: list[bytes] = []  # in pieces, since the heap may have no block-sized gap

    def carry_out(self, verb: str, words: "list[str]") -> "State | None":
        """The protocol's `deck begin` is the method `_begin`, and so on."""
        try:
            reply: State | None = getattr(self, "_" + verb)(*words)
        except OSError as error:
            self._cancel()
            raise records.trouble_from(error)
        return reply

    def _list(self) -> "State":
        return {"decks": [_entry(name) for name in decks.all_names()], "free_bytes": _free_bytes()}

    def _require_begun(self) -> None:
        if not self.receiving:
            raise BadArgument("no deck is being received; deck begin comes first")

    def _cancel(self) -> None:
        self.receiving = ""
        self._unwritten.clear()
        with self._stall:
            records.discard(DECK_DRAFT)

    def _begin(self, name: str, size: str) -> None:
        name = _own_name(name)
        size_bytes = whole_number(size, decks.HEADER_BYTES, _MAX_FILE_BYTES, "the size")
        installed = decks.names(decks.FOLDER)
        if name not in installed and len(installed) >= _MAX_DECKS:
            raise StorageTrouble(f"the device holds {_MAX_DECKS} decks at most; remove one")
        room_bytes = _free_bytes() + (os.stat(DECK_DRAFT)[6] if records.exists(DECK_DRAFT) else 0)
        if size_bytes > room_bytes:
            raise StorageTrouble(f"flash has room for {room_bytes} bytes; remove a deck")
        self._cancel()
        self.receiving, self._left_bytes, self._crc = name, size_bytes, 0

    def _data(self, text: str) -> None:
        self._require_begun()
        try:
            data = a2b_base64(text.encode())
        except ValueError:
            data = b""
        if not 0 < len(data) <= self._left_bytes:
            raise BadArgument(f"deck data takes base64, and {self._left_bytes} more bytes at most")
        self._left_bytes -= len(data)
        self._crc = crc32(data, self._crc)
        self._unwritten.append(data)
        # Each append costs littlefs an erase, so gather a block first.
        if sum(map(len, self._unwritten)) >= _BLOCK_BYTES or not self._left_bytes:
            with self._stall, open(DECK_DRAFT, "ab") as file:
                for piece in self._unwritten:
                    file.write(piece)
            self._unwritten.clear()

    def _end(self, checksum: str) -> None:
        self._require_begun()
        if self._left_bytes or checksum.lower() != f"{self._crc:08x}":
            raise BadArgument("the deck's size or checksum is wrong; send it again")
        with open(DECK_DRAFT, "rb") as file:
            try:
                decks.read_counts(file)
            except ValueError:
                raise BadArgument("that is not a deck file of a version that this firmware reads")
        with self._stall:
            if not records.exists(decks.FOLDER):
                os.mkdir(decks.FOLDER)
            os.rename(DECK_DRAFT, f"{decks.FOLDER}/{self.receiving}.deck")
            self._forget(self.receiving)
        self.receiving = ""

    def _remove(self, name: str) -> None:
        name = _own_name(name)
        path = decks.path_of(name)
        with self._stall:
            os.remove(path)  # first, since on full flash nothing else can be written
            self._forget(name)
