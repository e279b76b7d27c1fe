"""Turns the states that a device reports into games in the history file."""

import logging
import threading
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from spinglass.errors import SpinglassError
from spinglass.history.by_counts import ByCounts
from spinglass.history.by_id import ById
from spinglass.history.game import Game, Names
from spinglass.history.store import Store, Transaction


class Recorder:
    """Trouble with the file never stops a game: it is logged once, and kept in `trouble`."""

    def __init__(
        self, path: Path | None = None, now: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.trouble: str | None = None
        self._store = Store(path)
        self._now = now
        self._by_id = ById(self._in_file)
        self._by_counts = ByCounts(self._in_file)
        self._lock = threading.Lock()

    def observe(self, state: Mapping[str, Any], names: Names | None = None) -> None:
        """Call it with every state, and the players' names by seat. Repeats cost nothing."""
        with self._lock:
            seen = Game.from_state(state, self._now())
            has_id = bool(seen and seen.game_id)
            self._by_id.follow(seen if has_id else None, names or {})
            self._by_counts.follow(None if has_id else seen, names or {})

    def series(self) -> dict[int, list[int]]:
        """By seat, the count at each step of the current game; empty if it has no such counts."""
        game = self._by_id.game or self._by_counts.game
        if not game or game.measure == "seconds":
            return {}
        return {seat: [step.points[i] for step in game.steps] for i, seat in enumerate(game.seats)}

    def _in_file(self, action: Callable[[Transaction], None]) -> bool:
        """Returns whether it could be done."""
        try:
            with self._store.writing() as file:
                action(file)
            self.trouble = None
        except SpinglassError as error:
            if str(error) != self.trouble:
                logging.getLogger("spinglass").warning("Games are not being recorded. %s", error)
            self.trouble = str(error)
        return not self.trouble
