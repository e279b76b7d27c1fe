"""What games are made of. docs/new-game.md explains actions, effects and prompts."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    State = dict[str, Any]
    Action = tuple[str, Any]
    Outcome = tuple[State, list[tuple[Any, ...]]]
    Prompt = dict[str, Any]
    Options = dict[str, Any]

SEATS = 8
ALL_SEATS = list(range(1, SEATS + 1))
SEAT_NAMES = ("", "1", "2", "3", "4", "5", "6", "7", "8")  # making a string takes 0.2 ms


def changed(state: "State", **changes: "Any") -> "State":
    """States are never altered, so the undo history shares whatever a step left alone."""
    new = state.copy()
    new.update(changes)
    return new


def added(by_seat: "list[int]", seats: "Sequence[int]", amount: int) -> "list[int]":
    """A copy of a list that has one number for each of seats 1 to 8, with some raised."""
    new = by_seat[:]
    for seat in seats:
        new[seat - 1] += amount
    return new


def with_seat(seats: "list[int]", seat: int) -> "list[int]":
    return seats if seat in seats else sorted(seats + [seat])


def without(seats: "Sequence[int]", *leaving: int) -> "list[int]":
    return [seat for seat in seats if seat not in leaving]


def clockwise(seats: "list[int]", first: int) -> "list[int]":
    start = seats.index(first)
    return seats[start:] + seats[:start]


def next_seat(seats: "list[int]", seat: int) -> int:
    return seats[(seats.index(seat) + 1) % len(seats)]


def by_name(seats: "list[int]", by_seat: "list[int]") -> "dict[str, int]":
    """As the protocol has it: {"1": 10, "3": 10}."""
    return {SEAT_NAMES[seat]: by_seat[seat - 1] for seat in seats}


def listed(seats: "Sequence[int]") -> str:
    return ", ".join([str(seat) for seat in seats])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def prompt(headline: str, text: str, *hints: "tuple[str, str]", **more: "Any") -> "Prompt":
    described = {
        "headline": headline,
        "text": text,
        "hints": hints,  # (button, what it does)
        "corner": "",  # a few letters beside the headline
        "acting": (),  # seats that must act
        "marked": (),  # seats that have voted, objected, matched...
        "points": (),  # (seat, number), in the order to show them
        "winners": (),
        "card": (),  # lines of a dealt card
        "focus": 0,  # which of those is being read, from 1
        "clock": False,  # whether the sand is the main thing to show
    }
    described.update(more)
    return described
