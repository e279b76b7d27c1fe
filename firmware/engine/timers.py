"""A mode's named timers. Each counts down, tells the mode when it reaches 0, and runs on below."""

from firmware import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.play.rules import Effect

_STOPPED = const(0)
_RUNNING = const(1)
_OVERRUN = const(2)
_LOWEST_MS = const(-(1 << 29))  # they stop here, so that they stay small integers


class Timers:
    """`rows` has a list for each timer: its name, its milliseconds, and whether it runs."""

    def __init__(self, rows: "Any") -> None:
        self.rows: list[list[Any]] = [list(row) for row in rows]

    @staticmethod
    def named(names: "Any", saved: "Any" = ()) -> "Timers":
        """All stopped at 0, but for those among the `saved` rows. Raises if those are senseless."""
        rows = {name: [name, 0, _STOPPED] for name in names}
        for name, left_ms, running in saved:
            if type(left_ms) is not int or running not in (_STOPPED, _RUNNING, _OVERRUN):
                raise ValueError
            rows[name] = [name, left_ms, running]
        return Timers([rows[name] for name in names])

    def readings(self) -> "dict[str, int]":
        return {name: left_ms for name, left_ms, _ in self.rows}

    def in_use(self) -> "list[list[Any]]":
        """The rows that `named` would not make by itself."""
        return [row for row in self.rows if row[1] or row[2] != _STOPPED]

    def carry_out(self, effect: "Effect") -> None:
        for row in self.rows:
            if row[0] != effect[1]:
                continue
            if len(effect) > 2:
                row[1] = effect[2]
            if effect[0] == "start_timer":
                row[2] = _RUNNING
            elif effect[0] == "stop_timer":
                row[2] = _STOPPED
            elif row[2] == _STOPPED:
                row[2] = _RUNNING if row[1] > 0 else _OVERRUN

    def advance(self, elapsed_ms: int) -> None:
        """Allocates nothing."""
        for row in self.rows:
            if row[2] != _STOPPED and row[1] > _LOWEST_MS:
                row[1] -= elapsed_ms

    def next_timeout(self) -> "tuple[str, int] | None":
        """The name of a timer that has reached 0 and not been told of yet, and how long ago."""
        for row in self.rows:
            if row[2] == _RUNNING and row[1] <= 0:
                row[2] = _OVERRUN
                return row[0], -row[1]
        return None

    def running(self, above_ms: int = _LOWEST_MS) -> bool:
        for row in self.rows:
            if row[2] == _RUNNING or (row[2] == _OVERRUN and row[1] > above_ms):
                return True
        return False
