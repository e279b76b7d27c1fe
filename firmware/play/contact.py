"""Contact. The device keeps the counts and runs the disputes; the tiles stay on the table."""

from firmware import const
from firmware.errors import Refused
from firmware.play import vote
from firmware.play.rules import added, by_name, changed, next_seat, prompt, say, setting, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import Action, Hints, Options, Outcome, Prompt, State, Words

TITLE = "Contact"
MAX_PLAYERS = 6
STARTER = "oldest"
PHASES = ("spin", "place", "vote")  # and `spinning`, which is never saved
BETWEEN_TURNS = ("spin",)
POINTS = "hands"
LOW_WINS = True
FREE_TIMER = True
READS_OPTIONS = KEEPS_SETTINGS = True
SETTINGS = {
    "contact.tie": setting(
        "A tied vote in Contact",
        "reject",
        ("reject", "accept"),
        (("reject", "The tile goes"), ("accept", "The tile stays")),
        suggested="accept",
    )
}
HELP = (
    "Be first to lay all your tiles. Spin, draw that many, then lay one beside a related word.",
    "Only the side of a tile that shows counts. Never turn one over.",
    "The first tile played goes beside the starting tile. The second must touch them both.",
    "A tile must connect with every tile it touches. If it touches two or more, lay another.",
    "A wildcard is any word you like: write the word on it as you lay it.",
    "Link 1 of 5: the same kind of thing, like OAK and BIRCH.",
    "Link 2 of 5: things that go together, like BEE and HONEY.",
    "Link 3 of 5: a saying, like SPILL and BEANS.",
    "Link 4 of 5: everyday wording, like BRUSH and TEETH. Small words may come between.",
    "Link 5 of 5: opposites, like EARLY and LATE.",
    "Doubt a link? Press your NO, and the others vote. If the pile runs out, fewest tiles win.",
)
_TILES = const(137 + 25)
_HAND = const(8 + 2)
_DRAW = const(("Draw no tiles", "Draw 1 tile", "Draw {count} tiles"))


def start(seats: "list[int]", options: "Options") -> "State":
    return {
        "phase": "spin",
        "hands": added([0] * 8, seats, _HAND),
        "pile": _TILES - 1 - _HAND * len(seats),
        "drawn": -1,  # in this turn; -1 until the first spin of the game
        "laid": 0,  # tiles laid in this turn
        "open": 0,  # 1 while the tile laid last may still be challenged
        "yes": [],
        "no": [],
    }


def step(state: "State", action: "Action", options: "Options") -> "Outcome":
    kind, value = action
    phase, turn = state["phase"], state["turn"]
    if kind == "joined":
        if state["pile"] <= _HAND:
            raise Refused("Too late to join: the pile is too small")
        return _hand_out(state, value, _HAND, "{Seat} joins: take 10 tiles from the pile")
    if kind == "left":
        held = state["hands"][value - 1]
        return _hand_out(state, value, -held, "{Seat} leaves: put those tiles in the pile")
    if phase == "place":
        return _place(state, kind, value, options)
    if phase == "vote":
        return _vote(state, kind, value, options)
    if (phase, kind) == ("spin", "spin"):
        return _spin(state)
    if (phase, kind) == ("spinning", "landed"):
        drawn = min(0 if value == "smile" else int(value), state["pile"])
        hands = added(state["hands"], [turn], drawn)
        return changed(
            state, phase="place", hands=hands, pile=state["pile"] - drawn, drawn=drawn
        ), []
    raise Refused(say("{Seat}: press SPIN", seat=turn))


def _hand_out(state: "State", seat: int, tiles: int, notice: str) -> "Outcome":
    state = changed(state, hands=added(state["hands"], [seat], tiles), pile=state["pile"] - tiles)
    return state, [("notice", say(notice, seat=seat))]


def _spin(state: "State") -> "Outcome":
    effects = [("spin", "contact"), ("did", say("{seat}'s spin", seat=state["turn"]))]
    return changed(state, phase="spinning"), effects


