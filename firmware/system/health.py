"""Counts starts that ended badly, and remembers why."""

import io
import sys

import machine

from firmware import const
from firmware.drivers import chip
from firmware.errors import StorageTrouble
from firmware.store.records import Record

_WATCHDOG_MS = const(5000)
_GOOD_RUN_MS = const(20_000)  # a run this long clears the count
_SAFE_MODE_AFTER = const(3)
GIVE_UP_AFTER = 5

# The watchdog's scratch word, which outlives a reset: a mark, a crash flag and the count.
_MARK = const(0x5900)
_MARK_MASK = const(~0xFF)
_CRASHED = const(0x80)
_COUNT_MASK = const(0x0F)


def traceback_of(error: BaseException) -> str:
    text = io.StringIO()
    sys.print_exception(error, text)
    return str(text.getvalue())


class Health:
    def __init__(self) -> None:
        word = chip.read_scratch()
        word = word if word & _MARK_MASK == _MARK else 0
        self.bad_starts = word & _COUNT_MASK
        by_watchdog = machine.reset_cause() == machine.WDT_RESET
        self.reset_cause = "crash" if word & _CRASHED else "watchdog" if by_watchdog else "power"
        self.safe_mode = self.bad_starts >= _SAFE_MODE_AFTER
        self._run_ms = 0
        self._record = Record("crash")
        # Counted now, since a hang gives no chance to count it later.
        chip.write_scratch(_MARK | self.bad_starts + 1)

    def start_watchdog(self) -> None:
        self._watchdog = machine.WDT(timeout=_WATCHDOG_MS)

    def still_running(self, elapsed_ms: int) -> None:
        self._watchdog.feed()
        if self._run_ms < _GOOD_RUN_MS:
            self._run_ms += elapsed_ms
            if self._run_ms >= _GOOD_RUN_MS:
                self.clear_bad_starts()

    def clear_bad_starts(self) -> None:
        chip.write_scratch(0)

    def record_crash(self, error: Exception) -> None:
        chip.write_scratch(chip.read_scratch() | _MARK | _CRASHED)
        try:
            self._record.save(traceback_of(error)[-400:].strip())
        except StorageTrouble:  # the game must still be saved
            pass

    def last_crash(self) -> "str | None":
        found: list[str] = []
        self._record.load(lambda text: found.append(text.strip()))
        return found[0] if found else None
