"""The toolkit that modes import. docs/new-game.md explains actions, effects and prompts."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypeAlias

    State = dict[str, Any]
    Action = tuple[str, Any]
    Effect = tuple[Any, ...]
    Outcome = tuple[State, list[Effect]]
    Prompt = dict[str, Any]
    Options = dict[str, Any]
    Words: TypeAlias = "str | Text"
    Hints = list[tuple[Words, Words]]

SEATS = 8
ALL_SEATS = list(range(1, SEATS + 1))
SEAT_NAMES = ("", "1", "2", "3", "4", "5", "6", "7", "8")  # making a string takes 0.2 ms
COLOURS = ("white", "red", "green", "blue", "gold", "pink", "teal", "orange", "violet")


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


def present(options: "Options") -> "list[int]":
    """The seats at which somebody is sitting, by the setting `table.seats`."""
    seats = options["table.seats"]
    return ALL_SEATS if seats == "all" else [int(seat) for seat in seats.split(",")]


def by_name(seats: "list[int]", by_seat: "list[int]") -> "dict[str, int]":
    """As the protocol has it: {"1": 10, "3": 10}."""
    return {SEAT_NAMES[seat]: by_seat[seat - 1] for seat in seats}


def listed(seats: "Sequence[int]") -> str:
    return ", ".join([str(seat) for seat in seats])


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


class Text:
    """Words, with the template and the values that they were made from. `say` makes one."""

    def __init__(self, words: str, template: str, values: "State") -> None:
        self.words = words
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.words


def say(template: str, **values: "Any") -> Text:
    """`say("{Seat} has {count}", seat=3, count=2)` reads "Seat 3 has 2"; a page puts in the name.

    A value called `seat` is a seat, and one called `seats` a list of them. Either name may end in
    a digit, and may start with a capital in the template.
    """
    used: State = {}
    fields: State = {}
    for name, value in values.items():
        kind = name.rstrip("0123456789")
        if name[1:] + "}" not in template:
            continue
        if kind == "seat" or kind == "seats":
            seats = [int(seat) for seat in (value if kind == "seats" else [value])]
            used[name] = seats if kind == "seats" else seats[0]
            fields[name] = kind + " " + listed(seats)
            fields["S" + name[1:]] = "S" + fields[name][1:]
        else:
            fields[name] = used[name] = value if type(value) is int else str(value)
    return Text(template.format(**fields), template, used)


def setting(
    question: str,
    default: "int | str | None" = None,
    allowed: "Sequence[int | str]" = (),
    offered: "Sequence[int | str | tuple[int | str, str]]" = (),
    suggested: "int | str | None" = None,
) -> "State":
    """An entry of a mode's SETTINGS. With no default, it refers to one of the device's own.

    `allowed` is a range or some choices. The menu lists `offered`: values, alone or with words.
    `suggested` is what a game's set-up offers until someone has chosen, if not the default.
    """
    declared: State = {"question": question, "default": default, "offered": offered}
    if suggested is not None:
        declared["suggested"] = suggested
    if isinstance(allowed, range) and allowed.step == 1:
        declared["range"] = [allowed[0], allowed[-1]]
    else:
        declared["choices"] = list(allowed)
    return declared


def prompt(
    headline: "Words", text: "Words", *hints: "tuple[Words, Words]", **more: "Any"
) -> "Prompt":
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
        "countdown": False,  # whether to show the effect `countdown` running out
        "figure": "",  # a number or a short word, to be shown large
        "result": "",  # a number for the matrices, if that is not the figure
        "timer": (),  # (name, ms while it is stopped, full ms or 0) for the clock and the sand
        "racing": False,  # whether the order of presses matters so much that saves must wait
        "colours": (),  # (seat, one of COLOURS or six hex digits)
        "secret": (),  # seats of which nobody may be told whether they press YES or NO
        "anonymous": False,  # whether even a program that watches is kept from those secrets
        "instruments": False,  # whether the wheel's, the sand's and a vote's results stay up
    }
    described.update(more)
    return described
