"""Collects garbage when that does least harm. Left to itself, MicroPython would do it anywhere."""

from firmware import const
from firmware.engine.sand import RUNNING
from firmware.play.tunes import TUNES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.engine.table import Table
    from firmware.serial.link import Link
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall
    from firmware.views.outputs import Outputs

# Asking MicroPython how much garbage there is takes 12 ms, so count what each job leaves instead.
_CHANGE_KB = const(5)
_PAGE_KB = const(5)
_MESSAGE_KB = const(3)
_WHEN_QUIET_KB = const(20)
_LOW_KB = const(30)
_AT_LATEST_KB = const(40)
_BUZZER_NEAR_MS = const(100)


class Garbage:
    def __init__(
        self,
        table: "Table",
        outputs: "Outputs",
        link: "Link",
        publisher: "Publisher",
        stall: "Stall",
    ) -> None:
        self._table = table
        self._outputs = outputs
        self._link = link
        self._publisher = publisher
        self._stall = stall
        self._spins = 0
        self._collected_kb = -_WHEN_QUIET_KB  # starting up left some

    def note_save(self) -> None:
        self._collected_kb -= _CHANGE_KB

    def _estimate_kb(self) -> int:
        made_kb = _CHANGE_KB * self._publisher.changes + _MESSAGE_KB * self._link.posted
        made_kb += _PAGE_KB * self._outputs.screen.pages_drawn + self._outputs.failed_probes
        return made_kb - self._collected_kb

    def _buzzer_near(self) -> bool:
        sand = self._table.sand
        sounding = self._outputs.sounds.playing is TUNES["buzzer"]
        return sounding or (sand.state == RUNNING and sand.left_ms < _BUZZER_NEAR_MS)

    def collect_while_quiet(self) -> bool:
        return not self._table.timing_matters() and self._collect(_WHEN_QUIET_KB)

    def collect_before_spin(self) -> bool:
        """Before a spin's first frame, while the press's flash still shows."""
        is_new, self._spins = self._table.wheel.spins != self._spins, self._table.wheel.spins
        if not (is_new and self._collect(_WHEN_QUIET_KB)):
            return False
        self._outputs.excuse_next_frame()
        return True

    def collect_if_low(self) -> bool:
        """For a table that is never quiet: just after a frame, with no reply on its way."""
        busy = self._table.wheel.left_ms or not self._link.idle()
        return self._outputs.frame_is_fresh() and self._collect(_AT_LATEST_KB if busy else _LOW_KB)

    def _collect(self, least_kb: int) -> bool:
        if self._estimate_kb() < least_kb or self._buzzer_near():
            return False
        self._collected_kb += self._estimate_kb()
        self._stall.collect()
        return True
