"""What a Pico program says about itself, in the table that the Pico SDK builds into it."""

import struct
from dataclasses import dataclass, field

from spinglass.install.boards import FLASH_ADDRESS
from spinglass.install.uf2 import Uf2

_HEADER = struct.Struct("<5I")  # marker, first entry, end of entries, copy table, marker
_MARKERS = (0x7188EBF2, 0xE71AA390)
_HEADER_WITHIN_BYTES = 4096
_MOST_ENTRIES = 1000
_ID_AND_STRING, _BLOCK_DEVICE = 6, 7
_RASPBERRY_PI_TAG = b"RP"
_STRING_IDS = {0x02031C86: "program", 0x11A9BC3A: "version", 0xB63CFFBB: "board"}


@dataclass
class BinaryInfo:
    program: str = ""
    version: str = ""
    board: str = ""  # the SDK's name, such as `pico_w`
    drives: dict[str, range] = field(default_factory=dict)  # addresses, by name


def read(uf2: Uf2) -> BinaryInfo:
    """Empty for a program without the table. MicroPython keeps all that we read of it in flash."""
    info = BinaryInfo()
    for address in _entry_addresses(uf2):
        kind, tag, first, second, third = struct.unpack("<H2s3I", uf2.read(address, 16))
        if kind == _BLOCK_DEVICE:
            info.drives[_text(uf2, first)] = range(second, second + third)
        elif (kind, tag) == (_ID_AND_STRING, _RASPBERRY_PI_TAG) and first in _STRING_IDS:
            setattr(info, _STRING_IDS[first], _text(uf2, second))
    return info


def _entry_addresses(uf2: Uf2) -> list[int]:
    for address in range(FLASH_ADDRESS, FLASH_ADDRESS + _HEADER_WITHIN_BYTES, 4):
        opening, start, end, _, closing = _HEADER.unpack(uf2.read(address, _HEADER.size))
        if (opening, closing) == _MARKERS:
            pointers = range(start, end, 4)[:_MOST_ENTRIES]
            return [int.from_bytes(uf2.read(pointer, 4), "little") for pointer in pointers]
    return []


def _text(uf2: Uf2, address: int) -> str:
    text, ended, _ = uf2.read(address, 128).partition(b"\0")
    printable = bytes(byte for byte in text if 0x20 <= byte < 0x7F)
    return printable.decode() if ended else ""
