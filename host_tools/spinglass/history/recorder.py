"""Turns the states that a device reports into games in the history file.

Each state that differs from the last joins a backlog, which is written in one transaction. If
that fails, the backlog stays whole for the next try, so a locked file only makes the record late.
"""

import atexit
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from spinglass.errors import SpinglassError
from spinglass.history.by_counts import ByCounts
from spinglass.history.by_id import ById
from spinglass.history.game import Game, Names
from spinglass.history.sighting import Sighting
from spinglass.history.store import WAIT_S, Locked, Store

MAX_BACKLOG = 10_000  # changes; a long evening has about a thousand
SHORT_WAIT_S = 0.1  # for a lock, while there is a table to show
_RETRY_EVERY_S = 0.5
_WARN_AFTER_S = 1.5  # another recorder holds the lock too, for a moment with each change

_log = logging.getLogger("spinglass")


class Recorder:
    """Trouble with the file never stops a game: it is logged once, and kept in `trouble`."""

    def __init__(
        self, path: Path | None = None, now: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.trouble: str | None = None
        self._store = Store(path)
        self._now = now
        self._followers = ById(), ByCounts()  # as of the last write
        self._game: Game | None = None  # as of the last state
        self._last: Sighting | None = None
        self._backlog: deque[Sighting] = deque(maxlen=MAX_BACKLOG)
        self._locked_since_s: float | None = None
        self._lock = threading.Lock()

    def observe(
        self, state: Mapping[str, Any], names: Names | None = None, wait_s: float = WAIT_S
    ) -> None:
        """Call it with every state, and the players' names by seat. Repeats cost nothing.

        An empty name takes a seat's name away. A seat that is left out keeps what it has. If
        the file stays locked for `wait_s`, a thread takes over the writing until the lock lifts.
        """
        with self._lock:
            sighting = Sighting(Game.from_state(state, self._now()), dict(names or {}))
            if not (self._last and sighting.repeats(self._last)):
                self._note(sighting)
            self._write_unless_locked(wait_s)

    def rename(self, names: Names) -> None:
        """Gives the current game these names, even if it is over."""
        with self._lock:
            if self._last and self._last.seen:
                self._note(replace(self._last, names=dict(names), renames=True))
                self._write_unless_locked(SHORT_WAIT_S)

    def fixed_names(self) -> dict[int, str] | None:
        """By seat, the names of a current game that has ended and so takes no others."""
        game = self._game
        if not game or not game.names_fixed:
            return None
        return {seat: game.name(seat) for seat in game.seats}

    def series(self) -> dict[int, list[int]]:
        """By seat, the count at each step of the current game; empty if it has no such counts."""
        game = self._game
        if not game or game.measure == "seconds":
            return {}
        return {seat: [step.points[i] for step in game.steps] for i, seat in enumerate(game.seats)}

    def close(self) -> None:
        """Gives a lock a few more seconds to lift. If need be, it is called as Python exits."""
        with self._lock:
            if self._locked_since_s:
                self._write(WAIT_S)
            if self._locked_since_s:
                _log.warning("The latest play is not recorded: %s stayed locked.", self._store.path)
                self._locked_since_s = None

    def _note(self, sighting: Sighting) -> None:
        self._last = sighting
        self._backlog.append(sighting)
        # Until the file can be asked, the chart and the names go on from what is known here.
        game, seen = self._game, sighting.seen
        if seen:
            if not (game and game.game_id == seen.game_id and game.same_table(seen)):
                game = seen
            seen = game.brought_up_to(seen).with_names(sighting.names_for(game))
        self._game = seen

    def _write_unless_locked(self, wait_s: float) -> None:
        if not self._locked_since_s:
            self._write(wait_s)
            if self._locked_since_s:
                atexit.register(self.close)
                threading.Thread(target=self._wait_out_lock, daemon=True).start()

    def _wait_out_lock(self) -> None:
        while True:
            time.sleep(_RETRY_EVERY_S)
            with self._lock:
                if self._locked_since_s:
                    self._write(SHORT_WAIT_S)
                if not self._locked_since_s:
                    atexit.unregister(self.close)
                    return

    def _write(self, wait_s: float) -> None:
        by_id, by_counts = self._followers
        # Free play alone is no reason to make a file, or to upgrade one.
        if not self._backlog or not (
            by_id.game or by_counts.game or any(each.seen for each in self._backlog)
        ):
            return
        by_id, by_counts = copy(by_id), copy(by_counts)
        began_s = time.monotonic()
        try:
            with self._store.writing(wait_s) as file:
                for sighting in self._backlog:
                    by_id.follow(file, sighting)
                    by_counts.follow(file, sighting)
        except Locked as error:
            self._locked_since_s = self._locked_since_s or began_s
            if time.monotonic() - self._locked_since_s >= _WARN_AFTER_S:
                self._report(f"{error} The games will be recorded then.")
            return
        except SpinglassError as error:
            self._locked_since_s = None
            self._report(str(error))
            return
        self._backlog.clear()
        self._followers, self._game = (by_id, by_counts), by_id.game or by_counts.game
        self._locked_since_s = self.trouble = None

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            _log.warning("Games are not being recorded. %s", trouble)
        self.trouble = trouble
