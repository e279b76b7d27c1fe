"""One recorded game, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple, Self

from spinglass.device_code import title_of

Names = Mapping[int, str] | Mapping[str, str]


class Step(NamedTuple):
    points: tuple[int, ...]  # in the order of the seats
    pile: int


@dataclass(frozen=True)
class Game:
    mode: str
    seats: tuple[int, ...]
    measure: Literal["tiles", "points"]  # the fewest tiles are best, and the most points
    steps: tuple[Step, ...]  # never empty; the last is how the game stands
    unsettled: tuple[int, ...]  # points of the card being read
    winners: tuple[int, ...]  # empty unless the game was finished
    started: datetime
    changed: datetime
    names: dict[int, str] = field(default_factory=dict)
    id: int | None = None  # of its row in the file
    # The rest is from the device, unless that was too old to send it.
    game_id: str | None = None
    step: int = 0
    given_title: str = ""

    @classmethod
    def from_state(cls, state: Mapping[str, Any], now: datetime) -> Self | None:
        """A game of one step; None if the state shows no game under way."""
        if state.get("phase") in (None, "join") or not state["seats"]:
            return None
        seats = tuple(state["seats"])

        def by_seat(key: str) -> tuple[int, ...]:
            counts = state.get(key)  # an owner's game may report anything under this name
            found = (counts.get(str(seat)) if isinstance(counts, dict) else 0 for seat in seats)
            return tuple(count if isinstance(count, int) else 0 for count in found)

        # A game that was written before these keys existed may use them for something else.
        game_id, step, title = map(state.get, ("game_id", "step", "title"))
        numbered = isinstance(game_id, str)
        has_tiles = "hands" in state
        return cls(
            mode=state["mode"],
            seats=seats,
            measure="tiles" if has_tiles else "points",
            steps=(Step(by_seat("hands" if has_tiles else "scores"), state.get("pile", 0)),),
            unsettled=by_seat("card_points"),
            winners=tuple(state["winners"]),
            started=now,
            changed=now,
            game_id=game_id if numbered else None,
            step=step if numbered and isinstance(step, int) else 0,
            given_title=title if isinstance(title, str) else "",
        )

    @property
    def title(self) -> str:
        return self.given_title or title_of(self.mode)

    @property
    def last(self) -> Step:
        return self.steps[-1]

    @property
    def points(self) -> dict[int, int]:
        return dict(zip(self.seats, self.last.points, strict=True))

    def same_table(self, other: "Game") -> bool:
        return (self.mode, self.seats) == (other.mode, other.seats)

    def stands_as(self, other: "Game") -> bool:
        return self.same_table(other) and (self.last, self.winners) == (other.last, other.winners)

    def brought_up_to(self, seen: "Game") -> "Game":
        """`seen` is this game as it stands now. Steps that were taken back go."""
        steps = self.steps
        if seen.last in steps:
            steps = steps[: steps.index(seen.last)]
        elif self.winners:
            steps = steps[:-1]
        changed = self.changed if self.stands_as(seen) else seen.changed
        game = replace(seen, started=self.started, names=self.names, id=self.id)
        return replace(game, steps=steps + seen.steps, changed=changed)

    def reseated(self, seen: "Game") -> "Game":
        """With the seats of `seen`. A newcomer is taken to have had their first count all along."""

        def step_for(step: Step) -> Step:
            points = seen.points | dict(zip(self.seats, step.points, strict=True))
            return Step(tuple(points[seat] for seat in seen.seats), step.pile)

        names = {seat: name for seat, name in self.names.items() if seat in seen.seats}
        steps = tuple(map(step_for, self.steps))
        return replace(self, seats=seen.seats, steps=steps, unsettled=seen.unsettled, names=names)

    def with_names(self, names: Names) -> "Game":
        given = {int(seat): name.strip() for seat, name in names.items()}
        given = {
            s: name for s, name in given.items() if s in self.seats and name not in ("", unnamed(s))
        }
        # Names typed once a game is over are for the next one, unless the seat had none.
        return replace(self, names=given | self.names if self.winners else self.names | given)

    def name(self, seat: int) -> str:
        return self.names.get(seat) or unnamed(seat)

    def places(self) -> dict[int, int]:
        """Each seat's place, best first. The device names the winners; equals share a place."""
        sign = 1 if self.measure == "tiles" else -1
        rank = {seat: (seat not in self.winners, sign * n) for seat, n in self.points.items()}
        order = sorted(self.seats, key=rank.__getitem__)
        return {seat: 1 + sum(other < rank[seat] for other in rank.values()) for seat in order}


def unnamed(seat: int) -> str:
    return f"Seat {seat}"