def _place(state: "State", kind: str, seat: int, options: "Options") -> "Outcome":
    turn = state["turn"]
    if kind == "yes" and seat == turn:
        if not state["hands"][turn - 1]:
            raise Refused("No tiles left: NO to win")
        hands = added(state["hands"], [turn], -1)
        effects = [("sound", "point"), ("did", say("{seat}'s tile", seat=turn))]
        return changed(state, hands=hands, laid=state["laid"] + 1, open=1), effects
    if kind == "no" and seat == turn:
        return _end_turn(state), [("sound", "next"), ("did", say("{seat}'s NO", seat=turn))]
    if kind == "no" and state["open"]:
        state, effects = _vote(changed(state, phase="vote", open=0), kind, seat, options)
        return state, [
            ("sound", "object"),
            ("did", say("{seat}'s challenge", seat=seat)),
        ] + effects[2:]
    if kind == "spin" and state["laid"]:
        state = _end_turn(state)
        return (state, [("did", "the last SPIN")]) if state["winners"] else _spin(state)
    if kind == "spin":
        raise Refused("No tile? Press your NO")
    if kind == "no":
        raise Refused("That tile has had its vote" if state["laid"] else "No tile to challenge yet")
    raise Refused(say("It is {seat}'s turn", seat=turn))


def _vote(state: "State", kind: str, seat: int, options: "Options") -> "Outcome":
    voters = len(state["seats"]) - 1
    if kind in ("yes", "no"):
        if seat == state["turn"]:
            raise Refused("Your tile: the others vote")
        state = vote.cast(state, kind, seat)
        effects = [("sound", "vote"), ("did", say("{seat}'s vote", seat=seat))]
        if len(vote.voted(state)) < voters:
            return state, effects
    elif kind == "spin" and 2 * len(vote.voted(state)) > voters:
        effects = [("did", "the count")]
    else:
        raise Refused("More must vote first")
    tally = vote.tally(state)
    tie = tally["result"] == "tie"
    stays = options["contact.tie"] == "accept" if tie else tally["result"] == "yes"
    state, turn = vote.cleared(state), state["turn"]
    if not stays:
        state = _end_turn(changed(state, hands=added(state["hands"], [turn], 1)))
    elif state["hands"][turn - 1]:
        state = changed(state, phase="place")
    else:
        state = _end_turn(state)
    verdict = "The tile stays" if stays else say("{Seat} takes it back", seat=turn)
    return state, effects + [("tally", tally, verdict)]


def _end_turn(state: "State") -> "State":
    seats, hands = state["seats"], state["hands"]
    state = changed(state, drawn=0, laid=0, open=0)
    fewest = min([hands[seat - 1] for seat in seats])
    if fewest == 0 or state["pile"] == 0:
        winners = [seat for seat in seats if hands[seat - 1] == fewest]
        return changed(state, phase="over", winners=winners)
    return changed(state, phase="spin", turn=next_seat(seats, state["turn"]))


def describe(state: "State", options: "Options") -> "Prompt":
    phase, turn = state["phase"], state["turn"]
    if phase == "vote":
        return _describe_vote(state, options["contact.tie"] == "accept")
    hints: Hints = []
    text: Words
    if phase == "spinning":
        text = "Spinning..."
    elif phase == "spin":
        deal = "Deal 8 words + 2 wildcards each, and 1 tile to the table."
        text, hints = deal if state["drawn"] < 0 else "Your turn", [("SPIN", "how many to draw?")]
    elif not state["hands"][turn - 1]:
        text, hints = "No tiles left!", [("NO", "end the turn and win")]
    elif not state["laid"]:
        text = say(_DRAW[min(state["drawn"], 2)], count=state["drawn"])
        hints = [("YES", "I have laid a tile"), ("NO", "I cannot lay one")]
    else:
        text = ""
        hints = [("YES", "lay another, only if this one touches 2 or more"), ("NO", "done")]
        hints.append(("SPIN", "next player" if state["pile"] else "done"))
    if state["open"]:
        hints.append(("Others' NO", "challenge it"))
    corner = say("Pile {count}", count=state["pile"]) if state["pile"] else "Last turn"
    return prompt(say("{Seat}", seat=turn), text, *hints, corner=corner, acting=[turn])


def _describe_vote(state: "State", tie_stays: bool) -> "Prompt":
    voted = vote.voted(state)
    voters = without(state["seats"], state["turn"])
    # A button is an opinion and promises nothing, since one vote may not be enough.
    hints = [("YES", "it does"), ("NO", "it doesn't")]
    if 2 * len(voted) > len(voters):
        hints = [("YES or NO", "vote"), ("SPIN", "count")]
    tie = "On a tie it stays." if tie_stays else "On a tie it goes back."
    text = "Does {seat}'s tile connect?\n" + tie + "\nChallenger may switch vote."
    return prompt(
        "Vote!",
        say(text, seat=state["turn"]),
        *hints,
        corner=say("{count} of {most}", count=len(voted), most=len(voters)),
        acting=without(voters, *voted),
        marked=voted,
        secret=voters,
    )


def report(state: "State", options: "Options") -> "State":
    return {"hands": by_name(state["seats"], state["hands"]), "pile": state["pile"]}
