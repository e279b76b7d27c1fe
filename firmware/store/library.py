"""Lists the decks, wheels and games in flash, receives new ones and removes them."""

import os
from binascii import a2b_base64, crc32

from firmware import const, open_file
from firmware.errors import BadArgument, StorageTrouble, whole_number
from firmware.store import records
from firmware.store.saves import DECK_DRAFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.play.rules import State

_RESERVE_BYTES = const(32 * 1024)  # so that a deck never leaves the saves without room
_BLOCK_BYTES = const(4096)
_FEWEST_BYTES = const(12)  # a deck's header, which is the shortest of all


def _free_bytes() -> int:
    sizes = os.statvfs("/")
    return max(0, sizes[0] * sizes[3] - _RESERVE_BYTES)


class Library:
    """Of one kind of file, whose module has a `Shelf` that describes it.

    One rename puts a file in place, and one removal takes it away. Whatever goes with the file must
    follow from that step alone, since the power may fail right after it. `stall` goes around what
    holds the loop up.
    """

    def __init__(self, shelf: "Any", stall: "Any") -> None:
        self.kind: str = shelf.kind
        self._shelf = shelf
        self._stall = stall
        self.receiving = ""  # the name of the one that is on its way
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
        entries = []
        for name in self._shelf.names():
            path = self._shelf.path_of(name)
            try:
                content = self._shelf.check(path)
            except ValueError:
                content = None
            entries.append({"name": name} | self._shelf.describe(path, content))
        return {self.kind + "s": entries, "free_bytes": _free_bytes()}

    def _require_begun(self) -> None:
        if not self.receiving:
            raise BadArgument(f"no {self.kind} is being received; {self.kind} begin comes first")

    def _cancel(self) -> None:
        self.receiving = ""
        self._unwritten.clear()
        with self._stall:
            records.discard(DECK_DRAFT)

    def _begin(self, name: str, size: str) -> None:
        shelf = self._shelf
        name = shelf.own_name(name)
        size_bytes = whole_number(size, _FEWEST_BYTES, shelf.most_bytes, "the size")
        installed = records.names_in(shelf.folder, "." + self.kind)
        if name not in installed and len(installed) >= shelf.most:
            raise StorageTrouble(f"the device holds {shelf.most} {self.kind}s at most; remove one")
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
            raise BadArgument(f"data takes base64, and {self._left_bytes} more bytes at most")
        left_bytes, crc = self._left_bytes - len(data), crc32(data, self._crc)
        pieces = self._unwritten + [data]
        if not left_bytes and hasattr(self._shelf, "stamp"):
            pieces.append(self._shelf.stamp())
        # Each append costs littlefs an erase, so gather a block first.
        if sum(map(len, pieces)) >= _BLOCK_BYTES or not left_bytes:
            with self._stall, open_file(DECK_DRAFT, "ab") as file:
                for piece in pieces:
                    file.write(piece)
            pieces.clear()
        # Only now, so that the command can be tried again if memory has run out.
        self._left_bytes, self._crc, self._unwritten = left_bytes, crc, pieces

    def _end(self, checksum: str) -> None:
        self._require_begun()
        if self._left_bytes or checksum.lower() != f"{self._crc:08x}":
            raise BadArgument(f"the {self.kind}'s size or checksum is wrong; send it again")
        try:
            self._shelf.check(DECK_DRAFT)
        except ValueError:
            raise BadArgument(
                f"that is not a {self.kind} file of a version that this firmware reads"
            )
        folder = self._shelf.folder
        with self._stall:
            if not records.exists(folder):
                os.mkdir(folder)
            os.rename(DECK_DRAFT, f"{folder}/{self.receiving}.{self.kind}")
        self.receiving = ""

    def _remove(self, name: str) -> None:
        name = self._shelf.own_name(name)
        path = self._shelf.path_of(name)
        with self._stall:
            os.remove(path)
