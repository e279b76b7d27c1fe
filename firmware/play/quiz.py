"""Quiz buzzers. Someone asks; the device says who was first, locks out and keeps the score."""

from firmware import const
from firmware.errors import Refused
from firmware.play import teams
from firmware.play.rules import COLOURS, changed, listed, prompt, say, setting, with_seat, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import Action, Effect, Options, Outcome, Prompt, State, Words

TITLE = "Quiz"
MAX_PLAYERS = 8
PHASES = ("ready", "open", "answer")
BETWEEN_TURNS = ("ready", "open")
POINTS = "scores"
POINTS_RANGE = (-9999, 9999)
PRESS_TIMES = READS_OPTIONS = KEEPS_SETTINGS = True
HEARS = ("adjust", "finish")
TIMERS = ("early",)
SETTINGS = {
    "quiz.seconds": setting("Answer time", 0, range(601), (0, 3, 5, 10, 15, 20, 30, 60)),
    "quiz.start": setting(
        "Buzzers open", "open", ("open", "spin"), (("open", "At once"), ("spin", "On SPIN"))
    ),
    "quiz.target": setting("Play to", 0, range(1000), ((0, "No target"), 3, 5, 10, 15, 20, 25)),
    "table.teams": setting("Teams"),
}
TUNES = {
    "seat1": (1047, 300),
    "seat2": (1175, 120, 0, 60, 1175, 120),
    "seat3": (1319, 70, 0, 45, 1319, 70, 0, 45, 1319, 70),
    "seat4": (1047, 100, 1568, 200),
    "seat5": (2093, 100, 1397, 200),
    "seat6": (1319, 80, 1760, 80, 2349, 140),
    "seat7": (2637, 80, 1976, 80, 1480, 140),
    "seat8": (1568, 60, 2093, 60, 1568, 60, 2093, 120),
}
HELP = (
    "One person asks, and works SPIN and TIMER. The others buzz with either of their buttons.",
    "SPIN: right, for 1 point. TIMER: wrong, and that seat or team is out until the next question.",
    "Buzz after someone else to join the queue. If nobody knows, TIMER goes to the next question.",
    "If the buzzers open on SPIN, a press before that costs you the first half second.",
)
_REST_MS = const(1000)
_PENALTY_MS = const(500)
_SURE_GAP_US = const(
    5000
)  # a second press that is closer than this is stamped late, though in order
_NEW_ANSWERER: "Effect" = ("rest", 500, ("spin", "timer"))


def start(seats: "list[int]", options: "Options") -> "State":
    return changed(_unasked(options), teams=teams.chosen(options), scores=[0] * 8, question=1)


def _unasked(options: "Options") -> "State":
    return {
        "phase": "ready" if options["quiz.start"] == "spin" else "open",
        "order": [],
        "gaps_us": [],
        "first_us": -1,  # when this question's first buzz came
        "locked": [],
        "early": [],  # false starts
    }


def step(state: "State", action: "Action", options: "Options") -> "Outcome":
    kind, value = action
    phase = state["phase"]
    if kind in ("yes", "no"):
        return _false_start(state, value) if phase == "ready" else _buzz(state, value, options)
    if (phase, kind) == ("ready", "spin"):
        effects: list[Effect] = [("sound", "begin"), ("did", "the opening")]
        penalty = [("start_timer", "early", _PENALTY_MS)] * bool(state["early"])
        return changed(state, phase="open"), effects + penalty
    if (phase, kind) == ("open", "timer"):
        return _next_question(state, options, "next", "the question")
    if (phase, kind) == ("answer", "spin"):
        did = say("{seat}'s point", seat=state["order"][0])
        return _next_question(teams.scored(state, state["order"][0], 1), options, "yes", did)
    if (phase, kind) == ("answer", "timer"):
        return _wrong(state, options)
    if kind == "timeout":
        return changed(state, early=[]), [("stop_timer", "early", 0)]
    if kind == "adjust":
        return teams.scored(state, *value), []
    if kind == "joined":
        return teams.joined(state, value), []
    if kind == "left":
        return changed(state, locked=without(state["locked"], value)), []
    if kind == "finish":
        return teams.ended(changed(state, order=[], gaps_us=[], locked=[])), [("did", "the end")]
    raise Refused("SPIN opens the buzzers" if phase == "ready" else "Nobody has buzzed")


def _false_start(state: "State", seat: int) -> "Outcome":
    effects = [("no_step",), ("sound", "object"), ("notice", say("{Seat}: too early!", seat=seat))]
    return changed(state, early=with_seat(state["early"], seat)), effects


