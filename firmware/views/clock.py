"""The time left, on the screen. It redraws one changed digit at a time, and allocates nothing."""

from firmware.engine.sand import TEN_MINUTES_S
from firmware.views.text import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.views.canvas import Canvas
    from firmware.views.text import Font

_DIGITS = [bytes([code]) for code in b"0123456789"]
_UNIT_S = (600, 60, 10, 1)
_BASE = (10, 10, 6, 10)


class Clock:
    """Centred, or else against the right edge."""

    def __init__(self, canvas: "Canvas", font: "Font", y: int, left_s: int, centred: bool) -> None:
        self._canvas, self._font, self._y = canvas, font, y
        self._first = 0 if left_s >= TEN_MINUTES_S else 1
        self._pitch = font.width(b"0") + font.gap
        self.width = font.width(b"00:00"[self._first :])
        x = (WIDTH - self.width) // (2 if centred else 1) - self._first * self._pitch
        colon = font.width(b":") + font.gap
        self._lefts = [x + place * self._pitch + colon * (place > 1) for place in range(4)]
        self._drawn = [-1] * 4
        self._drawn_s = -1
        canvas.write(font, b":", x + 2 * self._pitch, y)

    def update(self, left_s: int) -> bool:
        """Returns whether it drew."""
        if left_s != self._drawn_s:
            for place in range(self._first, 4):
                digit = left_s // _UNIT_S[place] % _BASE[place]
                if digit != self._drawn[place]:
                    self._draw(place, digit)
                    return True
            self._drawn_s = left_s
        return False

    def _draw(self, place: int, digit: int) -> None:
        self._drawn[place] = digit
        self._canvas.box(self._lefts[place], self._y, self._pitch, self._font.height, 0)
        self._canvas.write(self._font, _DIGITS[digit], self._lefts[place], self._y)
