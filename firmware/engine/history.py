"""The steps that UNDO can take back, for any mode."""

from firmware import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.play.rules import Options, State, Words

_DEPTH = const(32)


class Step:
    """How things stood before a step."""

    timers: "Any" = ()
    ended_game: "tuple[str, Options] | None" = None  # its id and settings, for a rematch's step
    draws: "tuple[tuple[str, list[int]], ...]" = ()  # the faces of each wheel it spun, and the draw
    started_sand = False
    in_ballot = False  # it was a vote in an anonymous ballot that is still open

    def __init__(self, state: "State", spin: "str | None", name: "Words") -> None:
        self.state = state
        self.spin = spin
        self.name = name


class History:
    """Only the newest step holds a whole state; each older one, how it differs from the next."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._owed: list[tuple[str, list[int]]] = []  # draws taken back, the next one last

    def push(self, step: Step) -> None:
        if self.steps:
            last, newer = self.steps[-1], step.state
            older = last.state
            last.state = {k: older[k] for k in older if k not in newer or older[k] != newer[k]}
        self.steps.append(step)
        if len(self.steps) > _DEPTH:
            self.steps.pop(0)

    def pop(self) -> Step:
        step = self.steps.pop()
        if self.steps:
            self.steps[-1].state = step.state | self.steps[-1].state
        self._owed += reversed(step.draws)
        del self._owed[:-_DEPTH]
        return step

    def seal_ballot(self) -> None:
        """Its votes become one step. Counted again without the last, they would give that away."""
        steps = self.steps
        while len(steps) > 1 and steps[-2].in_ballot:
            self.pop()
        if steps:
            steps[-1].name, steps[-1].in_ballot = "the whole vote", False

    def face_owed(self, faces: str) -> "list[int] | None":
        """A spin that was taken back lands the same way on that wheel, so undo cannot cheat."""
        for at in range(len(self._owed) - 1, -1, -1):
            if self._owed[at][0] == faces:
                return self._owed.pop(at)[1]
        return None
