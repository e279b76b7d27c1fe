"""The steps that UNDO can take back, for any game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import State

DEPTH = 32


class Step:
    """Most steps neither spin nor start the sand, and so carry no field for it."""

    face: "int | None" = None  # what the wheel drew
    started_sand = False

    def __init__(self, state: "State", spin: "str | None", name: str) -> None:
        self.state = state  # as it was before the step
        self.spin = spin
        self.name = name


class History:
    """Only the newest step holds a whole state; each older one, how it differs from the next."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._taken_back_faces: list[int] = []

    def push(self, step: Step) -> None:
        if self.steps:
            if len(self.steps) > 1 and self.steps[-1].name == self.steps[-2].name:
                self.steps[-1].name = self.steps[-2].name  # a run of like steps shares one string
            older = self.steps[-1].state
            self.steps[-1].state = {k: older[k] for k in older if older[k] != step.state[k]}
        self.steps.append(step)
        if len(self.steps) > DEPTH:
            self.steps.pop(0)

    def pop(self) -> Step:
        step = self.steps.pop()
        if self.steps:
            self.steps[-1].state = step.state | self.steps[-1].state
        if step.face is not None:
            self._taken_back_faces.append(step.face)
        return step

    def face_owed(self) -> "int | None":
        """A spin that was taken back lands the same way again, so undo is no way to cheat."""
        return self._taken_back_faces.pop() if self._taken_back_faces else None
