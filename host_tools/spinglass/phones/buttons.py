"""Which buttons a seat's phone has just now. The device still decides what a press does.

SPIN and TIMER lie in the middle of a real table, where manners say whose they are. A phone is
offered them by the same manners. A hold is a button of its own, since the protocol cannot keep a
button down.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from spinglass import device_code
from spinglass.client import Message

BUTTONS = ("yes", "no", "spin", "timer")


@dataclass
class Offer:
    presses: list[str] = field(default_factory=list)
    holds: dict[str, str] = field(default_factory=dict)  # with the words on each
    rare_holds: dict[str, str] = field(default_factory=dict)  # kept out of the way, under More
    number: bool = False  # whether a number may be typed, to add to the seat's score
    has_move: bool | None = None  # None unless one seat's YES and NO differ from the others'

    def without(self, buttons: set[str]) -> "Offer":
        presses = [button for button in self.presses if button not in buttons]
        holds = {button: words for button, words in self.holds.items() if button not in buttons}
        return replace(self, presses=presses, holds=holds)


def is_built_in(mode: str) -> bool:
    return any(each["name"] == mode for each in device_code.modes())


def under_way(state: Message) -> bool:
    return "game_id" in state and state["phase"] not in ("join", "over")


def offer(state: Message, seat: int) -> Offer:
    mode, playing = state["mode"], under_way(state)
    if playing and seat not in state["seats"]:
        # Whoever asks the questions sits out, and says who was right.
        presses = [b for b in ("spin", "timer") if mode == "quiz" and _is_hinted(state, b)]
        return Offer(presses, {"yes": "Join this game"})
    shared = [button for button in ("spin", "timer") if _may_press(state, seat, button)]
    found = Offer(["yes", "no", *shared], number=playing and mode == "score")
    if playing and is_built_in(mode) and (mover := _mover(state)):
        found.has_move = mover == seat
    if not is_built_in(mode):  # the protocol does not say whether an owner's game hears holds
        holdable = found.presses if playing or "game_id" not in state else []
        for button in (button for button in holdable if button != "spin"):
            holds = found.holds if _is_hinted(state, "hold", button) else found.rare_holds
            holds[button] = f"Hold {button.upper()}"
    elif mode == "clocks":
        found.holds = {"yes": "Take the turn"} if playing and seat != state["turn"] else {}
    elif "timer" in shared and state["timer"]["state"] in ("running", "paused"):
        found.holds = {"timer": "Reset the sand"}
    return found


def _may_press(state: Message, seat: int, button: str) -> bool:
    mode = state["mode"]
    if "game_id" not in state:  # it has no players, so it has no turns
        return True
    if not under_way(state):
        return _is_hinted(state, button)
    if not is_built_in(mode):
        return _mover(state) in (None, seat)
    if _is_free(mode, button):
        return True
    if mode == "contact" and state["phase"] == "place":  # SPIN now begins the next player's turn
        following = device_code.load("play.rules").next_seat(state["seats"], state["turn"])
        return _is_hinted(state, button) and seat == following
    return mode != "quiz" and _is_hinted(state, button) and _mover(state) in (None, seat)


def _is_free(mode: str, button: str) -> bool:
    """Whether any player may press it at any time. Anyone may pause the clocks."""
    declared: Any = device_code.load(f"play.{mode}")
    if button == "spin":
        return bool(getattr(declared, "FREE_WHEEL", False))
    return mode == "clocks" or getattr(declared, "FREE_TIMER", False)


def _is_hinted(state: Message, *words: str) -> bool:
    """Whether one hint's button has all these words in it."""
    labels = [label.lower().split() for label, _ in state["prompt"]["hints"]]
    return any(set(words) <= set(label) for label in labels)


def _mover(state: Message) -> int | None:
    """The one seat whose move it is. The last to vote, or to be ready, is only being waited for."""
    acting = state["prompt"]["acting"]
    waited_for = state["voted"] or (state["mode"] == "phrases" and state["ready"])
    return acting[0] if state["turn"] and len(acting) == 1 and not waited_for else None
