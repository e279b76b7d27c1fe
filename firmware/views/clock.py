"""The time, on the screen. It redraws one changed digit at a time, and allocates nothing."""

from firmware import const
from firmware.views.text import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.views.canvas import Canvas
    from firmware.views.text import Font

_DIGITS = [bytes([code]) for code in b"0123456789"]
_UNIT_S = const((6000, 600, 60, 10, 1))
_BASE = const((10, 10, 10, 6, 10))


def shape_of(seconds: int) -> int:
    """How many digits it takes; below 0 if it takes a minus too. A Clock keeps one shape."""
    digits = 3 + int(abs(seconds) >= 600) + int(abs(seconds) >= 6000)
    return -digits if seconds < 0 else digits


class Clock:
    """Minutes and seconds. Centred, or else against the right edge."""

    def __init__(self, canvas: "Canvas", font: "Font", y: int, seconds: int, centred: bool) -> None:
        self._canvas, self._font, self._y = canvas, font, y
        self._first = 5 - abs(shape_of(seconds))
        self._pitch = font.width(b"0") + font.gap
        digits, minus = b"000:00"[self._first :], b"-" * (seconds < 0)
        self.width = font.width(minus + digits)
        x = (WIDTH - self.width) // (2 if centred else 1)
        canvas.write(font, minus, x, y)
        x += self.width - font.width(digits) - self._first * self._pitch
        colon = font.width(b":") + font.gap
        self._lefts = [x + place * self._pitch + colon * (place > 2) for place in range(5)]
        self._drawn = [-1] * 5
        self._drawn_s = -1
        canvas.write(font, b":", x + 3 * self._pitch, y)

    def update(self, seconds: int) -> bool:
        """Returns whether it drew."""
        seconds = abs(seconds)
        if seconds != self._drawn_s:
            for place in range(self._first, 5):
                digit = seconds // _UNIT_S[place] % _BASE[place]
                if digit != self._drawn[place]:
                    self._draw(place, digit)
                    return True
            self._drawn_s = seconds
        return False

    def _draw(self, place: int, digit: int) -> None:
        self._drawn[place] = digit
        self._canvas.box(self._lefts[place], self._y, self._pitch, self._font.height, 0)
        self._canvas.write(self._font, _DIGITS[digit], self._lefts[place], self._y)
