"""What every game shares: joining, the end, the rematch and corrections. A game does the rest."""

from firmware.errors import BadArgument, Refused
from firmware.play.rules import (
    ALL_SEATS,
    added,
    changed,
    clockwise,
    listed,
    next_seat,
    prompt,
    without,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.play.games import Game
    from firmware.play.rules import Action, Options, Outcome, Prompt, State

MAX_POINTS = 999


def _shaped_like(value: "Any", model: "Any") -> bool:
    """A list that starts with something in it keeps its length and its kinds."""
    if type(value) is not type(model):
        return False
    if isinstance(model, list) and model:
        return len(value) == len(model) and all(map(_shaped_like, value, model))
    return True


class Referee:
    """A game's `step`, `describe` and `report`, with `join` and `over` put around them."""

    def __init__(self, game: "Game") -> None:
        self.game = game

    def begin(self, seats: "list[int]") -> "State":
        """`seats` has the starter first."""
        starter = seats[0] if seats else 0
        seats = sorted(seats)
        shared = {"seats": seats, "turn": starter, "starter": starter, "winners": [], "queue": []}
        return changed(self.game.start(seats), **shared)

    def join(self, queue: "list[int]") -> "State":
        """`queue` is the seats taken, the earliest first."""
        return changed(self.begin(queue), phase="join", queue=queue)

    def step(self, state: "State", action: "Action", options: "Options") -> "Outcome":
        kind, value = action
        phase = state["phase"]
        if kind == "adjust":
            return self._adjust(state, *value)
        if kind in ("timer", "hold_timer") and self.game.FREE_TIMER:
            return state, [("sand", "press" if kind == "timer" else "reset")]
        if phase == "join":
            return self._join(state["queue"], kind, value)
        if kind in ("yes", "no") and value not in state["seats"]:
            raise Refused(f"Seat {value} is not in this game")
        if phase != "over":
            outcome: Outcome = self.game.step(state, action, options)
            return outcome
        if kind != "spin":
            raise Refused("SPIN plays again")
        queue = clockwise(state["seats"], next_seat(state["seats"], state["starter"]))
        return self.join(queue), [("sound", "next"), ("did", "the new game")]

    def _join(self, queue: "list[int]", kind: str, seat: int) -> "Outcome":
        if kind == "spin" and len(queue) >= 2:
            return self.begin(queue), [("sound", "begin"), ("did", "the start")]
        if kind == "no" and seat in queue:
            return self.join(without(queue, seat)), [("did", f"seat {seat}'s leaving")]
        if kind == "yes" and seat not in queue:
            if len(queue) == self.game.MAX_PLAYERS:
                raise Refused(f"Full: {len(queue)} players at most")
            effects = [("sound", "point"), ("did", f"seat {seat}'s joining")]
            return self.join(queue + [seat]), effects
        if seat in queue:
            raise Refused("You are in. NO leaves")
        raise Refused("It takes two. YES joins" if kind == "spin" else "Press your YES to join")

    def _adjust(self, state: "State", seat: int, delta: int) -> "Outcome":
        if state["phase"] in ("join", "over"):
            raise Refused("adjust works only between a game's start and its end")
        if seat not in state["seats"]:
            raise BadArgument(f"the seat must be one of {listed(state['seats'])}")
        points = added(state[self.game.POINTS], [seat], delta)
        if not 0 <= points[seat - 1] <= MAX_POINTS:
            had = points[seat - 1] - delta
            raise BadArgument(f"seat {seat} has {had}, and must stay within 0 to {MAX_POINTS}")
        effects = [("did", f"seat {seat}'s correction")]
        return changed(state, **{self.game.POINTS: points}), effects

    def describe(self, state: "State") -> "Prompt":
        if state["phase"] == "join":
            return self._describe_join(state)
        by_seat = state[self.game.POINTS]
        points = [(seat, by_seat[seat - 1]) for seat in state["seats"]]
        if state["phase"] != "over":
            return changed(self.game.describe(state), points=points)
        winners = state["winners"]
        sign = 1 if self.game.LOW_WINS else -1
        points.sort(key=lambda entry: (sign * entry[1], entry[0]))  # the sort is not stable
        return prompt(
            f"Seat {winners[0]} wins!" if len(winners) == 1 else "Shared win!",
            "Well done!" if len(winners) == 1 else f"Seats {listed(winners)} are level.",
            ("SPIN", "play again"),
            ("Hold UNDO", "other games"),
            points=points,
            winners=winners,
        )

    def _describe_join(self, state: "State") -> "Prompt":
        seats = state["seats"]
        hints = [("YES", "join"), ("NO", "leave"), ("SPIN", "begin")][: 1 + len(seats)]
        first = (
            f"Seat {state['turn']} starts." if seats else f"The {self.game.STARTER} joins first."
        )
        return prompt(
            "Who is in?",
            f"{self.game.TITLE}, for 2 to {self.game.MAX_PLAYERS}\n{first}",
            *hints,
            marked=seats,
            points=[(seat, None) for seat in ALL_SEATS],
        )

    def report(self, state: "State") -> "State":
        return changed(
            self.game.report(state),
            phase=state["phase"],
            seats=state["seats"],
            turn=state["turn"] or None,
            winners=state["winners"],
        )

    def check(self, state: "Any") -> None:
        """Raises unless `state`, which came from flash, has this game's shape."""
        model = self.begin([1, 2])
        if not isinstance(state, dict) or sorted(state) != sorted(model):
            raise ValueError
        for key, value in state.items():
            if not _shaped_like(value, model[key]) and key != "seats":
                raise ValueError
        seats, phase = state["seats"], state["phase"]
        if seats != [seat for seat in ALL_SEATS if seat in seats]:
            raise ValueError
        if phase != "join" and (
            len(seats) < 2 or without([state["turn"], state["starter"]], *seats)
        ):
            raise ValueError
        if phase not in self.game.PHASES + ("join", "over"):
            raise ValueError
        self.report(state)
        prompt = self.describe(state)
        "".join(prompt["card"])  # raises unless it is all text
        for key in ("acting", "marked", "winners"):
            if not all([type(seat) is int and seat in seats for seat in prompt[key]]):
                raise ValueError
