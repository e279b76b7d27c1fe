"""What is kept across power cuts, and when it is written."""

from firmware.engine import snapshot
from firmware.engine.sand import RUNNING, TICKING_MS
from firmware.errors import StorageTrouble
from firmware.store import settings
from firmware.store.records import DAMAGED, FELL_BACK, NEWER, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.engine.table import Table

# After a change, a save waits for quiet; then only for the end of a tune or a press; then not at
# all. With the write itself, that stays within the 2 s that are promised.
WAIT_FOR_QUIET_MS = 1000
WAIT_FOR_CALM_MS = 1500
RETRY_MS = 10_000
SAND_CHECKPOINT_MS = 15_000

_GAME_FINDINGS = {
    DAMAGED: "The saved game was damaged: free play",
    FELL_BACK: "Save damaged: back to the one before",
    NEWER: "Saved game is from newer firmware: kept",
}
_SETTINGS_FINDINGS = {
    DAMAGED: "Settings were damaged: using defaults",
    FELL_BACK: "Settings damaged: back to the ones before",
    NEWER: "Settings are from newer firmware: kept",
}


class Saves:
    def __init__(self) -> None:
        self._game = Record("game")
        self._settings = Record("settings")
        self._stored: dict[str, Any] = {}  # only what the owner has set, unknown keys included
        self._game_changed = self._settings_changed = False
        self._waited_ms = self._excused_ms = 0
        self._sand_ran_ms = 0
        self._hands_off = False  # the saved game is not ours to replace until a new one begins
        self._failing = False
        self.trouble: str | None = None

    def load_settings(self) -> "dict[str, Any]":
        self._settings.load(self._accept_settings)
        self.trouble = _SETTINGS_FINDINGS.get(self._settings.finding)
        return settings.usable(self._stored)

    def _accept_settings(self, stored: "Any") -> None:
        if not isinstance(stored, dict):
            raise ValueError
        self._stored = {key: stored[key] for key in stored if isinstance(stored[key], (int, str))}

    def load_game(self, table: "Table") -> None:
        self._game.load(lambda saved: snapshot.restore(table, saved))
        self._hands_off = self._game.finding == NEWER
        self.trouble = _GAME_FINDINGS.get(self._game.finding, self.trouble)

    def leave_game_alone(self) -> None:
        self._hands_off = self._game.foreign = True

    def holds_other_game(self) -> bool:
        return self._hands_off

    def game_begun(self) -> None:
        self._hands_off = False

    def game_changed(self) -> None:
        self._game_changed = not self._hands_off

    def store_setting(self, key: str, value: "Any", at_once: bool) -> None:
        """If it raises StorageTrouble, nothing has changed."""
        stored = self._stored.copy()
        stored[key] = value
        if at_once and stored != self._stored:
            self._settings.save(stored)
        self._settings_changed |= not at_once
        self._stored = stored

    def pending(self) -> bool:
        return self._game_changed or self._settings_changed

    def due(self, table: "Table", elapsed_ms: int, quiet: bool, calm: bool) -> bool:
        """Call it regularly. Writing stalls the chip, so it waits for a quiet moment if it can."""
        if table.sand.state == RUNNING:
            self._sand_ran_ms += elapsed_ms
            if self._sand_ran_ms >= SAND_CHECKPOINT_MS:
                self.game_changed()
        if not self.pending():
            return False
        self._waited_ms += elapsed_ms
        if timing_matters(table):
            self._waited_ms = min(self._waited_ms, WAIT_FOR_QUIET_MS)
            self._excused_ms = self._waited_ms  # so that the landing or the buzzer is heard out
            return False
        if self._waited_ms >= WAIT_FOR_QUIET_MS:
            return calm or self._waited_ms - max(0, self._excused_ms) >= WAIT_FOR_CALM_MS
        return quiet and self._waited_ms >= 0

    def write(self, table: "Table") -> "str | None":
        """Returns a warning for the players, the first time that it fails."""
        self._waited_ms = self._excused_ms = self._sand_ran_ms = 0
        try:
            if self._game_changed:
                self._game.save(snapshot.take(table))
                self._game_changed = False
            if self._settings_changed:
                self._settings.save(self._stored)
                self._settings_changed = False
        except StorageTrouble as trouble:
            self._waited_ms = -RETRY_MS
            self.trouble = f"Not saved: {trouble}. Play on"
            warned, self._failing = self._failing, True
            return None if warned else self.trouble
        self._failing = False
        return None


def timing_matters(table: "Table") -> bool:
    """Whether a stall would show: the wheel is turning, or the buzzer is near."""
    sand = table.sand
    return table.wheel.left_ms > 0 or (sand.state == RUNNING and sand.left_ms <= TICKING_MS)
