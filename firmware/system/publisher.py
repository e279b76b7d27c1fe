"""Passes the table's news on: to the views, to a host that watches, and to the saves."""

from firmware import const
from firmware.engine.table import LONG_AGO_MS, fields_of
from firmware.play.tunes import TUNES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.engine.mode import ModeFault
    from firmware.engine.runner import Engine
    from firmware.play.rules import State, Words
    from firmware.serial.link import Link
    from firmware.store.saves import Saves
    from firmware.system.stall import Stall
    from firmware.system.uptime import Uptime
    from firmware.views.outputs import Outputs

_HINT_MS = const(2500)
_WARNING_MS = const(8000)
_FAULT_MS = const(30_000)


class Publisher:
    """`wake` tells the loop that there is something new to show or send."""

    def __init__(
        self,
        engine: "Engine",
        outputs: "Outputs",
        link: "Link",
        saves: "Saves",
        uptime: "Uptime",
        stall: "Stall",
        wake: "Callable[[], None]",
    ) -> None:
        self._engine = engine
        self._outputs = outputs
        self._link = link
        self._saves = saves
        self._uptime = uptime
        self._stall = stall
        self._wake = wake
        self._tune = ""
        self._told_page: State | None = None
        self.untouched_ms = 0
        self.committed = False  # the command in hand has changed something, so cannot be refused
        self.last_fault: str | None = None

    def advance(self, elapsed_ms: int) -> None:
        if self.untouched_ms < LONG_AGO_MS:
            self.untouched_ms += elapsed_ms
        self._outputs.screen.advance(elapsed_ms)

    def publish(self) -> None:
        """Call it after any change. The sound goes first, since ears are quickest."""
        news = self._engine.table.take_news()
        if news.fault:
            self.show_fault(news.fault)
        self._outputs.changed(TUNES[self._tune] if self._tune else news.tune)
        self._tune = ""
        self._saves.asked_for |= news.good_time_to_save
        for name, fields in news.events:
            if name in ("game", "timer"):
                self._saves.game_changed()
            if self._link.watching:
                self.send(name, {"state": self._engine.report()} if name == "game" else fields)
        if self._link.watching:
            self._tell_of_overlay()
        if news.notice:
            self.hint(news.notice)
        self.untouched_ms = 0
        self._wake()

    def _tell_of_overlay(self) -> None:
        overlay = self._outputs.overlay
        page = overlay.pages[-1].report() if overlay else None
        if page != self._told_page:
            self._told_page = page
            self.send("menu", {"page": page})

    def play(self, tune: str) -> None:
        """At the next `publish`, and in place of any that the table asks for."""
        self._tune = tune

    def send(self, event: str, fields: "State") -> None:
        if self._link.watching:
            self._link.event(event, self._uptime.ms(), fields)

    def hint(self, words: "Words", duration_ms: int = _HINT_MS) -> None:
        self._outputs.screen.show_notice(str(words), duration_ms)
        self.send("notice", fields_of(words))

    def warn(self, text: str) -> None:
        self.hint(text, _WARNING_MS)

    def clear_notice(self) -> None:
        self._outputs.screen.clear_notice()

    def show_fault(self, fault: "ModeFault") -> str:
        """Tells the players and the host of a mode's mistake. Returns that as one line."""
        if isinstance(fault.args[2], MemoryError):
            self._stall.make_way()
        where, fields = self._stall.load("system.faults").explain(fault)
        told = self.last_fault = f"{where}: {fields['cause']}"
        self._outputs.screen.show_notice(fields["cause"], _FAULT_MS, where)
        self.send("fault", fields)
        self.send("notice", {"text": told})
        self.play("refuse")
        return told
