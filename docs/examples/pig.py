"""Pig: roll as often as you dare. A 1 loses what you have not banked."""

from firmware.errors import Refused
from firmware.play.rules import added, by_name, changed, next_seat, prompt, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import Action, Options, Outcome, Prompt, State

TITLE = "Pig"
MAX_PLAYERS = 8
STARTER = "youngest"
PHASES = ("roll",)
POINTS = "scores"
LOW_WINS = False
FREE_TIMER = True
HELP = ("SPIN adds a roll to your pot, but a 1 empties it. YES banks the pot. 30 wins.",)
GOAL = 30


def start(seats: "list[int]") -> "State":
    return {"phase": "roll", "scores": [0] * 8, "pot": 0}


def step(state: "State", action: "Action", options: "Options") -> "Outcome":
    kind, value = action
    turn = state["turn"]
    if kind == "spin":
        effects = [("spin", "die"), ("did", say("{seat}'s roll", seat=turn))]
        return changed(state, phase="rolling"), effects
    if kind == "landed" and value == "1":
        return _next_turn(state), []
    if kind == "landed":
        return changed(state, phase="roll", pot=state["pot"] + int(value)), []
    if action == ("yes", turn) and state["pot"]:
        state = changed(state, scores=added(state["scores"], [turn], state["pot"]))
        if state["scores"][turn - 1] >= GOAL:
            return changed(state, phase="over", pot=0, winners=[turn]), []
        return _next_turn(state), [("sound", "point")]
    raise Refused(say("It is {seat}'s roll", seat=turn))


def _next_turn(state: "State") -> "State":
    return changed(state, phase="roll", pot=0, turn=next_seat(state["seats"], state["turn"]))


def describe(state: "State") -> "Prompt":
    turn, pot = state["turn"], state["pot"]
    hints = [("SPIN", "roll"), ("YES", "bank the pot")] if pot else [("SPIN", "roll")]
    headline, text = say("{Seat}", seat=turn), say("Pot: {pot}", pot=pot)
    return prompt(headline, text, *hints, corner=say("Goal {goal}", goal=GOAL), acting=[turn])


def report(state: "State") -> "State":
    return {"scores": by_name(state["seats"], state["scores"]), "pot": state["pot"], "target": GOAL}
