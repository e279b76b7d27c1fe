"""The time since the firmware started, which unlike the chip's ticks never wraps."""

from time import ticks_add, ticks_diff, ticks_us

from firmware import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksUs as Ticks

_LAP_MS = const(1 << 28)


class Uptime:
    def __init__(self) -> None:
        self._at_us = ticks_us()
        self._laps = self._ms = 0  # two small integers, where one would grow and allocate

    def tick(self) -> int:
        """Moves on to the present, and returns by how many whole milliseconds."""
        elapsed_ms = ticks_diff(ticks_us(), self._at_us) // 1000
        self._at_us = ticks_add(self._at_us, elapsed_ms * 1000)
        self._ms += elapsed_ms
        if self._ms >= _LAP_MS:
            self._ms -= _LAP_MS
            self._laps += 1
        return elapsed_ms

    def ms(self) -> int:
        return self._laps * _LAP_MS + self._ms

    def us_at(self, stamp_us: "Ticks") -> int:
        """The uptime at a recent reading of `ticks_us`."""
        return self.ms() * 1000 + ticks_diff(stamp_us, self._at_us)
