"""Bullseye: with no clock in sight, press when you think the time is up. The closest scores."""

from firmware.errors import Refused
from firmware.play.rules import added, by_name, changed, prompt, say, setting, with_seat, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import Action, Options, Outcome, Prompt, State

TITLE = "Bullseye"
MAX_PLAYERS = 8
PHASES = ("ready", "counting")
POINTS = "scores"
UNDO = False  # time that has passed cannot be taken back
HELP = ("Count the seconds in your head, then press YES. The closest scores, and 3 points win.",)
SETTINGS = {"bullseye.seconds": setting("Seconds to count", 10, range(3, 21))}
TIMERS = ("target", "patience")
TUNES = {"go": (784, 90, 0, 60, 784, 90, 0, 60, 1568, 240)}
GOAL = 3


def start(seats: "list[int]") -> "State":
    return {
        "phase": "ready",
        "scores": [0] * 8,
        "seconds": 0,
        "pressed": [],
        "late_ms": [0] * 8,  # below 0 for a press that came early
        "closest": [],
    }


def step(state: "State", action: "Action", options: "Options") -> "Outcome":
    kind, seat = action
    if state["phase"] == "ready":
        if kind != "spin":
            raise Refused("SPIN starts the count")
        seconds = options["bullseye.seconds"]
        timers = [
            ("start_timer", "target", 1000 * seconds),
            ("start_timer", "patience", 2000 * seconds),
        ]
        state = changed(state, phase="counting", seconds=seconds, pressed=[], late_ms=[0] * 8)
        return changed(state, closest=[]), timers + [("sound", "go")]
    if kind == "yes" and seat not in state["pressed"]:
        late_ms = added(state["late_ms"], [seat], -state["timers"]["target"])
        state = changed(state, pressed=with_seat(state["pressed"], seat), late_ms=late_ms)
        return _end_round(state) if state["pressed"] == state["seats"] else (state, [])
    if action == ("timeout", "patience"):
        return _end_round(state)
    if kind == "interrupted":  # by the menu or a power cut, so the round does not count
        return _end_round(changed(state, pressed=[]))
    raise Refused("One YES each, when the time is up")


def _end_round(state: "State") -> "Outcome":
    misses = {seat: abs(state["late_ms"][seat - 1]) for seat in state["pressed"]}
    closest = [seat for seat in state["pressed"] if misses[seat] == min(misses.values())]
    scores = added(state["scores"], closest, 1)
    winners = [seat for seat in closest if scores[seat - 1] >= GOAL]
    phase = "over" if winners else "ready"
    state = changed(state, phase=phase, scores=scores, closest=closest, winners=winners)
    return state, [("stop_timer", "target"), ("stop_timer", "patience"), ("sound", "next")]


def describe(state: "State") -> "Prompt":
    if state["phase"] == "counting":
        return prompt(
            "Count to",
            "",
            ("YES", "the time is up"),
            figure=say("{seconds}", seconds=state["seconds"]),
            acting=without(state["seats"], *state["pressed"]),
            marked=state["pressed"],
        )
    if not state["closest"]:
        return prompt("Ready?", "Watches away!", ("SPIN", "start counting"))
    seat = state["closest"][0]
    late_ms = state["late_ms"][seat - 1]
    return prompt(
        say("{Seat}", seat=seat) if len(state["closest"]) == 1 else "A tie",
        "",
        ("SPIN", "next round"),
        figure=say("{ms} ms late" if late_ms > 0 else "{ms} ms early", ms=abs(late_ms)),
        colours=[(seat, "green") for seat in state["closest"]],
    )


def report(state: "State") -> "State":
    # While others are still counting, one player's miss would tell them the time.
    shown = [] if state["phase"] == "counting" else state["pressed"]
    scores = by_name(state["seats"], state["scores"])
    return {"scores": scores, "target": GOAL, "late_ms": by_name(shown, state["late_ms"])}


def private(state: "State", seat: int) -> "State":
    return {"late_ms": state["late_ms"][seat - 1]} if seat in state["pressed"] else {}
