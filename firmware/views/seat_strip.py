"""The bottom of the screen: a cell for each seat, with its count or score.

A seat that must act, or has won, is shown dark on light; a marked seat has a dot.
"""

from firmware import const
from firmware.views.font_data import FIRST_NUMERAL
from firmware.views.text import LARGE, SMALL, WIDTH, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.play.rules import Prompt
    from firmware.views.canvas import Canvas

STRIP_TOP = 48
_WIDEST_CELL = const(36)
_DOT = encode("●")


def _numerals(number: int) -> bytes:
    """Tiny in the small font, and 11 rows high in the large."""
    digits = bytes([FIRST_NUMERAL + digit - ord("0") for digit in str(abs(number)).encode()])
    return b"-" * (number < 0) + digits


def draw_seats(canvas: "Canvas", prompt: "Prompt") -> "Iterator[None]":
    points = prompt["points"]
    if not points:
        return
    width = min(WIDTH // len(points), _WIDEST_CELL)
    x = (WIDTH - width * len(points)) // 2
    most_digits = len(str(max([value or 0 for _, value in points])))
    signed = min([value or 0 for _, value in points]) < 0  # only the small font has a minus
    side_by_side = 8 * max(2, most_digits) + 5 <= width and not signed
    for seat, value in points:
        yield
        marked = seat in prompt["marked"]
        lit = marked if value is None else seat in prompt["acting"] or seat in prompt["winners"]
        canvas.box(x, STRIP_TOP + 1, width - 1, 15 if lit else 1, 1)
        write = canvas.write_dark if lit else canvas.write
        if value is None:
            number = _numerals(seat)
            write(LARGE, number, x + (width - LARGE.width(number)) // 2, STRIP_TOP + 3)
        elif side_by_side:
            number = _numerals(value)
            write(SMALL, _numerals(seat), x + 1, STRIP_TOP + 3)
            write(SMALL, _DOT * marked, x, STRIP_TOP + 10)
            write(LARGE, number, x + (width + 3 - LARGE.width(number)) // 2, STRIP_TOP + 3)
        else:
            number = str(value).encode()
            if SMALL.width(number) > width - 3:
                number = _numerals(value)
            write(SMALL, _numerals(seat), x + 1, STRIP_TOP + 3)
            write(SMALL, _DOT * marked, x + width - 6, STRIP_TOP + 2)
            write(SMALL, number, x + (width - SMALL.width(number)) // 2, STRIP_TOP + 9)
        x += width
