"""Lays our modules out after MicroPython's program, as its own frozen ones are laid out."""

import ctypes
import struct
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from spinglass.install.boards import FLASH_ADDRESS
from spinglass.install.freezer import mpy, survey
from spinglass.install.uf2 import PAGE_BYTES, Uf2, refusal

_LONGEST_NAME_BYTES = 255
_SMALL_INTS = range(-(2**30), 2**30)
_FIXED_DIGITS = 2
# MicroPython's first pool in the heap has room for twice what the last in flash says it has.
_POOL_ROOM = 10


def freeze(base: Uf2, compiled: Mapping[str, bytes], limit: int) -> Uf2:
    """`compiled` has each .mpy by its source's path. The flash from `limit` on is left alone."""
    modules = {path: mpy.read(data, path) for path, data in compiled.items()}
    code = base.program()
    if any(FLASH_ADDRESS + len(code) <= address < limit for address in base.pages):
        raise refusal(base.name, "has a gap in its program")
    if any(f"\0{path}\0".encode() in code for path in modules):
        raise refusal(base.name, "has Spinglass in it already")
    try:
        flash = _Flash(code, survey.survey(code))
    except survey.NotUnderstood as error:
        reason = f"is a build that Spinglass cannot be added to, because of its {error}"
        raise refusal(base.name, reason) from error
    flash.add_modules(modules)
    if FLASH_ADDRESS + len(flash.data) > limit:
        raise refusal(base.name, "has too little room for Spinglass before its files")
    frozen = replace(base, pages=dict(base.pages))
    frozen.write(FLASH_ADDRESS, bytes(flash.data) + b"\xff" * (-len(flash.data) % PAGE_BYTES))
    return frozen


def _strings(values: Iterable[object]) -> Iterator[str]:
    """Those short enough to be names, which are smaller than objects and quicker to compare."""
    for value in values:
        if isinstance(value, tuple):
            yield from _strings(value)
        elif isinstance(value, str) and len(mpy.encode(value)) <= _LONGEST_NAME_BYTES:
            yield value


class _Flash:
    """Each method that adds something returns the word that refers to it."""

    def __init__(self, code: bytes, found: survey.Survey) -> None:
        self.data = bytearray(code)
        self._found = found
        # Of the two empty names, the first means "no name".
        self._numbers = {name: number for number, name in enumerate(found.names)}
        self._name_count = len(found.names)

    def add_modules(self, modules: Mapping[str, mpy.Module]) -> None:
        found = self._found
        used = {name for each in modules.values() for name in _strings(each.names + each.constants)}
        new = sorted(used - self._numbers.keys(), key=mpy.encode)
        # The binary search stops reading at a zero byte, so it could miss a name that has one.
        pool = self._pool(found.last_pool.address, [name for name in new if "\0" in name], 0)
        pool = self._pool(pool, [name for name in new if "\0" not in name], survey.SORTED)
        every = found.modules | {path: self._module(module) for path, module in modules.items()}
        self._repoint(found.last_pool, pool)
        self._repoint(found.module_paths, self._text("".join(f"{p}\0" for p in every).encode()))
        self._repoint(found.module_list, self._words(*every.values()))

    def _repoint(self, table: survey.Table, address: int) -> None:
        for pointer in table.pointers:
            struct.pack_into("<I", self.data, pointer - FLASH_ADDRESS, address)

    def _add(self, data: bytes, alignment: int = 1) -> int:
        self.data += bytes(-len(self.data) % alignment) + data
        return FLASH_ADDRESS + len(self.data) - len(data)

    def _text(self, text: bytes) -> int:
        return self._add(text + b"\0")

    def _halves(self, values: list[int]) -> int:
        return self._add(struct.pack(f"<{len(values)}H", *values), 2)

    def _words(self, *words: int) -> int:
        return self._add(struct.pack(f"<{len(words)}I", *words), 4)

    def _pool(self, previous: int, names: list[str], flags: int) -> int:
        if not names:
            return previous
        texts, before = list(map(mpy.encode, names)), self._name_count
        self._numbers |= {name: before + index for index, name in enumerate(names)}
        self._name_count += len(names)
        return self._words(
            *(previous, before | flags, min(_POOL_ROOM, len(names)), len(names)),
            self._add(bytes(map(survey.name_hash, texts))),
            self._add(bytes(map(len, texts))),
            *map(self._text, texts),
        )

    def _module(self, module: mpy.Module) -> int:
        return self._words(
            self._halves([n if isinstance(n, int) else self._numbers[n] for n in module.names]),
            self._words(*map(self._object, module.constants)),
            self._function(module.outer),
        )

    def _function(self, function: mpy.Function) -> int:
        bytecode = self._add(function.bytecode)
        if not function.children:
            return bytecode
        header = int.from_bytes(survey.BYTECODE_HEADER, "little") | function.is_generator << 24
        return self._words(header, bytecode, self._words(*map(self._function, function.children)))

    def _object(self, value: object) -> int:
        match value:
            case None:
                return survey.NONE
            case bool():
                return survey.TRUE if value else survey.FALSE
            case str() if value in self._numbers:
                return survey.name_object(self._numbers[value])
            case int() if value in _SMALL_INTS:
                return (value << 1 | 1) & 0xFFFFFFFF
            case str() | bytes():
                text = mpy.encode(value) if isinstance(value, str) else value
                fields = [survey.name_hash(text), len(text), self._text(text)]
            case tuple():
                fields = [len(value), *map(self._object, value)]
            case int():
                digits = [abs(value) >> at & 0xFFFF for at in range(0, value.bit_length(), 16)]
                flags = len(digits) << 2 | _FIXED_DIGITS | (value < 0)
                fields = [flags, len(digits), self._halves(digits)]
            case float():
                fields = [_single(value)]
            case complex():
                fields = [_single(value.real), _single(value.imag)]
            case _:
                return self._found.ellipsis
        return self._words(self._found.types[type(value).__name__], *fields)


def _single(value: float) -> int:
    """By C's own conversion, since `struct` refuses what is too large, and C gives infinity."""
    return int.from_bytes(struct.pack("<f", ctypes.c_float(value).value), "little")
