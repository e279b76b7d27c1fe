"""The pace at which a closed vote is shown, shared by the lights, the screen and the sound."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.engine.table import Table

STEP_MS = 130
SUSPENSE_STEPS = 2  # between the last vote and the result
COMPLETE = 100


def progress(table: "Table") -> int:
    """How many votes are on show, in order of seat; COMPLETE once the result is."""
    tally = table.tally
    assert tally
    votes = len(tally["yes"]) + len(tally["no"])
    steps = 1 + table.shown_ms // STEP_MS
    return COMPLETE if steps > votes + SUSPENSE_STEPS else min(steps, votes)
