"""What touches every seat takes two phones: one proposes it, and another agrees."""

from dataclasses import dataclass
from typing import Any

from spinglass.client import Message

LAPSES_S = 30


@dataclass(frozen=True)
class Proposal:
    number: int  # so that a late tap cannot agree to the proposal after this one
    seat: int
    line: str  # for the device
    words: str  # they follow "asks to"
    state: Message  # as it was when this was proposed

    def stands(self, state: Message) -> bool:
        """After another step, UNDO would take back something else."""
        keys = ("mode", "game_id", "step") if self.line == "tap undo" else ("mode", "game_id")
        return all(state.get(key) == self.state.get(key) for key in keys)

    def for_a_page(self) -> dict[str, Any]:
        return {"number": self.number, "seat": self.seat, "words": self.words}
