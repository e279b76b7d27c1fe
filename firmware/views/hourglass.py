"""The sand on the two matrices. Each stands on a corner, so "down" is along x and y together.

The picture follows from the time left alone, so pausing and restoring need no care, and every
grain is always in exactly one place. Pouring allocates nothing.
"""

from firmware import const
from firmware.drivers.matrices import LOWER, UPPER
from firmware.engine.sand import RUNNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.matrices import Matrices
    from firmware.engine.sand import Sand

_GRAINS = const(48)
_FALL_MS = const(400)
_RUSH_GRAINS = const(3)  # a frame, when the glass is refilled


def _deepest_first(slope_tenths: int) -> bytes:
    """The cells in the order in which sand fills them, its surface rising away from the middle."""
    keys = []
    for cell in range(64):
        x, y = cell & 7, cell >> 3
        keys.append((200 - 10 * (x + y) - slope_tenths * abs(x - y)) << 6 | cell)
    return bytes([key & 63 for key in sorted(keys)[:_GRAINS]])


_FUNNEL = _deepest_first(3)  # the upper bulb sinks in the middle
_HEAP = _deepest_first(-4)  # the lower one piles up there


class Hourglass:
    def __init__(self, matrices: "Matrices") -> None:
        self._matrices = matrices
        self.start_over()

    def start_over(self) -> None:
        self._matrices.clear()
        self._above = self._below = 0
        self._falling = -1  # the cell of the grain in the air

    def pour(self, sand: "Sand") -> None:
        # Grain n lands when n 48ths of the time have gone, so the last lands with the buzzer.
        gone = (sand.length_ms - sand.left_ms) * _GRAINS
        landed = gone // sand.length_ms
        lands_in_ms = (sand.length_ms - gone % sand.length_ms) // _GRAINS
        fall_ms = min(_FALL_MS, sand.length_ms // _GRAINS)
        falling = -1
        if self._above + self._below and abs(landed - self._below) > _RUSH_GRAINS:
            landed = self._below + (_RUSH_GRAINS if landed > self._below else -_RUSH_GRAINS)
        elif sand.state == RUNNING and lands_in_ms < fall_ms:
            falling = _on_the_way(_HEAP[landed], fall_ms - lands_in_ms - 1, fall_ms)
        if falling != self._falling or landed != self._below or not self._above + self._below:
            self._move_grains(landed, falling)

    def _move_grains(self, landed: int, falling: int) -> None:
        matrices = self._matrices
        if self._falling >= 0:
            matrices.set(LOWER, self._falling, False)
        above = _GRAINS - landed - (falling >= 0)
        self._level(UPPER, _FUNNEL, self._above, above)
        self._level(LOWER, _HEAP, self._below, landed)
        if falling >= 0:
            matrices.set(LOWER, falling, True)
        self._above, self._below, self._falling = above, landed, falling
        matrices.show()

    def _level(self, matrix: int, cells: bytes, was: int, now: int) -> None:
        for grain in range(min(was, now), max(was, now)):
            self._matrices.set(matrix, cells[grain], now > was)


def _on_the_way(rest: int, fallen_ms: int, fall_ms: int) -> int:
    """Straight down from the neck, then down the slope. Every cell before `rest` is empty."""
    step = max(rest & 7, rest >> 3) * fallen_ms // fall_ms
    return min(step, rest >> 3) << 3 | min(step, rest & 7)
