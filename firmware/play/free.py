"""Free play: the three instruments, with no set-up, no turns and nothing to undo."""

from firmware import const
from firmware.errors import Refused
from firmware.play import vote
from firmware.play.rules import ALL_SEATS, changed, present, prompt, say, setting, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import Action, Effect, Options, Outcome, Prompt, State

TITLE = "Free play"
MAX_PLAYERS = 0
UNDO = False
FREE_TIMER = True
READS_OPTIONS = True
SETTINGS = {
    "spinner.faces": setting("Wheel in free play"),
    "table.seats": setting("Who is here"),
    "spinner.repeat": setting("Faces may repeat"),
    "vote.seconds": setting("Seconds to vote"),
    "vote.reveal": setting("A vote shows"),
}
HELP = (
    "SPIN spins the wheel. Choose its faces under Spinner in this menu.",
    "TIMER starts, pauses and resumes the sand. Hold it down to reset.",
    "Any YES or NO opens a secret vote. It closes on SPIN, or once all who are here have voted.",
)
_AFTER_VOTE_MS = const(2000)


def start(seats: "list[int]", options: "Options") -> "State":
    return {"yes": [], "no": [], "tally": None, "anonymous": False}


def _anonymous(state: "State", options: "Options") -> bool:
    """A ballot stays so, even if the setting is changed before it closes."""
    return bool(state["anonymous"] or options["vote.reveal"] == "count")


def step(state: "State", action: "Action", options: "Options") -> "Outcome":
    kind, seat = action
    if kind in ("yes", "no"):
        state = changed(vote.cast(state, kind, seat), anonymous=_anonymous(state, options))
        if not without(present(options), *vote.voted(state)):
            return _close(state, options)
        return state, [("countdown", 1000 * options["vote.seconds"]), ("sound", "vote")]
    if kind == "countdown" or (kind == "spin" and len(vote.voted(state)) > 1):
        return _close(state, options)
    if kind == "spin":  # a lone vote was a stray tap
        return changed(vote.cleared(state), anonymous=False), [
            ("countdown", 0),
            ("spin", options["spinner.faces"]),
        ]
    raise Refused("Not now")


def _close(state: "State", options: "Options") -> "Outcome":
    tally, closed = vote.tally(state), changed(vote.cleared(state), anonymous=False)
    effects: list[Effect] = [("countdown", 0), ("ignore_seats", _AFTER_VOTE_MS, 0)]
    if _anonymous(state, options):
        if len(vote.voted(state)) == 1:
            return closed, effects + [("notice", "One vote alone is no secret, so it is dropped")]
        tally = vote.totals_only(tally)
    return changed(closed, tally=tally), effects + [("tally", tally)]


def describe(state: "State", options: "Options") -> "Prompt":
    voted, anonymous = vote.voted(state), _anonymous(state, options)
    if not voted:
        return prompt(
            "Spinglass",
            "",
            ("SPIN", "spin the wheel"),
            ("TIMER", "start the sand"),
            ("YES or NO", "open a vote"),
            ("Hold UNDO", "games, menu"),
            secret=ALL_SEATS,
            anonymous=anonymous,
            instruments=True,
        )
    seats, seconds = present(options), options["vote.seconds"]
    return prompt(
        say("{count} voted", count=len(voted)),
        say("Ends {seconds} s after a press.", seconds=seconds) if seconds else "No time limit.",
        ("YES or NO", "anonymous vote" if anonymous else "vote in secret"),
        ("SPIN", "count now" if len(voted) > 1 else "drop it and spin"),
        acting=without(seats, *voted),
        marked=voted,
        points=[(seat, None) for seat in ALL_SEATS if seat in seats + voted],
        countdown=True,
        secret=ALL_SEATS,
        anonymous=anonymous,
        instruments=True,
    )


def report(state: "State", options: "Options") -> "State":
    return {"tally": state["tally"]}
