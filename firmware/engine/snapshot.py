"""A table as plain data for saving, and back. docs/formats.md has the format."""

from firmware.engine.referee import Referee
from firmware.engine.sand import DONE, IDLE, PAUSED, RUNNING
from firmware.play import games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.engine.table import Table
    from firmware.play.rules import State

MAX_SAND_MS = 3_600_000


def take(table: "Table") -> "State":
    sand = table.sand
    snapshot: State = {
        "mode": table.mode,
        "sand": [PAUSED if sand.state == RUNNING else sand.state, sand.left_ms, sand.length_ms],
    }
    if table.mode != "free":
        # A spin that is still turning counts as not yet made.
        turning = table.wheel.left_ms and table.history.steps
        snapshot["state"] = table.history.steps[-1].state if turning else table.state
        snapshot["spin"] = table.spin
    return snapshot


def restore(table: "Table", snapshot: "Any") -> None:
    """Raises, and leaves the table as it was, unless all of `snapshot` makes sense."""
    mode = snapshot["mode"]
    sand_state, left_ms, length_ms = snapshot["sand"]
    if sand_state not in (IDLE, PAUSED, DONE) or (type(left_ms), type(length_ms)) != (int, int):
        raise ValueError
    if not (0 <= left_ms <= length_ms <= MAX_SAND_MS and length_ms):
        raise ValueError
    if mode != "free":
        state, spin = snapshot["state"], snapshot["spin"]
        if mode not in games.NAMES or not (spin is None or isinstance(spin, str)):
            raise ValueError
        referee = Referee(games.load(mode))
        referee.check(state)
        table.load(mode, referee, state)
        table.spin = spin
    if sand_state != IDLE:
        table.sand.fill(sand_state, length_ms)
        table.sand.left_ms = left_ms
