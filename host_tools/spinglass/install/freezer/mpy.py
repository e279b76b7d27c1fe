"""Reads a .mpy file of version 6, as MicroPython's py/persistentcode.c does."""

import io
from typing import NamedTuple

from spinglass.errors import SpinglassError

_SINGLETONS = {1: None, 2: False, 3: True, 4: Ellipsis}
_STR, _BYTES, _TUPLE = 5, 6, 10
_NUMBERS = {7: int, 8: float, 9: complex}


class Function(NamedTuple):
    bytecode: bytes
    children: "list[Function]"

    @property
    def is_generator(self) -> bool:
        """The first flag of its signature, which is in the second byte if there is one."""
        return bool(self.bytecode[0] & 0x80 and self.bytecode[1] & 0x40)


class Module(NamedTuple):
    names: list[str | int]  # a number stands for one of the names that every MicroPython has
    constants: list[object]
    outer: Function


def has_native_code(data: bytes) -> bool:
    """Then its header names a processor."""
    return data[2] >> 2 != 0


def read(data: bytes, name: str) -> Module:
    file = _File(data)
    try:
        if file.take(4)[:2] != b"M\x06" or has_native_code(data):
            raise ValueError("it is not bytecode of version 6")
        name_count, constant_count = file.number(), file.number()
        names = [file.name() for _ in range(name_count)]
        module = Module(names, [file.constant() for _ in range(constant_count)], file.function())
        if file.read():
            raise ValueError("it goes on after its end")
    except ValueError as error:
        raise SpinglassError(f"What mpy-cross made of {name} cannot be frozen: {error}.") from error
    return module


class _File(io.BytesIO):
    def take(self, count: int) -> bytes:
        data = self.read(count)
        if len(data) < count:
            raise ValueError("it is cut short")
        return data

    def number(self) -> int:
        """Seven bits to a byte, highest first. The top bit says that more follow."""
        value, byte = 0, 0x80
        while byte & 0x80:
            (byte,) = self.take(1)
            value = value << 7 | byte & 0x7F
        return value

    def string(self, length: int) -> bytes:
        return self.take(length + 1)[:-1]

    def name(self) -> str | int:
        number, is_built_in = divmod(self.number(), 2)
        return number if is_built_in else decode(self.string(number))

    def constant(self) -> object:
        (kind,) = self.take(1)
        if kind in _SINGLETONS:
            return _SINGLETONS[kind]
        length = self.number()
        if kind == _TUPLE:
            return tuple(self.constant() for _ in range(length))
        if kind == _STR:
            return decode(self.string(length))
        if kind == _BYTES:
            return self.string(length)
        if kind in _NUMBERS:
            return _NUMBERS[kind](self.take(length).decode())
        raise ValueError(f"it has a constant of the unknown kind {kind}")

    def function(self) -> Function:
        length, flags = divmod(self.number(), 8)
        if flags & 3:
            raise ValueError("it has a function that is not bytecode")
        bytecode = self.take(length)
        child_count = self.number() if flags & 4 else 0
        return Function(bytecode, [self.function() for _ in range(child_count)])


def decode(text: bytes) -> str:
    """MicroPython's strings may hold bytes that CPython would not call UTF-8."""
    return text.decode(errors="surrogateescape")


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
