"""Counts starts that ended badly, and remembers why."""

import io
import sys

import machine

from firmware.drivers import chip
from firmware.errors import StorageTrouble
from firmware.store.records import Record

WATCHDOG_MS = 5000
PROVEN_MS = 20_000  # a run this long clears the count
SAFE_MODE_AFTER = 3
GIVE_UP_AFTER = 5

# The watchdog's scratch word, which outlives a reset: a mark, a crash flag and the count.
_MARK, _MARK_MASK, _CRASHED, _COUNT_MASK = 0x5900, ~0xFF, 0x80, 0x0F


class Health:
    def __init__(self) -> None:
        word = chip.read_scratch()
        word = word if word & _MARK_MASK == _MARK else 0
        self.bad_starts = word & _COUNT_MASK
        by_watchdog = machine.reset_cause() == machine.WDT_RESET
        self.reset_cause = "crash" if word & _CRASHED else "watchdog" if by_watchdog else "power"
        self._record = Record("crash")
        # Counted now, since a hang gives no chance to count it later.
        chip.write_scratch(_MARK | self.bad_starts + 1)

    def start_watchdog(self) -> None:
        self.feed_watchdog = machine.WDT(timeout=WATCHDOG_MS).feed

    def proven(self) -> None:
        chip.write_scratch(0)

    def record_crash(self, error: Exception) -> None:
        chip.write_scratch(chip.read_scratch() | _MARK | _CRASHED)
        text = io.StringIO()
        sys.print_exception(error, text)
        try:
            self._record.save(text.getvalue()[-400:].strip())
        except StorageTrouble:
            pass

    def last_crash(self) -> "str | None":
        found: list[str] = []
        self._record.load(lambda text: found.append(text.strip()))
        return found[0] if found else None