def _buzz(state: "State", seat: int, options: "Options") -> "Outcome":
    order, now_us = state["order"], state["press_us"]
    if seat in state["locked"]:
        raise Refused(say("{Seat} is out until the next question", seat=seat))
    if seat in state["early"] and state["timers"]["early"] > 0:
        raise Refused(say("{Seat} was too early", seat=seat))
    if seat in order:
        return state, []  # people hammer a buzzer, and a hint would cover who was first
    first_us = now_us if state["first_us"] < 0 else state["first_us"]
    gap_us = max([now_us - first_us, 0] + state["gaps_us"])  # a power cut sets the clock back
    state = changed(
        state,
        phase="answer",
        order=order + [seat],
        gaps_us=state["gaps_us"] + [gap_us],
        first_us=first_us,
    )
    effects = [("did", say("{seat}'s buzz", seat=seat))]
    # A later buzz has cut the answerer's tune short with its click, so that is played again.
    return state, effects + ([_tune(state)] if order else _give_answer(state, options))


def _tune(state: "State") -> "Effect":
    return "sound", f"seat{state['order'][0]}"


def _give_answer(state: "State", options: "Options") -> "list[Effect]":
    seconds = options["quiz.seconds"]
    return [("sand", "start", 1000 * seconds)] * bool(seconds) + [_NEW_ANSWERER, _tune(state)]


def _stop_sand(options: "Options") -> "list[Effect]":
    return [("sand", "reset")] * bool(options["quiz.seconds"])


def _wrong(state: "State", options: "Options") -> "Outcome":
    seat = state["order"][0]
    did = say("{seat}'s miss", seat=seat)
    locked = sorted(set(state["locked"] + teams.of(state, seat)))
    if locked == state["seats"]:
        return _next_question(state, options, "no", did)
    waiting = [pair for pair in zip(state["order"], state["gaps_us"]) if pair[0] not in locked]
    order, gaps_us = [seat for seat, _ in waiting], [gap_us for _, gap_us in waiting]
    state = changed(state, locked=locked, order=order, gaps_us=gaps_us)
    if order:
        return state, [("did", did)] + _give_answer(state, options)
    effects = _stop_sand(options) + [_NEW_ANSWERER, ("sound", "no"), ("did", did)]
    return changed(state, phase="open"), effects


def _next_question(state: "State", options: "Options", tune: str, did: "Words") -> "Outcome":
    state = changed(state, **_unasked(options))
    effects = _stop_sand(options) + [("sound", tune), ("did", did), ("stop_timer", "early", 0)]
    if 0 < options["quiz.target"] <= teams.highest(state):
        return teams.ended(state), effects
    effects += [("ignore_seats", _REST_MS, 0), ("save",)]
    return changed(state, question=state["question"] + 1), effects


def describe(state: "State", options: "Options") -> "Prompt":
    phase, order, locked = state["phase"], state["order"], state["locked"]
    corner = say("Q {number}", number=state["question"])
    if phase == "ready":
        hint = ("SPIN", "open the buzzers")
        return prompt("Wait", "Listen first", hint, corner=corner, marked=state["early"])
    if phase == "open":
        return prompt(
            "Buzz!",
            say("Out: {seats}" if len(locked) > 1 else "Out: {seat}", seats=locked, seat=locked[0])
            if locked
            else "",
            ("YES or NO", "buzz"),
            ("TIMER", "nobody knows"),
            corner=corner,
            acting=without(state["seats"], *locked),
            racing=True,
        )
    queue = "\nNext: " + listed(order[1:]) if order[1:] else ""
    return prompt(
        say("{Seat}", seat=order[0]),
        (_margin(state) + queue).strip(),
        ("SPIN", "right"),
        ("TIMER", "wrong"),
        corner=corner,
        acting=order[:1],
        marked=sorted(order[1:]),
        colours=[(order[0], COLOURS[order[0]])],
        result=order[0],
    )


def _margin(state: "State") -> str:
    if len(state["order"]) < 2:
        return ""
    gap_us = state["gaps_us"][1] - state["gaps_us"][0]
    if gap_us < _SURE_GAP_US:
        return "First by under 5 ms" if gap_us else "A tie: drawn by lot"
    gap_ms = gap_us // 1000
    return (
        f"First by {gap_ms} ms"
        if gap_ms < 1000
        else f"First by {gap_ms // 1000}.{gap_ms // 100 % 10} s"
    )


def describe_over(state: "State", usual: "Prompt", options: "Options") -> "Prompt":
    return teams.standings(state, usual)


def report(state: "State", options: "Options") -> "State":
    keys = "question", "order", "gaps_us", "locked"
    return teams.report(state, options["quiz.target"]) | {key: state[key] for key in keys}
