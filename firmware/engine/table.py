"""The table: the rules in force, their state, and the instruments that their effects work."""

from firmware.engine.buttons import NAMES, SPIN, TIMER, UNDO, is_yes, seat_of
from firmware.engine.history import History, Step
from firmware.engine.referee import Referee
from firmware.engine.sand import IDLE, PAUSED, RUNNING, Sand
from firmware.engine.wheel import Wheel
from firmware.errors import Refused
from firmware.play import free, games, vote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.play.rules import Action, Options, State

LONG_AGO_MS = 1 << 28  # `shown_ms` stops here, so that it stays a small integer


class Table:
    """Give it presses and elapsed time; take events from `events` and sounds from `sound`.

    `options` is the live dict of settings. `deal(kind)` gives the next card of the deck in use.
    """

    def __init__(
        self,
        options: "Options",
        randrange: "Callable[[int], int]",
        deal: "Callable[[str], list[str]]",
    ) -> None:
        self._options = options
        self._deal = deal
        self.wheel = Wheel(options["spinner.faces"], randrange)
        self.sand = Sand(self._length_ms())
        self.events: list[tuple[str, State]] = []
        self.sound = ""
        self.load("free", free, free.start())

    def load(self, mode: str, rules: "Any", state: "State") -> None:
        self.mode = mode
        self.rules = rules
        self._set_state(state)
        self.history = History()
        self.wheel.clear()
        self.spin: str | None = None
        self.tally: State | None = None
        self.verdict = ""
        self.countdown_ms = 0
        self._ignore_ms = self._ignore_except = 0
        self._show("")

    def new(self, mode: str, seats: "list[int]") -> None:
        if mode == "free":
            self.load(mode, free, free.start())
        else:
            referee = Referee(games.load(mode))
            self.load(mode, referee, referee.begin(seats) if seats else referee.join([]))
        self._reset_sand()
        self.sound = "begin"
        self.events.append(("game", {}))

    def _set_state(self, state: "State") -> None:
        self.state = state
        self.prompt = self.rules.describe(state)
        self.voted = vote.voted(state)
        self._report: State = {}

    def _show(self, what: str) -> None:
        """Notes the newest thing to look at: `wheel`, `sand`, `tally`, an announcement, or none."""
        self.showing = what
        self.shown_ms = 0

    def _length_ms(self) -> int:
        return int(self._options["timer.seconds"]) * 1000

    def options_changed(self) -> None:
        if self.sand.state == IDLE:
            self.sand.fill(IDLE, self._length_ms())

    # Input.

    def order_of(self, button: int) -> int:
        """A sort key for presses at the same instant, which lets all of them count."""
        seat = seat_of(button)
        # Another's NO may open the vote that a YES belongs to; one's own NO ends the turn.
        yes = is_yes(button)
        rank = 4 if not seat else 3 - yes if seat in self.prompt["acting"] else yes
        return rank * len(NAMES) + button

    def press(self, button: int, late_ms: int = 0) -> None:
        """For UNDO, a tap. Raises Refused, with a hint, if the press changes nothing.

        `late_ms` is how long ago the button went down: the sand starts and stops from then.
        """
        if button == TIMER:
            self.sand.rewind(late_ms)
            try:
                self._act(("timer", 0), "TIMER")
            finally:
                self.sand.rewind(-late_ms)
            return
        seat = seat_of(button)
        self.require_still_wheel()
        if button == SPIN and self.wheel.rest_ms:
            raise Refused("One moment: the wheel has just stopped")
        if seat and self._ignore_ms and seat != self._ignore_except:
            raise Refused("One moment, please")
        if button == UNDO:
            self._undo()
        elif seat:
            kind = "yes" if is_yes(button) else "no"
            self._act((kind, seat), f"seat {seat}'s {kind.upper()}")
        else:
            self._act(("spin", 0), "SPIN")

    def require_still_wheel(self) -> None:
        if self.wheel.left_ms:
            raise Refused("Wait for the wheel")

    def hold_timer(self) -> None:
        self._tell("hold_timer", 0)

    def adjust(self, seat: int, delta: int) -> None:
        if self.mode == "free":
            raise Refused("adjust works only during a game")
        self.require_still_wheel()
        self._act(("adjust", (seat, delta)), "the correction")

    def pause_sand(self) -> None:
        if self.sand.state == RUNNING:
            self._on_sand("press")

    def advance(self, elapsed_ms: int) -> None:
        """Allocates nothing unless something happens."""
        if self.shown_ms < LONG_AGO_MS:
            self.shown_ms += elapsed_ms
        if self._ignore_ms:
            self._ignore_ms = max(0, self._ignore_ms - elapsed_ms)
        if self.countdown_ms:
            self.countdown_ms = max(0, self.countdown_ms - elapsed_ms)
            if not self.countdown_ms:
                self._tell("countdown", 0)
        if self.wheel.advance(elapsed_ms):
            self.spin = self.wheel.faces.names[self.wheel.face]
            self.events.append(("spin", {"result": self.spin}))
            self._tell("landed", self.spin)
            self._show("wheel")
            self.sound = "land"
        if self.sand.advance(elapsed_ms):
            self._sand_changed("buzzer")
            self._tell("buzzer", 0)

    def _tell(self, kind: str, value: "Any") -> None:
        """An action that is no press: not a step to undo, and rules may have no use for it."""
        try:
            self._act((kind, value), "")
        except Refused:
            pass

    def _act(self, action: "Action", step_name: str) -> None:
        before = self.state
        state, effects = self.rules.step(before, action, self._options)
        moved = state != before
        if moved:
            self._set_state(state)
            if step_name:
                self._show("")
        self._step = Step(before, self.spin, step_name)
        if moved and step_name and self.mode != "free":
            self.history.push(self._step)
        self._apply(effects)
        if moved and self.mode != "free":
            if state["winners"] and not before["winners"]:
                self.sound = "win"
            self.events.append(("game", {}))

    def _undo(self) -> None:
        if not self.history.steps:
            raise Refused("Nothing to undo. Hold UNDO for the menu")
        step = self.history.pop()
        self._set_state(step.state)
        self.spin = step.spin
        self.countdown_ms = self._ignore_ms = 0
        if step.started_sand:
            self._reset_sand()
        self._show("")
        self.sound = "undo"
        self.events += [("game", {}), ("notice", {"text": "Took back " + step.name})]

    # Effects: a rule's ("spin", "die") calls _on_spin("die").

    def _apply(self, effects: "list[tuple[Any, ...]]") -> None:
        for effect in effects:
            getattr(self, "_on_" + effect[0])(*effect[1:])

    def _on_spin(self, faces: str) -> None:
        self.wheel.start(faces, self.history.face_owed())
        self._step.face = self.wheel.face
        self._show("wheel")
        self.events.append(("spinning", {}))

    def _on_sand(self, deed: str) -> None:
        if deed == "press":
            self.sand.press(self._length_ms())
        else:
            state = {"start": RUNNING, "refill": PAUSED, "reset": IDLE}[deed]
            self.sand.fill(state, self._length_ms())
            if deed == "start":
                self._step.started_sand = True
        self._sand_changed(self.sand.state if deed in ("press", "start") else "undo")

    def _on_tally(self, tally: "State", verdict: str = "") -> None:
        self.tally, self.verdict = tally, verdict
        self._show("tally")
        self.events.append(("vote", tally))

    def _on_announce(self, name: str, fields: "State") -> None:
        self._show("announcement")
        self.verdict = name
        self.sound = "announce"
        self.events.append((name, fields))

    def _on_countdown(self, duration_ms: int) -> None:
        self.countdown_ms = duration_ms

    def _on_ignore_seats(self, duration_ms: int, except_seat: int) -> None:
        self._ignore_ms, self._ignore_except = duration_ms, except_seat

    def _on_deal(self, kind: str) -> None:
        state, effects = self.rules.step(self.state, ("dealt", self._deal(kind)), self._options)
        self._set_state(state)
        self._apply(effects)

    def _on_sound(self, name: str) -> None:
        self.sound = name

    def _on_did(self, name: str) -> None:
        self._step.name = name

    def _on_forget(self) -> None:
        self.history = History()

    def _reset_sand(self) -> None:
        if self.sand.state != IDLE:
            self.sand.fill(IDLE, self._length_ms())
            self.events.append(("timer", self._timer()))

    def _sand_changed(self, sound: str) -> None:
        if not self.wheel.left_ms:
            self._show("sand")
        self.sound = sound
        self.events.append(("timer", self._timer()))

    # Output.

    def _timer(self) -> "State":
        return {"state": self.sand.state, "left_ms": self.sand.left_ms}

    def report(self) -> "State":
        """The protocol's `state`."""
        if not self._report:  # the part that only a step can change
            self._report = {} if self.mode == "free" else self.rules.report(self.state)
            shown = ("headline", "text", "hints", "acting", "marked")
            self._report["prompt"] = {key: self.prompt[key] for key in shown}
        report: State = {
            "mode": self.mode,
            "timer": self._timer(),
            "timer_ms": self.sand.length_ms,
            "spin": self.spin,
            "spinning": self.wheel.left_ms > 0,
            "voted": self.voted,
        }
        if self.mode == "free":
            report["tally"] = self.tally
        return self._report | report
