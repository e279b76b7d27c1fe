"""What is kept across power cuts, and when it is written."""

from firmware import const
from firmware.engine.mode import ContractError
from firmware.engine.sand import LONGEST_MS, RUNNING
from firmware.errors import StorageTrouble
from firmware.store.records import LEFT_IN_PLACE, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.engine.runner import Engine
    from firmware.play.rules import Options

DECK_DRAFT = "deck.tmp"  # a deck that is still being received

# After a change, a save waits for quiet; then only for the end of a tune or a press; then not at
# all. With the write itself, that stays within the 2 s that are promised.
_WAIT_FOR_QUIET_MS = const(1000)
_WAIT_FOR_CALM_MS = const(1500)
_RETRY_MS = const(10_000)
_CHECKPOINT_MS = const(15_000)  # while the sand or a timer runs


class Saves:
    def __init__(self) -> None:
        self._game = Record("game")
        self._settings = Record("settings")
        self._stored: Options = {}  # only what the owner has set, unknown keys included
        self._game_changed = self.settings_changed = False
        self._waited_ms = self._excused_ms = self._retry_in_ms = self._ran_ms = 0
        self.asked_for = False  # the mode has said that now is the best moment
        self.holds_other_game = False  # which is not replaced until a new one begins
        self._failing = False
        self.trouble: str | None = None

    def load_settings(self) -> "tuple[Options, str]":
        """Returns what is stored, and the record's problem if it has any."""
        self._settings.load(self._accept_settings)
        return self._stored, self._settings.problem

    def _accept_settings(self, stored: "Any") -> None:
        if not isinstance(stored, dict):
            raise ValueError
        self._stored = {key: stored[key] for key in stored if isinstance(stored[key], (int, str))}

    def load_game(self, accept: "Callable[[Any], None]") -> "tuple[bool, str]":
        """Returns whether `accept` took one, and the record's problem if it has any."""
        found = self._game.load(accept)
        self.holds_other_game = self._game.problem == LEFT_IN_PLACE
        return found, self._game.problem

    def leave_game_alone(self) -> None:
        self.holds_other_game = self._game.keep_old_files = True

    def game_begun(self) -> None:
        self.holds_other_game = False

    def game_changed(self) -> None:
        self._game_changed = not self.holds_other_game

    def stored(self, key: str) -> "Any":
        """None unless someone has chosen a value."""
        return self._stored.get(key)

    def store_settings(self, values: "Options", at_once: bool) -> None:
        """If it raises StorageTrouble, nothing has changed."""
        stored = self._stored | values
        if at_once and stored != self._stored:
            self._settings.save(stored)
        self.settings_changed |= not at_once
        self._stored = stored

    def due(self, engine: "Engine", elapsed_ms: int, quiet: bool, calm: bool) -> bool:
        """Call it regularly. Writing stalls the chip, so it waits for a quiet moment if it can."""
        if _time_runs(engine):
            self._ran_ms += elapsed_ms
            if self._ran_ms >= _CHECKPOINT_MS:
                self.game_changed()
        if self._retry_in_ms > 0:
            self._retry_in_ms -= elapsed_ms
            return False
        if not (self._game_changed or self.settings_changed):
            return False
        if engine.table.prompt["racing"] and not engine.table.ignore_seats_ms:
            return False
        self._waited_ms += elapsed_ms
        if engine.table.timing_matters():
            self._waited_ms = min(self._waited_ms, _WAIT_FOR_QUIET_MS)
            self._excused_ms = self._waited_ms  # so that the landing or the buzzer is heard out
            return False
        if self._waited_ms >= _WAIT_FOR_QUIET_MS:
            return calm or self._waited_ms - self._excused_ms >= _WAIT_FOR_CALM_MS
        return quiet

    def take_request(self, engine: "Engine") -> bool:
        """Whether to write now, because the mode has asked."""
        self.asked_for = False
        return self._game_changed and self._retry_in_ms <= 0 and not engine.table.timing_matters()

    def write(self, engine: "Engine") -> "str | None":
        """Returns a warning for the players, the first time that it fails."""
        self._waited_ms = self._excused_ms = self._ran_ms = 0
        try:
            try:
                if self._game_changed:  # as one, since a set-up screen changes both
                    settings = self._settings if self.settings_changed else None
                    self._game.save(engine.snapshot(), settings, self._stored)
                    self._game_changed = self.settings_changed = False
            finally:
                if self.settings_changed:
                    self._settings.save(self._stored)
                    self.settings_changed = False
        except (StorageTrouble, ContractError, MemoryError) as trouble:
            self._retry_in_ms = _RETRY_MS
            cause = "short of memory" if isinstance(trouble, MemoryError) else trouble
            self.trouble = f"Not saved: {cause}. Play on"
            warned, self._failing = self._failing, True
            return None if warned else self.trouble
        self._failing = False
        return None

    def write_before_stopping(self, engine: "Engine") -> None:
        if engine.table.news.events or _time_runs(engine):
            self.game_changed()
        self.write(engine)


def _time_runs(engine: "Engine") -> bool:
    """A timer that ran out over an hour ago has been forgotten, and is not worth the wear."""
    timers = engine.game.position.timers
    return engine.table.sand.state == RUNNING or timers.running(above_ms=-LONGEST_MS)
