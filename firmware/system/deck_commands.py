"""The protocol's `deck` command: listing, receiving and removing decks."""

import os
from binascii import a2b_base64, crc32

from firmware.errors import BadArgument, StorageTrouble, whole_number
from firmware.store import decks, records, settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import State
    from firmware.system.device import Device

DRAFT = "deck.tmp"
MAX_FILE_BYTES = 1_100_000
MAX_DECKS = 20
_RESERVE_BYTES = 32 * 1024  # so that a deck never leaves the saves without room
_BLOCK_BYTES = 4096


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


class DeckCommands:
    def __init__(self, device: "Device") -> None:
        self._device = device
        self._name = ""  # of the deck being received
        self._left_bytes = self._crc = 0
        self._unwritten: list[bytes] = []  # in pieces, since the heap may have no block-sized gap

    def run(self, words: "list[str]") -> "State":
        verb = (words[0].lower() if words else "", len(words) - 1)
        try:
            if verb == ("list", 0):
                entries = [_entry(name) for name in decks.all_names()]
                return {"decks": entries, "free_bytes": _free_bytes()}
            if verb not in (("begin", 2), ("data", 1), ("end", 1), ("cancel", 0), ("remove", 1)):
                raise BadArgument(
                    "deck takes list, begin NAME SIZE, data BASE64, end CRC32, cancel, remove NAME"
                )
            if verb[0] in ("data", "end") and not self._name:
                raise BadArgument("no deck is being received; deck begin comes first")
            getattr(self, "_" + verb[0])(*words[1:])
        except OSError as error:
            self._cancel()
            raise records.trouble_from(error)
        return {}

    def _cancel(self) -> None:
        self._name = ""
        self._unwritten.clear()
        with self._device.stall:
            records.discard(DRAFT)

    def _begin(self, name: str, size: str) -> None:
        name = _own_name(name)
        size_bytes = whole_number(size, decks.HEADER_BYTES, MAX_FILE_BYTES, "the size")
        installed = decks.names(decks.FOLDER)
        if name not in installed and len(installed) >= MAX_DECKS:
            raise StorageTrouble(f"the device holds {MAX_DECKS} decks at most; remove one")
        room_bytes = _free_bytes() + (os.stat(DRAFT)[6] if records.exists(DRAFT) else 0)
        if size_bytes > room_bytes:
            raise StorageTrouble(f"flash has room for {room_bytes} bytes; remove a deck")
        self._cancel()
        self._name, self._left_bytes, self._crc = name, size_bytes, 0

    def _data(self, text: str) -> None:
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
            with self._device.stall, open(DRAFT, "ab") as file:
                for piece in self._unwritten:
                    file.write(piece)
            self._unwritten.clear()

    def _end(self, checksum: str) -> None:
        if self._left_bytes or checksum.lower() != f"{self._crc:08x}":
            raise BadArgument("the deck's size or checksum is wrong; send it again")
        with open(DRAFT, "rb") as file:
            try:
                decks.read_counts(file)
            except ValueError:
                raise BadArgument("that is not a deck file of a version that this firmware reads")
        with self._device.stall:
            if not records.exists(decks.FOLDER):
                os.mkdir(decks.FOLDER)
            os.rename(DRAFT, f"{decks.FOLDER}/{self._name}.deck")
            self._forget(self._name)
        self._name = ""

    def _remove(self, name: str) -> None:
        name = _own_name(name)
        path = decks.path_of(name)
        with self._device.stall:
            os.remove(path)  # first, since on full flash nothing else can be written
            self._forget(name)
        if self._device.options["cards"] == name:
            try:
                self._device.set_option("cards", "box")
            except StorageTrouble:  # the deck is gone, so this must not be refused
                self._device.set_option("cards", "box", save_later=True)

    def _forget(self, name: str) -> None:
        dealer = self._device.dealer()
        dealer.forget(name)
        try:
            dealer.save()
        except StorageTrouble:
            pass  # the command has acted, so it must not be refused; the next deal saves this
