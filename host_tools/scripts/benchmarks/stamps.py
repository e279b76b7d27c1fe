"""A mode for chip.py, which tells the host the microsecond of each press, with the sand running."""

from firmware.play.rules import changed, prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import Action, Options, Outcome, Prompt, State

TITLE = "Stamps"
MAX_PLAYERS = 0
PRESS_TIMES = True


def start(seats: "list[int]") -> "State":
    return {"sand": 0}


def step(state: "State", action: "Action", options: "Options") -> "Outcome":
    kind, seat = action
    stamp = {"button": f"{kind}{seat or ''}", "us": state["press_us"]}
    sand = [] if state["sand"] else [("sand", "start")]
    return changed(state, sand=1), [("announce", "stamp", stamp)] + sand


def describe(state: "State") -> "Prompt":
    return prompt("Stamps", "")
