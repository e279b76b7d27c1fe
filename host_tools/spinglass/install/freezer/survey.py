"""Finds MicroPython's tables in its program by their structure, and checks how they are laid out.

The layouts are those of py/qstr.h, frozenmod.c, bc.h, emitglue.h, obj.h and mpz.h in 1.24 to 1.29.
"""

import math
import re
import struct
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from spinglass.install.boards import FLASH_ADDRESS
from spinglass.install.freezer.mpy import decode

T = TypeVar("T")

NONE, FALSE, TRUE = 6, 14, 30
SORTED = 1 << 31  # in a pool's count of the names before it
BYTECODE_HEADER = b"\0\0\2"  # of a function that has children
_POOL_HEADER_BYTES = 24
_TYPES = ("str", "bytes", "tuple", "int", "float", "complex")
_KEYWORD_OBJECT = 0x203  # the kind of an argument, in py/runtime.h


class NotUnderstood(Exception):
    """Its text names the part of the program."""


class Table(NamedTuple):
    address: int
    pointers: list[int]  # where the program's words that point at it are


class Survey(NamedTuple):
    names: list[str]  # MicroPython's qstrs, each at its number
    last_pool: Table
    modules: dict[str, int]  # the address of each frozen one, by its path
    module_paths: Table
    module_list: Table
    types: dict[str, int]
    ellipsis: int


def name_hash(text: bytes) -> int:
    value = 5381 & 0xFF
    for byte in text:
        value = (value * 33 ^ byte) & 0xFF
    return value or 1


def name_object(number: int) -> int:
    return number << 3 | 2


def survey(code: bytes) -> Survey:
    program = _Program(code)
    names, pool = _names(program)
    paths, paths_at = _module_paths(program)
    list_at = _module_list(program, names, paths)
    modules = dict(zip(paths, program.words(list_at, len(paths)), strict=True))
    _check_functions(program, modules.values())
    types, ellipsis = _objects(program, names)
    return Survey(
        names,
        program.table(pool, 3, "pool of names"),
        modules,
        program.table(paths_at, 2, "paths of frozen modules"),
        program.table(list_at, 1, "list of frozen modules"),
        types,
        ellipsis,
    )


class _Program:
    def __init__(self, code: bytes) -> None:
        self.code = code
        self.places: dict[int, list[int]] = defaultdict(list)  # of each word, by its value
        for index, (word,) in enumerate(struct.iter_unpack("<I", code)):
            self.places[word].append(FLASH_ADDRESS + 4 * index)
        inside = range(FLASH_ADDRESS, FLASH_ADDRESS + len(code))
        self.targets = [word for word in self.places if word in inside]  # what may be pointed at

    def read(self, address: int, length: int) -> bytes:
        """Nothing, outside the program: any word may be tried as a pointer."""
        offset = address - FLASH_ADDRESS
        return self.code[offset : offset + length] if offset >= 0 else b""

    def number(self, address: int, length: int = 4) -> int:
        return int.from_bytes(self.read(address, length), "little")

    def words(self, address: int, count: int) -> list[int]:
        return [self.number(address + 4 * index) for index in range(count)]

    def table(self, address: int, pointer_count: int, what: str) -> Table:
        """One pointer more might be other data that looks like one, and must not be changed."""
        _check(len(self.places[address]) == pointer_count, f"pointers to the {what}")
        return Table(address, self.places[address])


def _check(holds: bool, what: str) -> None:
    if not holds:
        raise NotUnderstood(what)


def _only(matches: Iterable[T], what: str) -> T:
    found = set(matches)
    _check(len(found) == 1, what)
    return found.pop()


def _names(program: _Program) -> tuple[list[str], int]:
    """Every name, and the last pool of them. The first pool's third name is `__dir__`."""
    texts = (FLASH_ADDRESS + match.start() for match in re.finditer(b"__dir__\0", program.code))
    starts = (at - _POOL_HEADER_BYTES - 8 for text in texts for at in program.places[text])
    pools = [at for at in starts if program.words(at, 2) == [0, 0]]
    names: list[str] = []
    while True:
        pool = _only(pools, "pools of names")
        names += _pool(program, pool)
        pools = [
            at for at in program.places[pool] if program.number(at + 4) & ~SORTED == len(names)
        ]
        if not pools:
            return names, pool


