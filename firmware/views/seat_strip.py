"""The bottom of the screen: a cell for each seat, with its count or score.

A seat that must act, or has won, is shown dark on light; a marked seat has a dot.
"""

from firmware import const
from firmware.views.font_data import FIRST_NUMERAL
from firmware.views.text import LARGE, SMALL, WIDTH, encode, glyph_codes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.play.rules import Prompt
    from firmware.views.canvas import Canvas

STRIP_TOP = const(48)
_WIDEST_CELL = const(36)
_DOT = encode("●")


def _numerals(number: int) -> bytes:
    """Tiny in the small font, and 11 rows high in the large."""
    digits = [glyph_codes(FIRST_NUMERAL + code - ord("0")) for code in str(abs(number)).encode()]
    return b"-" * (number < 0) + b"".join(digits)


def _is_lit(prompt: "Prompt", seat: int) -> bool:
    return seat in prompt["acting"] or seat in prompt["winners"]


def _draw_long(canvas: "Canvas", prompt: "Prompt") -> "Iterator[None]":
    """For times and long numbers: two rows of low cells. A marked seat's is underlined."""
    points = prompt["points"]
    across = (len(points) + 1) // 2 if len(points) > 2 else len(points)
    width = WIDTH // across
    for place, (seat, value) in enumerate(points):
        yield
        x, y = place % across * width, STRIP_TOP + place // across * 8 + 4 * (len(points) <= 2)
        lit, text = _is_lit(prompt, seat), encode(str(value))
        canvas.box(x, y, width - 1, 8, int(lit))
        if seat in prompt["marked"] and not lit:
            canvas.box(x, y + 7, width - 1, 1, 1)
        if b":" in text and not SMALL.fits(text, width - 9):  # a time of hours loses its seconds
            text = text.split(b":")[0] + b"m"
        write = canvas.write_dark if lit else canvas.write
        write(SMALL, _numerals(seat), x + 1, y + 1)
        write(SMALL, text, x + 5 + min(3, width - 6 - SMALL.width(text)), y)


def draw_seats(canvas: "Canvas", prompt: "Prompt") -> "Iterator[None]":
    points = prompt["points"]
    if not points:
        return
    width = min(WIDTH // len(points), _WIDEST_CELL)
    numbers = [value for _, value in points if type(value) is int]
    worded = any([type(value) is str for _, value in points])
    if worded or max([4 * len(str(number)) for number in numbers] + [0]) > width - 2:
        yield from _draw_long(canvas, prompt)
        return
    x = (WIDTH - width * len(points)) // 2
    most_digits = len(str(max([value or 0 for _, value in points])))
    signed = min([value or 0 for _, value in points]) < 0  # only the small font has a minus
    side_by_side = 8 * max(2, most_digits) + 5 <= width and not signed
    for seat, value in points:
        yield
        marked = seat in prompt["marked"]
        lit = marked if value is None else _is_lit(prompt, seat)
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
