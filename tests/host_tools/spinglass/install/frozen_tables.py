"""The tables of a MicroPython with two frozen modules, and its way of reading frozen ones.

The layouts are from MicroPython's py/qstr.h, frozenmod.c, bc.h, emitglue.h, obj*.h and mpz.h.
"""

import math
import struct

FLASH = 0x10000000
POINTERS_AT = 0x400  # six words of its code: three to the pool, two to the paths, one to the list
TYPES = ["str", "bytes", "tuple", "int", "float", "complex"]
# An .mpy file gives the first pool's names by their numbers, which end at 165.
STATIC_NAMES = ["", "", "__dir__", *(f"static{number}" for number in range(3, 166))]
OTHER_NAMES = sorted([*TYPES, "Ellipsis", "key", "maxsize", "pi", "version", "version_info"])
MODULES = ["rp2.py", "_boot.py"]
NAMES = [*STATIC_NAMES, *OTHER_NAMES, *sorted(MODULES)]


def djb2(text):
    value = 5381
    for byte in text:
        value = ((value << 5) + value) ^ byte
    return value % 256 or 1


def build(place, flaw=None):
    """Returns the six pointers. `place` puts bytes in flash, and returns their address."""

    def words(*values):
        return place(struct.pack(f"<{len(values)}I", *values))

    def unless(name, usual, flawed):
        return flawed if flaw == name else usual

    pool = before = 0
    for names in (STATIC_NAMES, OTHER_NAMES, sorted(MODULES)):
        texts = [name.encode() for name in names]
        hashes = place(struct.pack(f"<{len(texts)}{unless('hash', 'B', 'H')}", *map(djb2, texts)))
        lengths = struct.pack(f"<{len(texts)}{unless('length', 'B', 'H')}", *map(len, texts))
        header = pool, before | bool(pool) << 31, 10, len(texts), hashes, place(lengths)
        rest = [place(text + b"\0") for text in texts]
        if flaw == "fork" and pool:
            words(*header, *rest)
        pool, before = words(*header, *rest), before + len(texts)

    types = {name: words(0, NAMES.index(name) << 16) for name in TYPES}
    digits = unless("digits", (2 << 2 | 2, 2), (1 << 2 | 2, 1))
    objects = types | {
        "Ellipsis": words(0, NAMES.index("Ellipsis")),
        "version": words(types["str"], 0, 5, place(b"3.4.0\0")),
        "version_info": words(types["tuple"], 3, 3 << 1 | 1, 4 << 1 | 1, 1),
        "maxsize": words(types["int"], *digits, words(2**31 - 1)),
        "pi": place(struct.pack(unless("float", "<If", "<I4xd"), types["float"], math.pi)),
    }
    for name, address in objects.items():
        words(NAMES.index(name) << 3 | 2, address)
    words(NAMES.index("key") | 0x203 << 16, unless("none", 6, FLASH))

    bytecode = place(b"\x08\x02\x01\x51\x63")
    outer = words(unless("function", 2, 3) << 16, bytecode, words(bytecode))
    modules = [words(words(NAMES.index(path)), 0, outer) for path in MODULES]
    listed = unless("source", [], ["main.py"]) + MODULES
    paths = place(b"x" + "".join(f"{path}\0" for path in listed).encode() + b"\0") + 1
    if flaw == "pointer":
        words(pool)
    return struct.pack("<6I", *[pool] * 3, *[paths] * 2, words(*modules))


class Frozen:
    def __init__(self, flash):
        self.flash = flash
        pool, *others, paths, other_paths, module_list = self.words(FLASH + POINTERS_AT, 6)
        assert (others, other_paths) == ([pool, pool], paths)
        self.pools, self.names = [], []
        while pool:
            pool, before, room, count, hashes, lengths, *_ = header = self.words(at := pool, 6)
            starts = self.words(at + 4 * len(header), count)
            texts = list(map(self.text, starts, self.read(lengths, count)))
            assert all(h == djb2(t) for h, t in zip(self.read(hashes, count), texts, strict=True))
            self.pools.insert(0, (before, room, texts))
            self.names[:0] = [text.decode() for text in texts]
        listed = self.read(paths, 1 << 16).split(b"\0\0")[0].decode().split("\0")
        self.modules = dict(zip(listed, self.words(module_list, len(listed)), strict=True))

    def read(self, address, length):
        return bytes(self.flash[address - FLASH : address - FLASH + length])

    def text(self, address, length):
        assert self.read(address + length, 1) == b"\0"
        return self.read(address, length)

    def words(self, address, count):
        assert address % 4 == 0, "a Cortex-M0+ faults on that"
        return struct.unpack(f"<{count}I", self.read(address, 4 * count))

    def value(self, word):
        if word & 1:
            return (word >> 1) - (word & 1 << 31)
        if word & 7 == 2:
            return self.names[word >> 3]
        if word & 7 == 6:
            return {0: None, 1: False, 3: True}[word >> 3]
        kind, first, second, third = self.words(word, 4)
        match self.names[self.words(kind, 2)[1] >> 16] if kind else "Ellipsis":
            case "tuple":
                return tuple(map(self.value, self.words(word + 8, first)))
            case "str" | "bytes" as name:
                text = self.text(third, second)
                assert first == djb2(text)
                return text.decode() if name == "str" else text
            case "int":
                return int.from_bytes(self.read(third, 2 * second), "little") * (-1) ** (first & 1)
            case "float":
                return struct.unpack("<f", self.read(word + 4, 4))[0]
            case "complex":
                return complex(*struct.unpack("<2f", self.read(word + 4, 8)))
        return ...
