"""What the menu and a host can both ask for. Each action raises, or is done whole and published."""

from firmware import keep_room_for_a_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.engine.runner import Engine
    from firmware.store.saves import Saves
    from firmware.system.modes import Modes
    from firmware.system.panel import Panel
    from firmware.system.publisher import Publisher
    from firmware.system.setup import Setup
    from firmware.system.stall import Stall
    from firmware.views.outputs import Outputs


class Actions:
    def __init__(
        self,
        engine: "Engine",
        saves: "Saves",
        outputs: "Outputs",
        publisher: "Publisher",
        stall: "Stall",
    ) -> None:
        self._engine = engine
        self._saves = saves
        self._outputs = outputs
        self._publisher = publisher
        self._stall = stall
        self.panel: Panel | None = None
        self._next_step: tuple[Any, ...] = ()

    def setup(self) -> "Setup":
        parts = self._engine, self._saves, self._outputs, self._publisher, self._stall
        setup: Setup = self._stall.load("system.setup").Setup(*parts)
        return setup

    def modes(self) -> "Modes":
        parts = self._engine, self._saves, self._outputs, self._publisher, self._stall
        modes: Modes = self._stall.load(
            "play.games", "store.index", "store.any_mode", "system.modes"
        ).Modes(*parts, self.make_room, self.close_panel, self.save)
        return modes

    def make_room(self, whatever_runs: bool = False) -> None:
        """On a small heap, lets go of the game's views and its rules until they are next needed."""
        engine = self._engine
        if self._stall.heap_is_small and (whatever_runs or not engine.table.timing_matters()):
            self._outputs.make_room()
            if whatever_runs or engine.is_still():
                engine.game.mode.take_code_of(None)

    def restore_rules(self, close_panel: bool = True) -> None:
        """Call it before anything that may ask the rules, if room may have been made."""
        mode = self._engine.game.mode
        while not mode.has_code:
            if close_panel:  # which has taken their room
                self.close_panel()
            try:
                mode.take_code_of(self.modes().load(mode.name))
            except Exception:
                if not self.panel:  # the game cannot go on, but a restart has the last save
                    raise RuntimeError("the rules of the game in play do not load again")
                close_panel = True
                continue
            self._engine.options_changed()
            self._publisher.publish()

    def save(self) -> None:
        if not keep_room_for_a_file():
            self._outputs.make_room()
        with self._stall:
            warning = self._saves.write(self._engine)
        self._stall.jobs += 1
        if warning:
            self._publisher.warn(warning)
            self._publisher.play("refuse")
            self._publisher.publish()

    def request(self, kind: str, value: "Any" = 0) -> None:
        self.restore_rules()
        self._engine.request(kind, value)
        self._publisher.publish()

    def adjust(self, seat: int, delta: int) -> None:
        self.restore_rules()
        self._engine.adjust(seat, delta)
        self._publisher.publish()

    def reseat(self, kind: str, seat: int) -> None:
        self.restore_rules()
        self._engine.reseat(kind, seat)
        self._publisher.publish()

    # The menu and the self-test.

    def play(self, tune: str) -> None:
        self._publisher.play(tune)

    def confirm(self, text: str) -> None:
        self._publisher.hint(text)

    def open_panel(self, panel: "Panel") -> None:
        if self.panel:
            self.panel.closed()
        self.panel = self._outputs.overlay = panel
        self._stall.held = "firmware.views.overlay"
        self._engine.interrupt()
        self.play("next")
        self._publisher.publish()

    def go_on_with(self, function: "Callable[..., None]", *arguments: "Any") -> None:
        """Calls it once the panel has handled the press, and so from the top of the stack."""
        self._next_step = (function,) + arguments

    def leave_panel_for(self, function: "Callable[..., None]", *arguments: "Any") -> None:
        """Calls it once the panel has closed and left the heap, which has no room for both."""
        self.go_on_with(self._leave_panel, (function,) + arguments)

    def _leave_panel(self, next_step: "tuple[Any, ...]") -> None:
        self.close_panel()
        self._stall.collect()
        self._next_step = next_step

    def take_step(self) -> "tuple[Any, ...]":
        """The function that `go_on_with` was given and its arguments, or nothing."""
        step, self._next_step = self._next_step, ()
        return step

    def close_panel(self) -> None:
        if self.panel:
            self.panel.closed()
            self.panel.pages.clear()  # or one stale pointer to the panel would keep all their code
            self.panel = self._outputs.overlay = None
            self._stall.held = ""
            self.play("undo")
            self._publisher.publish()
