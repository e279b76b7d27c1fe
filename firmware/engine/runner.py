"""Runs the mode in play: gives it actions and the passing of time, and carries out its answers."""

from firmware import const
from firmware.engine.checks import check_plain
from firmware.engine.game import Game
from firmware.engine.history import History, Step
from firmware.engine.mode import Mode, ModeFault, require
from firmware.engine.sand import IDLE, PAUSED, RUNNING, UNDER_WAY
from firmware.engine.table import Table
from firmware.engine.timers import Timers
from firmware.errors import BadArgument, Refused
from firmware.play.rules import Text, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.engine.game import Deal, Position
    from firmware.engine.history import Name
    from firmware.play.rules import Action, Effect, Options, State, Words

_MOST_TIMEOUTS_AT_ONCE = const(8)  # a mode may answer each by starting a timer of no length


class Engine:
    """Give it a game, then actions and elapsed time, and take the results from `table`.

    `options` is the live dict of settings, and `new_id()` gives a name for a game. A method that
    raises Refused or ModeFault has changed nothing.
    """

    deal: "Deal"  # its owner sets this to what gives the next card, of a kind, of the deck in use

    def __init__(
        self,
        options: "Options",
        randrange: "Callable[[int], int]",
        new_id: "Callable[[], str]",
    ) -> None:
        self.options = options
        self._new_id = new_id
        self.table = Table(options, randrange)
        self.last_game = ""  # the mode with players that was begun last

    # Games.

    def new_game(self, mode: Mode, seats: "list[int]") -> Game:
        """One that is ready for `begin`. `seats` has the starter first."""
        fewest, most = mode.min_players, mode.max_players
        if seats and not most:
            raise BadArgument(mode.title.lower() + " takes no seats")
        if seats and not (fewest <= len(seats) <= most and len(set(seats)) == len(seats)):
            raise BadArgument(f"{mode.name} takes {fewest} to {most} different seats, or none")
        game = Game(mode, self._new_id(), self.options)
        game.position = game.opening(seats)
        return game

    def begin(self, game: Game) -> None:
        self.take_up(game)
        self.table.play("begin")
        self.table.tell("game", {})

    def take_up(self, game: Game) -> None:
        self.game = game
        if game.mode.max_players:
            self.last_game = game.mode.name
        self._key_count = len(game.position.state)
        self.before_spin: tuple[Position, str | None, int] | None = None  # with `spin` and `step`
        self.table.clear()
        self.table.set_prompt(game.position.prompt, game.position.timers)

    # Actions.

    def act(
        self, action: "Action", name: "Words" = "", late_ms: int = 0, press_us: int = 0
    ) -> bool:
        """An action with a `name` is a step that undo can take back, if it changes the game.

        Returns whether play has moved on, so that the same press would now mean something else.
        """
        game, table, before = self.game, self.table, self.game.position
        try:
            position, effects = game.after(action, self.deal, late_ms, press_us)
        except ModeFault as fault:
            # On a small heap, the oldest steps of undo matter less than this one.
            if not (isinstance(fault.args[2], MemoryError) and game.history.forget_older_half()):
                raise
            position, effects = game.after(action, self.deal, late_ms, press_us)
        old, new = before.state, position.state
        # If only a changed vote were a step, `step` would tell what a seat had pressed.
        secret = action[0] in ("yes", "no") and action[1] in before.prompt["secret"]
        moved = position is not before or secret
        if not (game.mode.free_wheel or self.before_spin) and _find(effects, "spin"):
            self.before_spin = before, table.spin, game.step
        did = _find(effects, "did")
        stepped = (name or (did and action[0] == "timeout")) and not _find(effects, "no_step")
        if moved and stepped and game.mode.undoable:
            words = did[1] if did else name
            kept = (words.template, words.values) if isinstance(words, Text) else words
            step = Step(old, table.spin, kept)
            if before.timers.in_use() and "undone" not in game.mode.hears:  # or it sets its own
                step.timers = before.timers.in_use()
            game.history.push(step)
            table.recent.note_step(old.get("phase", ""), action, name, _find(effects, "late_yes"))
        # Time alone does not take the players' own spin off the table.
        if moved and (name or (action[0] == "timeout" and not game.mode.free_wheel)):
            table.show("")
        # A spin that follows from a landing is part of the step that made the first one.
        steps = game.history.steps if (moved and stepped) or action[0] == "landed" else []
        step = steps[-1] if steps else Step({}, None, "")
        was, phase = old.get("phase"), new.get("phase")
        if (was, phase) == ("over", "join"):
            step.ended_game_id, game.id = game.id, self._new_id()
        for effect in effects:
            self._carry_out(effect, step)
            if name and effect[:2] == ("sand", "start"):
                step.started_sand = True
        if was != phase == "over" and table.sand.state in UNDER_WAY:
            table.reset_sand()
        if moved:
            self._move_to(position)
            if new["winners"] and not old["winners"]:
                table.play("win")
        new_turn = phase != "join" and old.get("turn") != new.get("turn")
        new_prompt = _find(effects, "tally") or _find(effects, "ignore_seats")
        return was != phase or new_turn or bool(new_prompt)

    def _carry_out(self, effect: "Effect", step: Step) -> None:
        kind, table = effect[0], self.table
        if kind == "forget":
            self._forget()
        elif kind == "spin":
            faces, mode = effect[1] or table.faces, self.game.mode
            table.spin_is_free = mode.free_wheel or not mode.is_game
            table.on_spin(faces, self.game.history.face_owed(faces.text))
            if not mode.free_wheel:
                step.draws += ((faces.text, table.wheel.drawn),)
        elif kind not in ("did", "late_yes", "no_step"):
            getattr(table, "on_" + kind)(*effect[1:])

    def _forget(self) -> None:
        self.game.history = History()
        self.table.recent.steps.clear()

    def _move_to(self, position: "Position") -> None:
        self.game.position = position
        self.table.set_prompt(position.prompt, position.timers)
        self.game.step += 1
        if self.game.mode.is_game:
            self.table.tell("game", {})

    def notify(self, kind: str, value: "Any" = 0, late_ms: int = 0) -> bool:
        """An action that is no step, and that the mode may have no use for. False for a fault."""
        try:
            self.act((kind, value), "", late_ms)
        except Refused:
            pass
        except ModeFault as fault:
            self.table.news.fault = fault
            return False
        return True

    def require_still_wheel(self) -> None:
        if self.table.wheel.left_ms:
            raise Refused("Wait for the wheel")

    def adjust(self, seat: int, delta: int) -> None:
        self._correct(("adjust", (seat, delta)))

    def reseat(self, kind: str, seat: int) -> None:
        """A player has `joined` or `left`."""
        self._correct((kind, seat))

    def request(self, kind: str, value: "Any" = 0) -> None:
        """One of the actions that a mode must ask for in HEARS."""
        game = self.game
        if kind not in game.mode.hears:
            raise Refused(f"{game.mode.title} has no use for {kind}")
        if game.mode.is_game and not game.in_progress():
            raise Refused("No game is in progress")
        self.act((kind, value), kind)

    def _correct(self, action: "Action") -> None:
        if not self.game.mode.free_wheel:
            self.require_still_wheel()
        self.act(action, "the correction")

    def options_changed(self) -> None:
        game, table = self.game, self.table
        table.options_changed()
        if game.mode.reads_options and game.mode.has_code:
            try:
                game.position = game.position_of(game.position.state, game.position.timers, "set")
                table.prompt = game.position.prompt
            except ModeFault as fault:
                table.news.fault = fault

    def interrupt(self) -> None:
        """The players' eyes are elsewhere: the menu has opened, or the power has been off."""
        if self.table.sand.state == RUNNING and not self.table.timer:
            self.table.on_sand("press")
        if self.game.mode.timers and self.game.mode.has_code:
            self.notify("interrupted")

    def undo(self) -> None:
        game, table = self.game, self.table
        if "undo" in game.mode.hears:  # it may have something of its own to take back first
            try:
                self.act(("undo", 0))
                return
            except Refused:
                pass
        if not game.history.steps:
            raise Refused("Nothing to undo. Hold UNDO for the menu")
        later = game.with_readings()
        table.news.notice = _took_back(self.take_back())
        if "undone" in game.mode.hears:
            self.notify("undone", later)
        table.recent.clear()
        table.show("")
        table.play("undo")

    def take_back(self) -> "Name":
        """The last step, of which it returns the name."""
        game, table = self.game, self.table
        step: Step = game.history.steps[-1]
        position = game.position_of(step.state, Timers.named(game.mode.timers, step.timers), "undo")
        game.history.pop()
        game.id = step.ended_game_id or game.id
        table.spin = step.spin
        table.countdown_ms = table.ignore_seats_ms = 0
        if step.started_sand:
            table.reset_sand()
        self._move_to(position)
        return step.name

    # Time.

    def advance(self, elapsed_ms: int) -> bool:
        """Returns whether anything happened. Unless it did, this allocates nothing."""
        table, happened = self.table, False
        table.age(elapsed_ms)
        self.game.position.timers.advance(elapsed_ms)
        # All are brought up to now first, so that one which another's end starts loses no time.
        landed, ran_out = table.wheel.advance(elapsed_ms), table.sand.advance(elapsed_ms)
        if table.countdown_ms:
            table.countdown_ms = max(0, table.countdown_ms - elapsed_ms)
            if not table.countdown_ms:
                happened = True
                self.notify("countdown")
        if landed:
            self._land()
        if ran_out:
            table.sand_changed("buzzer")
            self.notify("buzzer")
        for _ in range(_MOST_TIMEOUTS_AT_ONCE):
            timeout = self.game.position.timers.next_timeout()
            if not timeout:
                break
            happened = True
            self.notify("timeout", *timeout)
        return happened or landed or ran_out

    def waiting(self) -> bool:
        """Whether a countdown or a timer needs `advance` to be called often."""
        table = self.table
        return bool(table.countdown_ms or table.timer_runs()) or self.game.position.timers.running(
            0
        )

    def is_still(self) -> bool:
        """Whether time can pass without the mode being asked anything."""
        table = self.table
        moving = table.wheel.left_ms or table.countdown_ms or table.sand.state == RUNNING
        return not (moving or self.game.position.timers.running())

    def _land(self) -> None:
        table, wheel = self.table, self.table.wheel
        table.spin = wheel.result
        if wheel.round:
            table.news.notice = wheel.round.keep(wheel.round.drawn + wheel.drawn) or ""
        table.tell("spin", {"result": table.spin} | ({"dice": wheel.dice} if wheel.dice else {}))
        if self.before_spin and not self.notify("landed", table.spin):
            # No press leads on from the phase of a turning wheel, so the spin counts as not made.
            self._forget()
            position, table.spin, _ = self.before_spin
            self._move_to(position)
        if not table.wheel.left_ms:
            self.before_spin = None
        table.show("wheel")
        table.play("land")

    # Results.

    def report(self) -> "State":
        """The protocol's `state`."""
        game, table, position = self.game, self.table, self.game.position
        if position.timers.running():  # so its report may have changed without a step
            try:
                position = game.position_of(position.state, position.timers, "report")
            except ModeFault as fault:
                table.news.fault = fault
        # A game that had keys of these names before the protocol did keeps them.
        report: State = {"title": game.mode.title}
        if game.mode.is_game:
            report["game_id"], report["step"] = game.id, game.step
        report.update(position.report)
        report.update(
            mode=game.mode.name,
            timer=table.sand.report(),
            timer_ms=table.sand.length_ms,
            spin=table.spin,
            spinning=table.wheel.left_ms > 0,
        )
        if table.wheel.dice and table.spin == table.wheel.result and not table.wheel.left_ms:
            report["dice"] = table.wheel.dice
        return report

    def snapshot(self) -> "State":
        """What is saved, as docs/formats.md has it. Raises ContractError if it would not open."""
        game, sand = self.game, self.table.sand
        snapshot: State = {
            "mode": game.mode.name,
            "sand": [PAUSED if sand.state == RUNNING else sand.state, sand.left_ms, sand.length_ms],
        }
        if self.table.timer:  # the sand only mirrors that
            snapshot["sand"] = [IDLE, 1, 1]
        if self.last_game and not game.mode.max_players:
            snapshot["last"] = self.last_game
        if game.mode.is_game:
            # A spin that is still turning counts as not yet made.
            position, spin, step = self.before_spin or (game.position, self.table.spin, game.step)
            state, phases = position.state, game.mode.phases + ("join", "over")
            require(state["phase"] in phases, f"PHASES lacks {state['phase']}")
            require(len(state) == self._key_count, "the state's keys changed")
            check_plain(state)
            snapshot.update(state=state, spin=spin, id=game.id, step=step)
            if game.mode.version != 1:
                snapshot["version"] = game.mode.version
            if position.timers.in_use():
                snapshot["timers"] = position.timers.in_use()
        return snapshot


def _find(effects: "list[Effect]", kind: str) -> "Effect | None":
    """The last effect of that kind."""
    found = [effect for effect in effects if effect[0] == kind]
    return found[-1] if found else None


def _took_back(name: "Name") -> "Words":
    return "Took back " + name if isinstance(name, str) else say("Took back " + name[0], **name[1])
