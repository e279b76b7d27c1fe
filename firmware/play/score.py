"""A score pad for any game. Each seat counts its own score up and down."""

from firmware import const
from firmware.errors import Refused
from firmware.play import teams
from firmware.play.rules import (
    ALL_SEATS,
    SEAT_NAMES,
    added,
    by_name,
    changed,
    prompt,
    say,
    setting,
    without,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.play.rules import Action, Effect, Options, Outcome, Prompt, State, Words

TITLE = "Score pad"
MIN_PLAYERS, MAX_PLAYERS = 1, 8
PHASES = BETWEEN_TURNS = ("play",)
POINTS = "scores"
POINTS_RANGE = (-9999, 9999)
FREE_WHEEL = FREE_TIMER = HOLDS = READS_OPTIONS = KEEPS_SETTINGS = True
HEARS = ("adjust", "finish", "undo", "undone")
TIMERS = SEAT_NAMES[1:] + ("end",)  # a seat's runs to its next five, or until its change is a step
SETTINGS = {
    "score.step": setting("A press adds", 1, range(1, 1001), (1, 2, 5, 10, 25, 50, 100)),
    "score.target": setting(
        "Play to", 0, range(10_000), ((0, "No target"), 10, 21, 50, 100, 121, 200, 400, 500, 1000)
    ),
    "score.wins": setting(
        "Winner", "high", ("high", "low"), (("high", "Highest"), ("low", "Lowest"))
    ),
    "table.teams": setting("Teams"),
}
HELP = (
    "Your YES adds to your score, and your NO takes off. Hold either to count in fives.",
    "SPIN and TIMER work as in free play. UNDO takes back the whole of the last change.",
    "At the target, the game ends once no score has changed for 15 s. Or choose Finish here.",
)
_SETTLE_MS = const(2000)
_REPEAT_MS = const(500)
_REPEATS = const(28)  # from the hold at 1 s until 15 s, so that a jammed button stops
_LAST_CALL_MS = const(15_000)


def start(seats: "list[int]", options: "Options") -> "State":
    return {
        "phase": "play",
        "teams": teams.chosen(options),
        "scores": [0] * 8,
        "pending": [0] * 8,  # of those, what each seat has entered that is not yet a step
        "counting": [],  # the seats that are entering a change, the latest last
        "last": 0,  # who counted last
        "fives": [0] * 8,  # how many more a held button may add; below 0 for NO
    }


def step(state: "State", action: "Action", options: "Options") -> "Outcome":
    kind, value = action
    if kind == "finish" or (action == ("timeout", "end") and _at_target(state, options)):
        return teams.ended(state, options["score.wins"] == "low"), [("did", "the end")]
    new, effects = _enter(state, kind, value, options["score.step"])
    if not _at_target(new, options):
        return new, effects + [("stop_timer", "end", 0)]
    if not _at_target(state, options):
        effects.append(("announce", "target", {"target": options["score.target"]}))
        effects.append(("sound", "begin"))
    if new["scores"] != state["scores"] or kind == "undone" or state["timers"]["end"] <= 0:
        effects.append(("start_timer", "end", _LAST_CALL_MS))
    return new, effects


def _at_target(state: "State", options: "Options") -> bool:
    return bool(0 < options["score.target"] <= teams.highest(state))


def _enter(state: "State", kind: str, value: "Any", size: int) -> "Outcome":
    seat = value
    if kind in ("yes", "no"):
        return _count(state, seat, size if kind == "yes" else -size, 0)
    if kind in ("hold_yes", "hold_no"):  # its press has counted one already
        sign = 1 if kind == "hold_yes" else -1
        return _count(state, seat, 4 * sign * size, sign * _REPEATS)
    if kind == "release" and state["fives"][seat - 1]:
        return _wait(state, seat, 0)
    if kind == "timeout":
        return _tick(state, 0 if value == "end" else int(value), size)
    if kind == "interrupted":
        return changed(state, fives=[0] * 8), []
    if kind == "adjust":
        return teams.scored(state, *value), []
    if kind == "joined":
        return teams.joined(state, seat), []
    if kind == "left":
        return _settled(state, seat)
    if kind == "undo" and state["counting"]:
        seat = state["counting"][-1]
        change = state["pending"][seat - 1]
        state, effects = _settled(teams.scored(state, seat, -change), seat)
        notice = say("Took back {seat}'s {change}", seat=seat, change=f"{change:+d}")
        return state, effects + [("sound", "undo"), ("notice", notice)]
    if kind == "undone":
        return _undone(state, value)
    raise Refused("YES adds, and NO takes off")


def _count(state: "State", seat: int, points: int, fives: int) -> "Outcome":
    lowest, highest = POINTS_RANGE
    score = state["scores"][seat - 1]
    points = max(lowest, min(highest, score + points)) - score
    if not points:
        raise Refused(say("A score stops at {count}", count=score))
    state = changed(
        teams.scored(state, seat, points),
        pending=added(state["pending"], [seat], points),
        counting=without(state["counting"], seat) + [seat],
        last=seat,
    )
    state, effects = _wait(state, seat, fives * (lowest < score + points < highest))
    return state, effects + [("no_step",), ("sound", "point" if points > 0 else "undo")]


def _wait(state: "State", seat: int, fives: int) -> "Outcome":
    state = changed(state, fives=added(state["fives"], [seat], fives - state["fives"][seat - 1]))
    return state, [("start_timer", SEAT_NAMES[seat], _REPEAT_MS if fives else _SETTLE_MS)]


def _tick(state: "State", seat: int, size: int) -> "Outcome":
    if not seat:  # 1.1.0 let the target be raised meanwhile, and may have saved that
        return state, []
    fives, change = state["fives"][seat - 1], state["pending"][seat - 1]
    sign = 1 if fives > 0 else -1
    if fives and state["scores"][seat - 1] * sign < POINTS_RANGE[1]:
        return _count(state, seat, 5 * sign * size, fives - sign)
    state, effects = _settled(state, seat)
    did = ("did", say("{seat}'s {change}", seat=seat, change=f"{change:+d}"))
    return state, effects + [did] * bool(change)


def _settled(state: "State", seat: int) -> "Outcome":
    state = changed(
        _wait(state, seat, 0)[0],
        pending=added(state["pending"], [seat], -state["pending"][seat - 1]),
        counting=without(state["counting"], seat),
    )
    return state, [("stop_timer", SEAT_NAMES[seat], 0)]


def _undone(state: "State", later: "State") -> "Outcome":
    """Changes that were being entered at that step are steps of their own, and already undone.

    Only those that the game's end cut short are still being entered.
    """
    effects: list[Effect] = []
    for seat in ALL_SEATS:
        state = teams.scored(state, seat, later["pending"][seat - 1] - state["pending"][seat - 1])
        name = SEAT_NAMES[seat]
        counting = seat in later["counting"]
        effects.append(("start_timer", name, _SETTLE_MS) if counting else ("stop_timer", name, 0))
    state = changed(state, pending=later["pending"], counting=later["counting"], fives=[0] * 8)
    return state, effects


def describe(state: "State", options: "Options") -> "Prompt":
    target, size, counting = options["score.target"], options["score.step"], state["counting"]
    corner = say("To {points}", points=target) if target else ""
    if counting:
        seat = counting[-1]
        return prompt(
            say("{Seat}", seat=seat),
            say("Total {points}", points=state["scores"][seat - 1]),
            corner=corner,
            figure=f"{state['pending'][seat - 1]:+d}",
            acting=sorted(counting),
        )
    hints: list[tuple[Words, Words]] = [("YES", f"+{size}"), ("NO", f"-{size}")]
    hints += [("Hold either", "fives"), ("Hold UNDO", "finish, menu")]
    # The matrices have the total that changed last, which a build with no screen depends on.
    total = state["scores"][state["last"] - 1] if state["last"] in state["seats"] else ""
    if _at_target(state, options):
        text = "Ends 15 s after a change."
        return prompt("Last call", text, *hints[:3], corner=corner, result=total)
    return prompt("Scores", "", *hints, corner=corner, result=total)


def describe_over(state: "State", usual: "Prompt", options: "Options") -> "Prompt":
    sign = 1 if options["score.wins"] == "low" else -1
    points = sorted(usual["points"], key=lambda entry: (sign * entry[1], entry[0]))
    return changed(teams.standings(state, usual), points=points)


def report(state: "State", options: "Options") -> "State":
    counting = state["counting"] if state["phase"] == "play" else []
    return teams.report(state, options["score.target"]) | {
        "pending": by_name(counting, state["pending"]),
        "low_wins": options["score.wins"] == "low",
    }
