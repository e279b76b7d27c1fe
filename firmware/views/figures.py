"""A result in large figures on the two matrices, upright for seat 2, beside which they stand.

Every number is underlined, so that from no chair can a 6 be taken for a 9.
"""

from firmware import const
from firmware.drivers.matrices import LOWER, UPPER
from firmware.engine.sand import IDLE
from firmware.views import reveal
from firmware.views.hourglass import Hourglass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.matrices import Matrices
    from firmware.engine.table import Table

_FIGURE_MS = const(3000)  # over sand that is in use
# Columns from the left, with the top row in bit 0: five to a large sign, and three to a small one.
_SIGNS = const("0123456789-")
_LARGE = const(
    b"\x1e!!!\x1e\x00\x22\x3f\x20\x00\x22\x31\x29\x25\x22\x12\x21\x25\x25\x1a\x0c\x0a\x09\x3f\x08"
    b"\x17\x25\x25\x25\x19\x1e\x25\x25\x25\x18\x01\x01\x39\x05\x03\x1a\x25\x25\x25\x1a"
    b"\x06\x29\x29\x29\x1e\x00\x08\x08\x08\x00"
)
_SMALL = const(
    b"\x3e\x22\x3e\x24\x3e\x20\x3a\x2a\x2e\x2a\x2a\x3e\x0e\x08\x3e\x2e\x2a\x3a\x3e\x2a\x3a"
    b"\x02\x02\x3e\x3e\x2a\x3e\x2e\x2a\x3e\x08\x08\x08"
)
_TICK, _CROSS = b"\x10\x20\x18\x06\x00", b"\x14\x08\x14\x00\x00"
_PICTURES = {
    "smile": b"\x10\x26\x46\x40\x40\x46\x26\x10",
    "heads": b"\x00\xff\xff\x18\x18\xff\xff\x00",
    "tails": b"\x00\x03\x03\xff\xff\x03\x03\x00",
}
# For each side of a die, the pips of its left, middle and right columns.
_PIPS = const(b"\x00\x18\x00\xc0\x00\x03\xc0\x18\x03\xc3\x00\xc3\xc3\x18\xc3\xdb\x00\xdb")


def _half(signs: str, small: bool, beside: bytes = b"") -> bytes:
    font, width = (_SMALL, 3) if small else (_LARGE, 5)
    starts = [width * _SIGNS.index(sign) for sign in signs]
    columns = beside + b"\0".join([font[at : at + width] for at in starts])
    columns = bytes((9 - len(columns)) // 2) + bytes([dots | 0x80 for dots in columns])
    return columns + bytes(8 - len(columns))


def _number(text: str) -> bytes:
    """Empty unless it is a whole number of up to four signs."""
    text = text.lstrip("+")
    digits = text[1:] if text[:1] == "-" else text
    if not digits or digits.strip("0123456789") or len(text) > 4:
        return b""
    cut, small = max(1, len(text) - 1 - (len(text) > 2)), len(text) > 2
    return _half(text[:cut], small) + _half(text[cut:], small)


def _pips(dice: "list[int]") -> bytes:
    halves = []
    for side in dice:
        left, middle, right = _PIPS[3 * side - 3 : 3 * side]
        halves.append(bytes([left, left, 0, middle, middle, 0, right, right]))
    return b"".join(halves)


def figure_for(table: "Table") -> bytes:
    """The upper matrix's eight columns, then any for the lower one. Empty if there is no result."""
    wheel, tally = table.wheel, table.tally
    if table.showing == "wheel":
        faces, dice, name = wheel.faces, wheel.dice, wheel.result
        if faces.text == "die":
            return _pips([wheel.face + 1])
        if faces.sides == 6 and len(dice) <= 2 and not faces.bonus:
            return _pips(dice)
        return _PICTURES.get(name) or _number(name) or _number(str(wheel.face + 1) * (not dice))
    if table.showing == "tally" and tally:
        yes, no = str(tally["yes_count"]), str(tally["no_count"])
        return _half(yes, True, _TICK) + _half(no, True, _CROSS)
    return _number(table.prompt["result"] or table.prompt["figure"])


class Figures:
    """Shows the newest result in place of the hourglass, for as long as the sand can spare it."""

    def __init__(self, matrices: "Matrices", table: "Table") -> None:
        self._matrices, self._table = matrices, table
        self._hourglass = Hourglass(matrices)
        self._figure = self._on_show = b""

    def changed(self) -> None:
        self._figure = figure_for(self._table)

    def start_over(self) -> None:
        self._on_show = b""
        self._hourglass.start_over()

    def draw(self) -> None:
        """Allocates nothing."""
        table, figure = self._table, self._figure
        hidden = table.wheel.left_ms or (table.sand.state != IDLE and table.shown_ms >= _FIGURE_MS)
        if hidden or (table.showing == "tally" and reveal.progress(table) != reveal.COMPLETE):
            figure = b""
        if figure != self._on_show:
            self.start_over()
            self._on_show = figure
            for column in range(len(figure)):
                for row in range(8):
                    if figure[column] >> row & 1:
                        matrix = LOWER if column > 7 else UPPER
                        self._matrices.set(matrix, 8 * row + (column & 7), True)
            self._matrices.show()
        if not figure:
            self._hourglass.pour(table.sand)
