"""Stand-ins for MicroPython's UF2s, and the boot ROMs' way of writing one to flash.

The numbers are those of the UF2 specification and the Pico SDK's headers.
"""

import struct

from tests.host_tools.spinglass.install import frozen_tables

FLASH = 0x10000000
RP2040, ABSOLUTE, RP2350_ARM, RP2350_RISCV = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59, 0xE48BFF5A
SAMD21 = 0x68ED2B88
# Family, and the filesystem's offset and size, from MicroPython's board definitions.
LAYOUTS = {
    "pico": (RP2040, 0x0A0000, 1441792),
    "pico_w": (RP2040, 0x12C000, 868352),
    "pico2": (RP2350_ARM, 0x100000, 3145728),
    "pico2_w": (RP2350_ARM, 0x180000, 2621440),
}
MACHINES = {
    "pico": "Raspberry Pi Pico with RP2040",
    "pico_w": "Raspberry Pi Pico W with RP2040",
    "pico2": "Raspberry Pi Pico2 with RP2350",
    "pico2_w": "Raspberry Pi Pico 2 W with RP2350",
}
_POINTERS = slice(frozen_tables.POINTERS_AT, frozen_tables.POINTERS_AT + 24)


def block(family, address, payload, number, count, flags=0x2000):
    header = struct.pack("<8I", 0x0A324655, 0x9E5D5157, flags, address, 256, number, count, family)
    return header + payload.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


E10_BLOCK = block(ABSOLUTE, 0x10FFFF00, b"\xef" * 256 + b"\x04\xe3\x57\x99", 0, 2, flags=0xA000)


def to_uf2(program, family=RP2040, address=FLASH):
    pages = [program[at : at + 256] for at in range(0, len(program), 256)]
    blocks = (block(family, address + 256 * n, page, n, len(pages)) for n, page in enumerate(pages))
    return (E10_BLOCK if family in (RP2350_ARM, RP2350_RISCV) else b"") + b"".join(blocks)


def program(board="pico", version="v1.28.0", name="MicroPython", drives=None, flaw=None):
    """37 pages, so that it ends partway through a sector, with binary info and tables in them."""
    if drives is None:
        drives = {"MicroPython": LAYOUTS[board][1:]}
    data = bytearray(b"\x5a" * 37 * 256)
    free = 0x800

    def place(content):
        nonlocal free
        at, free = free, free + len(content) + -len(content) % 4
        data[at : at + len(content)] = content
        return FLASH + at

    def text(words):
        return place(words.encode() + b"\0")

    strings = {0x02031C86: name, 0x11A9BC3A: version, 0xB63CFFBB: board}
    entries = [place(struct.pack("<H2s2I", 6, b"RP", id, text(s))) for id, s in strings.items()]
    for label, (offset, size) in drives.items():
        entries.append(
            place(struct.pack("<H2s4IH", 7, b"MP", text(label), FLASH + offset, size, 0, 3))
        )
    table = place(struct.pack(f"<{len(entries)}I", *entries))
    header = (0x7188EBF2, table, table + 4 * len(entries), place(bytes(4)), 0xE71AA390)
    data[0x1D4 : 0x1D4 + 20] = struct.pack("<5I", *header)
    data[_POINTERS] = frozen_tables.build(place, flaw)
    text(f"{version} on 2026-04-06")
    text(MACHINES[board])
    return bytes(data)


def has_program(flash, board):
    """Whether it has that board's, but for the words that lead to frozen modules."""
    wanted = bytearray(program(board))
    if LAYOUTS[board][0] == RP2040:
        wanted[_POINTERS] = flash[_POINTERS]
    return flash.startswith(wanted)


def micropython(board="pico", **details):
    return to_uf2(program(board, **details), LAYOUTS[board][0])


def mount(drive, label="RPI-RP2"):
    drive.mkdir(parents=True, exist_ok=True)
    (drive / "INFO_UF2.TXT").write_text(f"UF2 Bootloader\nBoard-ID: {label}\n", encoding="ascii")
    return drive


def burn(uf2, flash, whole=True):
    """Writes `uf2` into the bytearray `flash` as a boot ROM does, erratum RP2040-E14 included."""
    erased, written, count = set(), set(), None
    for at in range(0, len(uf2), 512):
        assert len(written) != count, "the chip has restarted before the end of the file"
        _, _, _, address, size, number, total, family = struct.unpack_from("<8I", uf2, at)
        if family == ABSOLUTE:
            assert (at, number, total) == (0, 0, 2)
            continue
        assert count in (None, total) and size == 256
        count, offset = total, address - FLASH
        sector = number // 16 if family == RP2040 else offset // 4096
        if sector not in erased:
            erased.add(sector)
            flash[offset & ~4095 : (offset | 4095) + 1] = b"\xff" * 4096
        old, new = (
            int.from_bytes(flash[offset : offset + 256]),
            int.from_bytes(uf2[at + 32 : at + 288]),
        )
        flash[offset : offset + 256] = (old & new).to_bytes(256)
        written.add(number)
    assert not whole or written == set(range(count)), "the chip is still waiting for blocks"
    return flash
