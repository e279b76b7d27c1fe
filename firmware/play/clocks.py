"""Game clocks. One timer runs for whoever has the turn; the state has the time that is over.

That is kept in microseconds, from press to press, so that no rounding adds up over the turns.
"""

from firmware.errors import Refused
from firmware.play.rules import (
    SEAT_NAMES,
    added,
    changed,
    clockwise,
    prompt,
    say,
    setting,
    with_seat,
    without,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import Action, Effect, Options, Outcome, Prompt, State

TITLE = "Clocks"
MAX_PLAYERS = 8
STARTER = "starter"
PHASES = ("paused", "running")
BETWEEN_TURNS = ("paused",)
FREE_WHEEL = HOLDS = PRESS_TIMES = READS_OPTIONS = KEEPS_SETTINGS = True
HEARS = ("finish", "undone")
TIMERS = ("clock",)
STATE_VERSION = 2
SETTINGS = {
    "clocks.kind": setting(
        "Clock",
        "bank",
        ("bank", "turn", "up"),
        (("bank", "Whole game"), ("turn", "Each turn"), ("up", "Counts up")),
    ),
    "clocks.seconds": setting(
        "Time each", 600, range(5, 14_401), (15, 30, 60, 120, 180, 300, 600, 900, 1800, 3600)
    ),
    "clocks.increment": setting(
        "Turn bonus", 0, range(3601), ((0, "None"), 1, 2, 3, 5, 10, 15, 30, 60)
    ),
}
HELP = (
    "TIMER starts and pauses the clocks. On your turn, YES hands the turn on clockwise.",
    "With three or more, NO hands it on and passes: you are skipped until everyone has passed.",
    "While you wait, hold your YES to take the turn. UNDO gives a turn back.",
    "At zero the buzzer sounds and your flag falls. The clock runs on. Finish shows the times.",
)


def start(seats: "list[int]", options: "Options") -> "State":
    kind = options["clocks.kind"]
    return {
        "phase": "paused",
        "kind": kind,
        "full_ms": 0 if kind == "up" else 1000 * options["clocks.seconds"],
        "bonus_ms": 1000 * options["clocks.increment"] if kind == "bank" else 0,
        "used_us": [0] * 8,
        "turns": [0] * 8,  # that have ended in time, and so earned the bonus
        "longest_ms": [0] * 8,
        "turn_us": 0,  # of this turn
        "timed": 0,  # the seat that the timer was last set for
        "from_us": 0,  # what the timer read when it was last set, to the microsecond
        "passed": [],
        "flagged": [],  # whose bank has run out
    }


def migrate(state: "State", version: int) -> "State":
    out = [seat for seat in state["seats"] if _left_ms(state, seat) <= 0]
    return changed(state, flagged=out * (state["kind"] == "bank"))


def _reading_us(state: "State") -> int:
    """The timer counts whole milliseconds, and the press's own time has the rest."""
    return int(1000 * state["timers"]["clock"] - state.get("press_us", 0) % 1000)


def _charged(state: "State", spent_us: int) -> "State":
    used_us = added(state["used_us"], [state["turn"]], spent_us)
    return changed(state, used_us=used_us, turn_us=state["turn_us"] + spent_us)


def _with_flag(state: "State", left_ms: int) -> "State":
    """Both ways, since a press that was made in time may be heard just after the buzzer."""
    flagged, turn = state["flagged"], state["turn"]
    fallen = state["kind"] == "bank" and left_ms <= 0
    return changed(state, flagged=with_seat(flagged, turn) if fallen else without(flagged, turn))


def _up_to_now(state: "State") -> "State":
    if state["phase"] != "running":
        return state
    state = _charged(state, max(0, state["from_us"] - _reading_us(state)))
    return _with_flag(state, state["timers"]["clock"])


def _left_ms(state: "State", seat: int) -> int:
    """Below zero for a clock that has run over, or that counts up."""
    if state["kind"] == "turn":
        return int(state["full_ms"] - state["turn_us"] // 1000 * (seat == state["turn"]))
    allowed_ms = state["full_ms"] + state["bonus_ms"] * state["turns"][seat - 1]
    return int(allowed_ms - state["used_us"][seat - 1] // 1000)


def _with_timer_set(state: "State", *effects: "Effect") -> "Outcome":
    left_ms = _left_ms(state, state["turn"])
    how = "start_timer" if state["phase"] == "running" else "stop_timer"
    from_us = 1000 * left_ms - state["press_us"] % 1000
    return changed(state, from_us=from_us, timed=state["turn"]), [(how, "clock", left_ms)] + list(
        effects
    )


def step(state: "State", action: "Action", options: "Options") -> "Outcome":
    kind, value = action
    turn, running = state["turn"], state["phase"] == "running"
    if kind == "undone":
        return _undone(state, value)
    if kind == "timeout":
        return _with_flag(state, 0), []
    state = _up_to_now(state)
    if kind == "timer" or (kind == "interrupted" and running):
        phase = "paused" if running else "running"
        return _with_timer_set(changed(state, phase=phase), ("no_step",), ("sound", phase))
    if kind == "hold_yes" and value != turn:
        state = changed(state, passed=without(state["passed"], value))
        return _hand_to(state, value, ("did", say("{seat}'s taking the turn", seat=value)))
    if kind in ("yes", "no") and value == turn:
        passes = kind == "no" and _may_pass(state)
        passed = with_seat(state["passed"], turn) if passes else state["passed"]
        passed = passed if _may_pass(state) and without(state["seats"], *passed) else []
        following = without(clockwise(state["seats"], turn)[1:] + [turn], *passed)[0]
        did = say("{seat}'s pass" if passes else "{seat}'s handing on", seat=turn)
        return _hand_to(changed(state, passed=passed), following, ("did", did))
    if kind == "finish":
        return changed(_turn_ended(state), phase="over"), [("sound", "win"), ("did", "the end")]
    if kind in ("joined", "left"):
        turn_us = state["turn_us"] if state["timed"] == turn else 0  # a leaver's turn passes on
        passed = without(state["passed"], value) * _may_pass(state)
        return _with_timer_set(changed(state, turn_us=turn_us, passed=passed))
    raise Refused(say("It is {seat}'s turn. Hold YES to take it", seat=turn))


def _may_pass(state: "State") -> bool:
    """Of two players, a pass would leave the other's clock running for good."""
    return len(state["seats"]) > 2


def _turn_ended(state: "State") -> "State":
    turn, longest_ms = state["turn"], state["longest_ms"][:]
    longest_ms[turn - 1] = max(longest_ms[turn - 1], state["turn_us"] // 1000)
    return changed(state, longest_ms=longest_ms, turn_us=0)


def _hand_to(state: "State", seat: int, did: "Effect") -> "Outcome":
    played = state["phase"] == "running" or state["turn_us"] > 0
    in_time = state["turn"] not in state["flagged"]
    turns = added(state["turns"], [state["turn"]], int(played and in_time))
    # The last player left hands on to themselves, which is no reason to count a stutter.
    rest = ("rest", 500 * (seat == state["turn"]), ("yes", "no"))
    state = changed(_turn_ended(state), turn=seat, turns=turns)
    # Just after a press is when the next is least likely to have to wait for the flash.
    return _with_timer_set(state, did, rest, ("sound", "vote"), ("save",))


def _undone(state: "State", later: "State") -> "Outcome":
    """The turn was never handed on, so all the time that has run since then was part of it."""
    spent_us = sum(_up_to_now(later)["used_us"]) - sum(state["used_us"])
    phase = "running" if later["phase"] == "running" else "paused"
    state = changed(_charged(state, spent_us), phase=phase)
    return _with_timer_set(_with_flag(state, _left_ms(state, state["turn"])))


def _clock(time_ms: int) -> str:
    seconds = abs(time_ms) // 1000
    return "-" * (time_ms <= -1000) + f"{seconds // 60}:{seconds % 60:02d}"


def _shown(state: "State", seat: int) -> str:
    left_ms = _left_ms(state, seat)
    if seat in state["flagged"]:
        return "-" + _clock(min(0, left_ms)).lstrip("-")
    return _clock(-left_ms if state["kind"] == "up" else left_ms + 999 * (left_ms > 0))


def _flagged(state: "State") -> "list[int]":
    """Without any who have left."""
    return [seat for seat in state["flagged"] if seat in state["seats"]]


def describe(state: "State", options: "Options") -> "Prompt":
    turn, running, flagged = state["turn"], state["phase"] == "running", _flagged(state)
    times = [
        (seat, "now" if running and seat == turn else _shown(state, seat))
        for seat in state["seats"]
    ]
    hints = [("YES", "done"), ("NO", "pass")] if _may_pass(state) else [("YES or NO", "done")]
    return prompt(
        say("{Seat}", seat=turn),
        "",
        *(hints if running else [("TIMER", "start the clock")]),
        corner="Paused" if not running else "Flag fell" * (turn in flagged),
        clock=True,
        timer=("clock", _left_ms(state, turn), state["full_ms"]),
        points=times,
        acting=[turn],
        marked=state["passed"],
        colours=[(seat, "red") for seat in without(flagged, turn)] + [(turn, "white")],
    )


def describe_over(state: "State", usual: "Prompt", options: "Options") -> "Prompt":
    few = len(state["seats"]) <= 4
    rows = []
    for seat in state["seats"]:
        used, longest = state["used_us"][seat - 1] // 1000, _clock(state["longest_ms"][seat - 1])
        more = "flag fell" if seat in state["flagged"] else "longest " + longest
        short = "flag" if seat in state["flagged"] else longest
        rows.append(
            f"Seat {seat}: {_clock(used)}, {more}" if few else f"{seat}: {_clock(used)} {short}"
        )
    lines = rows if few else [", ".join(rows[at : at + 2]) for at in range(0, len(rows), 2)]
    headline = "Time used" if few else "Total, longest"
    return changed(usual, headline=headline, text="\n".join(lines), hints=usual["hints"][:1])


def report(state: "State", options: "Options") -> "State":
    state = _up_to_now(state)
    counts_up, longest_ms = state["kind"] == "up", state["longest_ms"]
    clocks, used, longest = {}, {}, {}
    for seat in state["seats"]:
        name = SEAT_NAMES[seat]
        clocks[name] = -_left_ms(state, seat) if counts_up else _left_ms(state, seat)
        used[name], longest[name] = state["used_us"][seat - 1] // 1000, longest_ms[seat - 1]
    return {
        "clocks": clocks,
        "counts_up": counts_up,
        "passed": state["passed"],
        "flagged": _flagged(state),
        "used": used,
        "longest": longest,
    }
