"""Slow, regular work: saving, collecting garbage, mending the displays, dozing."""

import gc
from time import ticks_add, ticks_diff, ticks_ms

from firmware.engine.sand import RUNNING
from firmware.pack import close_file
from firmware.store.saves import timing_matters
from firmware.system.health import PROVEN_MS
from firmware.views.outputs import AWAKE, BLANKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.system.device import Device

PERIOD_MS = 200
QUIET_MS = 300
_MEND_LIGHTS_EVERY = 5

# Asking MicroPython how much garbage there is takes 12 ms, so count what each deed leaves instead.
_CHANGE_KB, _PAGE_KB, _MESSAGE_KB = 3, 5, 3
_WHEN_QUIET_KB = 20
_PRESSING_KB = 33
_AT_LATEST_KB = 45
_BUZZER_NEAR_MS = 100


class Chores:
    def __init__(self, device: "Device") -> None:
        self._device = device
        self._round = self._spins = 0
        self._last_ms = ticks_ms()
        self._to_prove_ms = PROVEN_MS
        self._dark_rounds = 0  # for which the screen has not answered
        self._collected_kb = -_WHEN_QUIET_KB  # starting up left some

    def do_one_round(self) -> None:
        """At most one slow job, so that a round is short."""
        device = self._device
        device.health.feed_watchdog()
        elapsed_ms = ticks_diff(ticks_ms(), self._last_ms)
        self._last_ms = ticks_add(self._last_ms, elapsed_ms)
        if self._to_prove_ms > 0:
            self._to_prove_ms -= elapsed_ms
            if self._to_prove_ms <= 0:
                device.health.proven()
        self._close_forgotten_menu()
        calm = not (device.outputs.sounds.playing or device.buttons.unsettled)
        quiet = calm and device.untouched_ms >= QUIET_MS and device.link.port.silent_for(QUIET_MS)
        if device.saves.due(device.table, elapsed_ms, quiet, calm):
            self._save()
        elif self._litter_kb() >= _WHEN_QUIET_KB and quiet and not timing_matters(device.table):
            self._collect()
        else:
            self._doze()
            self._mend()

    def _close_forgotten_menu(self) -> None:
        device, menu = self._device, self._device.menu
        self._dark_rounds = 0 if device.outputs.oled.present else self._dark_rounds + 1
        if menu and (
            device.untouched_ms >= menu.timeout_ms
            or (menu.needs_screen and self._dark_rounds > 2 * _MEND_LIGHTS_EVERY)
        ):
            device.show_menu(None)

    def _save(self) -> None:
        device = self._device
        with device.stall:
            warning = device.saves.write(device.table)
        self._collected_kb -= _CHANGE_KB
        if warning:
            device.warn(warning)
            device.table.sound = "refuse"
            device.publish()

    def _litter_kb(self) -> int:
        device = self._device
        made_kb = _CHANGE_KB * device.changes + _MESSAGE_KB * device.link.posted
        return made_kb + _PAGE_KB * device.outputs.screen.pages_drawn - self._collected_kb

    def collect_before_spin(self) -> None:
        """Before a spin's first frame, while the press's flash still shows."""
        table = self._device.table
        if table.wheel.spins != self._spins:
            self._spins = table.wheel.spins
            if self._litter_kb() >= _WHEN_QUIET_KB and not self._buzzer_near():
                self._collect()
                self._device.outputs.excuse_next_frame()
                self._device.catch_up()

    def _buzzer_near(self) -> bool:
        sand = self._device.table.sand
        return sand.state == RUNNING and sand.left_ms < _BUZZER_NEAR_MS

    def collect_if_pressing(self) -> bool:
        """For a table that is never quiet: left to itself, MicroPython would collect anywhere.

        The least harm is just after a frame, with no reply on its way and the buzzer not near.
        """
        device = self._device
        if self._litter_kb() < _PRESSING_KB or not device.outputs.frame_is_fresh():
            return False
        if self._buzzer_near():
            return False
        if self._litter_kb() < _AT_LATEST_KB and (
            device.table.wheel.left_ms or not device.link.idle()
        ):
            return False
        self._collect()
        return True

    def _collect(self) -> None:
        self._collected_kb += self._litter_kb()
        with self._device.stall:
            close_file()
            gc.collect()

    def _doze(self) -> None:
        """Dims after `idle.minutes`, and blanks the screen after as long again.

        Whatever changed was saved long before, which matters: a power bank may switch off.
        """
        device = self._device
        idle_ms = device.options["idle.minutes"] * 60_000
        if idle_ms and device.table.sand.state != RUNNING and not device.menu:
            drowsiness = min(BLANKED, AWAKE + device.untouched_ms // idle_ms)
            if drowsiness > device.outputs.drowsiness:
                device.outputs.set_drowsiness(drowsiness)

    def _mend(self) -> None:
        self._round = (self._round + 1) % _MEND_LIGHTS_EVERY
        if self._round == 1:
            self._device.outputs.mend_lights()
        elif self._device.outputs.oled.present:
            self._device.outputs.oled.mend()
        elif self._round == 0 and not timing_matters(self._device.table):
            self._device.outputs.oled.probe()  # seldom, since each failure allocates its exception
            self._collected_kb -= 1
