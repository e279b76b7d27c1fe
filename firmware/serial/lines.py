"""Gathers bytes into lines and splits those into words, whatever a host sends."""

from firmware import const
from firmware.errors import Refused

_MAX_LINE_BYTES = const(200)
_ECHO = ord("{")

# For the lead bytes that restrict it: the range of the byte that follows (RFC 3629).
_SECOND_BYTE = {0xE0: (0xA0, 0xBF), 0xED: (0x80, 0x9F), 0xF0: (0x90, 0xBF), 0xF4: (0x80, 0x8F)}


class TooLong(Refused):
    code = "too_long"


class BadEncoding(Refused):
    code = "bad_encoding"


class LineReader:
    def __init__(self) -> None:
        self._line = bytearray(_MAX_LINE_BYTES + 1)  # one spare, to show that it was too long
        self._length = 0

    def take(self, byte: int) -> "bytes | None":
        """Returns the line that `byte` ends, unless that line is blank or an echo of our own."""
        if byte != 10 and byte != 13:
            if self._length <= _MAX_LINE_BYTES:
                self._line[self._length] = byte
                self._length += 1
            return None
        line = bytes(self._line[: self._length])
        self._length = 0
        text = line.lstrip(b" \t")
        if not text:
            return line if len(line) > _MAX_LINE_BYTES else None
        return None if text[0] == _ECHO else line


def split_id(line: bytes) -> "tuple[int | None, bytes]":
    """The N of a leading `#N`, if there is one, and the rest."""
    first, _, rest = line.replace(b"\t", b" ").lstrip(b" ").partition(b" ")
    if first[:1] == b"#" and first[1:].isdigit():
        return int(first[1:].decode()), rest
    return None, first + b" " + rest


def words_of(line: bytes, after_id: bytes) -> "list[str]":
    if len(line) > _MAX_LINE_BYTES:
        raise TooLong(f"a line may have {_MAX_LINE_BYTES} bytes at most")
    try:
        text = after_id.decode()
        if len(text) != len(after_id):
            _check_strictly(after_id)
    except UnicodeError:
        raise BadEncoding("the line is not UTF-8")
    return [word for word in text.split(" ") if word]


def _check_strictly(data: bytes) -> None:
    """MicroPython decodes overlong forms and surrogates, which no host could read back."""
    for at, byte in enumerate(data):
        if byte in (0xC0, 0xC1) or byte > 0xF4:
            raise UnicodeError
        if byte in _SECOND_BYTE:
            lowest, highest = _SECOND_BYTE[byte]
            if not lowest <= data[at + 1] <= highest:
                raise UnicodeError
