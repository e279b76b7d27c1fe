"""Slow, regular work: the watchdog, saving, a forgotten menu, dimming, refreshing the displays."""

from time import ticks_add, ticks_diff, ticks_ms

from firmware import const
from firmware.engine.sand import RUNNING
from firmware.views.outputs import AWAKE, BLANKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.buttons import Buttons
    from firmware.engine.runner import Engine
    from firmware.play.rules import Options
    from firmware.serial.link import Link
    from firmware.store.saves import Saves
    from firmware.system.actions import Actions
    from firmware.system.health import Health
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall
    from firmware.views.outputs import Outputs

_QUIET_MS = const(300)
_SCREEN_GONE_MS = const(2000)


class Chores:
    def __init__(
        self,
        engine: "Engine",
        options: "Options",
        buttons: "Buttons",
        outputs: "Outputs",
        link: "Link",
        saves: "Saves",
        health: "Health",
        actions: "Actions",
        publisher: "Publisher",
        stall: "Stall",
    ) -> None:
        self._engine = engine
        self._options = options
        self._buttons = buttons
        self._outputs = outputs
        self._link = link
        self._saves = saves
        self._health = health
        self._actions = actions
        self._publisher = publisher
        self._stall = stall
        self._last_ms = ticks_ms()
        self._no_screen_ms = 0

    def do_one_round(self) -> None:
        """At most one slow job, so that a round is short."""
        elapsed_ms = ticks_diff(ticks_ms(), self._last_ms)
        self._last_ms = ticks_add(self._last_ms, elapsed_ms)
        self._health.still_running(elapsed_ms)
        self._close_forgotten_panel(elapsed_ms)
        calm = not (self._outputs.sounds.playing or self._buttons.unsettled)
        quiet = calm and self._publisher.untouched_ms >= _QUIET_MS
        quiet = quiet and self._link.port.silent_for(_QUIET_MS)
        if self._saves.due(self._engine, elapsed_ms, quiet, calm):
            self._actions.save()
        elif not (quiet and self._collect()):
            self._dim_if_idle()
            self._outputs.refresh_one()

    def _collect(self) -> bool:
        return not self._engine.table.timing_matters() and self._stall.collect_if_due(quiet=True)

    def _close_forgotten_panel(self, elapsed_ms: int) -> None:
        panel = self._actions.panel
        screenless = panel and panel.needs_screen and not self._outputs.oled.present
        self._no_screen_ms = self._no_screen_ms + elapsed_ms if screenless else 0
        if panel and (
            self._publisher.untouched_ms >= panel.timeout_ms or self._no_screen_ms > _SCREEN_GONE_MS
        ):
            self._actions.close_panel()

    def _dim_if_idle(self) -> None:
        """Dims after `idle.minutes`, and blanks the screen after as long again.

        Whatever changed was saved long before, which matters: a power bank may switch off.
        """
        idle_ms = self._options["idle.minutes"] * 60_000
        in_use = self._engine.table.sand.state == RUNNING or self._engine.waiting()
        if idle_ms and not in_use and not self._actions.panel:
            level = min(BLANKED, AWAKE + self._publisher.untouched_ms // idle_ms)
            if level > self._outputs.idle_level:
                self._outputs.set_idle_level(level)
