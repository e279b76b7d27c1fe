"""Measuring and wrapping text. Pure, so that the host can ask whether a card will fit."""

from firmware.views import font_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

WIDTH = 128
FOCUS_INDENT = 5  # of a Match card's lines in small type, to leave room for the pointer
_UNKNOWN = ord("?")
# Typographic marks, by code point, that are shown as their plain forms.
_PLAIN = {0xA0: " ", 0x2013: "-", 0x2014: "-", 0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}
_PLAIN.update({0x201E: '"', 0x2026: "..."})


class Font:
    def __init__(self, data: "tuple[bytes, bytes]", height: int, gap: int) -> None:
        self.widths, self.offsets = data
        self.height = height
        self.gap = gap

    def width(self, codes: bytes) -> int:
        widths, total = self.widths, 0
        for code in codes:
            total += widths[code]
        return total + self.gap * (len(codes) - 1) if codes else 0

    def fits(self, codes: bytes, room: int = WIDTH) -> bool:
        for code in codes:
            if not self.widths[code]:
                return False
        return self.width(codes) <= room


SMALL = Font(font_data.SMALL, 8, 1)
LARGE = Font(font_data.LARGE, 16, 2)
TALL = Font(font_data.TALL, 24, 3)
HUGE = Font(font_data.HUGE, 40, 3)


def _code(character: str) -> int:
    """0 if there is no glyph for it."""
    if " " <= character <= "~":
        return ord(character)
    place = font_data.EXTRAS.find(character)
    return 128 + place if place >= 0 else 0


def _plain(text: str) -> str:
    return "".join([_PLAIN.get(ord(character), character) for character in text])


def encode(text: str) -> bytes:
    """The fonts' codes for `text`."""
    codes = text.encode()
    if len(codes) == len(text):
        return codes
    return bytes([_code(character) or _UNKNOWN for character in _plain(text)])


def missing(text: str) -> "list[str]":
    """The characters of `text` that the screen cannot show."""
    return [character for character in _plain(text) if not SMALL.widths[_code(character)]]


def wrap(codes: bytes, room: int = WIDTH) -> "list[bytes]":
    """Lines of small type, broken at spaces."""
    return flow(codes.split(b" "), room, b" ") if codes else []


def flow(pieces: "Sequence[bytes]", room: int, joint: bytes) -> "list[bytes]":
    """As many pieces on a line as fit. A piece is broken only if it is wider than a line."""
    lines: list[bytes] = []
    joint_width = SMALL.width(joint) + 2 * SMALL.gap
    used = room
    for piece in pieces:
        width = SMALL.width(piece)
        if used + joint_width + width <= room:
            lines[-1] += joint + piece
            used += joint_width + width
        elif width > room and b" " in piece:
            lines += wrap(piece, room)
            used = room
        else:
            lines.append(piece)
            used = width
    return lines


def word_size(word: str) -> "str | None":
    """How a Scratch word shows: `large`, `small`, or None if it does not fit."""
    codes = encode(word)
    if LARGE.fits(codes):
        return "large"
    lines = wrap(codes)
    return "small" if len(lines) <= 2 and all([SMALL.fits(line) for line in lines]) else None


def blank_size(line: str) -> "str | None":
    """The same for one line of a Match card. The card is large only if all three are."""
    codes = encode(line)
    if LARGE.fits(codes):
        return "large"
    return "small" if SMALL.fits(codes, WIDTH - FOCUS_INDENT) else None
