"""The sand timer. It holds durations, never a time of day, so no wrap or power cut confuses it."""

IDLE, RUNNING, PAUSED, DONE = "idle", "running", "paused", "done"
UNDER_WAY = (RUNNING, PAUSED)  # made once, since a tuple of names allocates where it is written
SHORTEST_MS, LONGEST_MS = 1000, 3_600_000
WARNING_MS = 10_000
TICKING_MS = 5000
LONGEST_SHOWN_MS = 14_400_000  # of a mode's timer; more would overflow the views' small integers


class Sand:
    def __init__(self, length_ms: int) -> None:
        self.fill(IDLE, length_ms)

    def fill(self, state: str, length_ms: int) -> None:
        self.state = state
        self.length_ms = self.left_ms = length_ms

    def press(self, length_ms: int) -> None:
        if self.state == RUNNING:
            self.state = PAUSED
        elif self.state == PAUSED:
            self.state = RUNNING
        else:
            self.fill(RUNNING, length_ms)

    def advance(self, elapsed_ms: int) -> bool:
        """Returns whether it has just run out."""
        if self.state != RUNNING:
            return False
        self.left_ms -= elapsed_ms
        if self.left_ms > 0:
            return False
        self.state, self.left_ms = DONE, 0
        return True

    def rewind(self, duration_ms: int) -> None:
        """Only running sand, and never so far that it overflows or runs out."""
        if self.state == RUNNING:
            self.left_ms = max(1, min(self.length_ms, self.left_ms + duration_ms))

    def report(self) -> "dict[str, str | int]":
        return {"state": self.state, "left_ms": self.left_ms}

    def left_s(self) -> int:
        """Rounded up, as a countdown is read."""
        return (self.left_ms + 999) // 1000
