"""Lists the decks, wheels and games in flash, receives new ones and removes them."""

import os
from binascii import a2b_base64, crc32

from firmware import const
from firmware.errors import BadArgument, StorageTrouble, whole_number
from firmware.store import records
from firmware.store.records import UPLOAD_DRAFT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.play.rules import State

_RESERVE_BYTES = const(32 * 1024)  # so that a deck never leaves the saves without room
_BLOCK_BYTES = const(4096)
_FEWEST_BYTES = const(12)  # a deck's header, which is the shortest of all


def _free_bytes() -> int:
    sizes = os.statvfs("/")
    return max(0, sizes[0] * sizes[3] - _RESERVE_BYTES)


class Library:
    """Each kind of file has a `Shelf`, in its own module, that describes it.

    One rename puts a file in place, and one removal takes it away. Whatever goes with the file must
    follow from that step alone, since the power may fail right after it. `stall` goes around what
    holds the loop up.
    """

    def __init__(self, stall: "Any") -> None:
        self._stall = stall
        self._shelf: Any = None
        self.receiving = ""  # the name of the file that is on its way
        self._left_bytes = self._crc = 0
        self._unwritten = bytearray()

    def carry_out(self, shelf: "Any", verb: str, words: "Sequence[str]") -> "State | None":
        """The protocol's `deck begin` is the method `_begin`, and so on."""
        try:
            if self.receiving and shelf is not self._shelf:
                self._cancel()
            self._shelf = shelf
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
        return {self._shelf.kind + "s": entries, "free_bytes": _free_bytes()}

    def _require_begun(self) -> None:
        if not self.receiving:
            kind = self._shelf.kind
            raise BadArgument(f"no {kind} is being received; {kind} begin comes first")

    def _cancel(self) -> None:
        self.receiving, self._unwritten = "", bytearray()
        with self._stall:
            records.discard(UPLOAD_DRAFT)

    def _begin(self, name: str, size: str) -> None:
        shelf = self._shelf
        name = shelf.own_name(name)
        size_bytes = whole_number(size, _FEWEST_BYTES, shelf.most_bytes, "the size")
        installed = records.names_in(shelf.folder, "." + shelf.kind)
        if name not in installed and len(installed) >= shelf.most:
            raise StorageTrouble(f"the device holds {shelf.most} {shelf.kind}s at most; remove one")
        draft_bytes = os.stat(UPLOAD_DRAFT)[6] if records.exists(UPLOAD_DRAFT) else 0
        room_bytes = _free_bytes() + draft_bytes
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
        self._left_bytes -= len(data)
        self._crc = crc32(data, self._crc)
        self._unwritten += data
        if not self._left_bytes and hasattr(self._shelf, "stamp"):
            self._unwritten += self._shelf.stamp()
        # Each append costs littlefs an erase, so gather a block first.
        if len(self._unwritten) >= _BLOCK_BYTES or not self._left_bytes:
            with self._stall, open(UPLOAD_DRAFT, "ab") as file:
                file.write(self._unwritten)
            self._unwritten = bytearray()

    def _end(self, checksum: str) -> None:
        self._require_begun()
        kind, folder = self._shelf.kind, self._shelf.folder
        if self._left_bytes or checksum.lower() != f"{self._crc:08x}":
            raise BadArgument(f"the {kind}'s size or checksum is wrong; send it again")
        try:
            self._shelf.check(UPLOAD_DRAFT)
        except ValueError:
            raise BadArgument(f"that is not a {kind} file of a version that this firmware reads")
        with self._stall:
            if not records.exists(folder):
                os.mkdir(folder)
            os.rename(UPLOAD_DRAFT, f"{folder}/{self.receiving}.{kind}")
        self.receiving = ""

    def _remove(self, name: str) -> None:
        name = self._shelf.own_name(name)
        path = self._shelf.path_of(name)
        with self._stall:
            os.remove(path)