def _pool(program: _Program, address: int) -> list[str]:
    count, hashes, lengths = program.words(address + 12, 3)
    _check(0 < count < 1 << 16, "pools of names")
    names = []
    for index, start in enumerate(program.words(address + _POOL_HEADER_BYTES, count)):
        length = program.number(lengths + index, 1)
        text = program.read(start, length)
        _check(program.read(start + length, 1) == b"\0", "lengths of names")
        _check(not text or program.number(hashes + index, 1) == name_hash(text), "hashes of names")
        names.append(decode(text))
    return names


def _module_paths(program: _Program) -> tuple[list[str], int]:
    """Other data may run straight into the first path, so only a pointer shows where it starts."""
    path = rb"[\w/.-]{1,255}\.py\0"
    table = re.compile(rb"(?:%b)*_boot\.py\0(?:%b)*\0" % (path, path))
    found = (table.match(program.code, at - FLASH_ADDRESS) for at in program.targets)
    match = _only(filter(None, found), "paths of frozen modules")
    return match[0][:-2].decode().split("\0"), FLASH_ADDRESS + match.start()


def _module_list(program: _Program, names: list[str], paths: list[str]) -> int:
    """A module starts with a pointer to its names, and the first of those is its path."""

    def is_module(address: int, path: str) -> bool:
        number = program.number(program.number(address), 2)
        return names[number : number + 1] == [path]

    def is_list(at: int) -> bool:
        return all(is_module(program.number(at + 4 * n), path) for n, path in enumerate(paths))

    return _only(filter(is_list, program.targets), "list of frozen modules")


def _check_functions(program: _Program, modules: Iterable[int]) -> None:
    """A function with children starts with two zeros, and bytecode never does."""
    outers = [program.number(module + 8) for module in modules]
    parents = [at for at in outers if program.read(at, 2) == b"\0\0"]
    _check(bool(parents), "frozen functions")
    for at in parents:
        _, bytecode, children = program.words(at, 3)
        is_sound = program.number(bytecode, 2) and program.read(program.number(children), 1)
        _check(program.read(at, 3) == BYTECODE_HEADER and bool(is_sound), "frozen functions")


def _objects(program: _Program, names: list[str]) -> tuple[dict[str, int], int]:
    """The types and Ellipsis. Objects that MicroPython has built in show each layout."""

    def number_of(name: str) -> int:
        _check(name in names, f"name {name}")
        return names.index(name)

    def values_of(name: str) -> list[int]:
        """A module's table has a name, then its value."""
        return [program.number(at + 4) for at in program.places[name_object(number_of(name))]]

    def named(name: str, offset: int) -> int:
        found = (at for at in values_of(name) if program.number(at + offset, 2) == number_of(name))
        return _only(found, f"object {name}")

    def example(name: str, kind: str) -> list[int]:
        found = (at for at in values_of(name) if program.number(at) == types[kind])
        return program.words(_only(found, f"{kind} objects") + 4, 3)

    types = {name: named(name, 6) for name in _TYPES}
    _, length, text = example("version", "str")
    _check(program.read(text, length + 1).find(b"\0") == length > 0, "str objects")
    _check(example("version_info", "tuple") == [3, 3 << 1 | 1, 4 << 1 | 1], "tuple objects")
    _check(struct.pack("<I", example("pi", "float")[0]) == struct.pack("<f", math.pi), "floats")
    flags, length, digits = example("maxsize", "int")
    _check((flags, length, program.number(digits)) == (2 << 2 | 2, 2, 2**31 - 1), "long integers")
    defaults = program.places[_KEYWORD_OBJECT << 16 | number_of("key")]  # as in `sort(key=None)`
    _check(any(program.number(at + 4) == NONE for at in defaults), "None")
    return types, named("Ellipsis", 4)
