"""Reads a line as one of the commands of docs/protocol.md, and makes a reply of the outcome."""

from firmware import const
from firmware.engine.buttons import NAMES
from firmware.errors import BadArgument, Refused, whole_number
from firmware.play.rules import SEATS
from firmware.serial import lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.play.rules import State

VERSION = 1
_ANY = const(100)
_LARGEST_CORRECTION = const(999_999)  # the mode in play has the real range
_LARGEST_STEP = const(999_999_999)
_FILE_USAGE = const(" list|begin NAME SIZE|data BASE64|end CRC32|cancel|remove NAME")
_FILE_VERBS = {"list": 0, "begin": 2, "data": 1, "end": 1, "cancel": 0, "remove": 1}


class UnknownCommand(Refused):
    code = "unknown_command"


# Each of these turns a command's words into its values.


def _words(*words: str) -> "Any":
    return words


def _lower_case(*words: str) -> "Any":
    return [word.lower() for word in words]


def _seats(*words: str) -> "Any":
    return [whole_number(word, 1, SEATS, "a seat") for word in words]


def _button(word: str) -> "Any":
    if word.lower() not in NAMES:
        raise BadArgument("the button must be spin, timer, undo, yes1 to yes8 or no1 to no8")
    return [NAMES.index(word.lower())]


def _mode_and_seats(mode: str, *words: str) -> "Any":
    return mode.lower(), _seats(*words)


def _key_and_text(key: str, *words: str) -> "Any":
    return key, " ".join(words)


def _seat_and_word(seat: str, word: str) -> "Any":
    return _seats(seat)[0], word.lower()


def _correction(seat: str, delta: str) -> "Any":
    most = _LARGEST_CORRECTION
    return whole_number(seat, 1, SEATS, "the seat"), whole_number(delta, -most, most, "the amount")


def _step_and_facts(step: str, *words: str) -> "Any":
    facts = [(_seats(words[at - 1])[0], words[at]) for at in range(1, len(words), 2)]
    if len(words) % 2 or "".join(words).strip("0123456789"):
        raise BadArgument("each seat must be followed by digits")
    return whole_number(step, 0, _LARGEST_STEP, "the step"), facts


def _coming_or_going(verb: str, seat: str) -> "Any":
    if verb.lower() not in ("add", "remove"):
        raise BadArgument("usage: seat add|remove SEAT")
    return "joined" if verb.lower() == "add" else "left", _seats(seat)[0]


def _one_of(usage: str, *choices: str) -> "Callable[..., Any]":
    def read(*words: str) -> "Any":
        if words and words[0].lower() not in choices:
            raise BadArgument("usage: " + usage)
        return _lower_case(*words)

    return read


def _file_command(verb: str, *words: str) -> "Any":
    if _FILE_VERBS.get(verb.lower()) != len(words):
        raise BadArgument("usage: deck|wheel|game" + _FILE_USAGE)
    return verb.lower(), words


# Each command's fewest and most arguments, how they are written, and what reads them.
_COMMANDS: "dict[str, tuple[int, int, str, Callable[..., Any]]]" = {
    "hello": (0, 0, "", _words),
    "help": (0, 0, "", _words),
    "modes": (0, 0, "", _words),
    "state": (0, 1, " [SEAT]", _seats),
    "stats": (0, 1, " [brief]", _one_of("stats [brief]", "brief")),
    "watch": (1, 1, " on|public|off", _one_of("watch on|public|off", "on", "public", "off")),
    "tap": (1, 1, " BUTTON", _button),
    "press": (1, 1, " BUTTON", _button),
    "hold": (1, 1, " BUTTON", _button),
    "new": (1, _ANY, " MODE [SEAT...]", _mode_and_seats),
    "setup": (1, 1, " MODE", _lower_case),
    "seat": (2, 2, " add|remove SEAT", _coming_or_going),
    "get": (0, 1, " [KEY]", _words),
    "set": (2, _ANY, " KEY VALUE", _key_and_text),
    "check": (2, _ANY, " KEY VALUE", _key_and_text),
    "allowed": (0, 1, " [KEY]", _words),
    "adjust": (2, 2, " SEAT DELTA", _correction),
    "answers": (3, 17, " STEP SEAT DIGITS [SEAT DIGITS...]", _step_and_facts),
    "finish": (0, 0, "", _words),
    "show": (0, _ANY, " [TEXT]", _words),
    "light": (2, 2, " SEAT COLOUR", _seat_and_word),
    "beep": (1, 1, " TUNE", _lower_case),
    "selftest": (0, 2, " [start|screen|stop|show N|choose N]", _lower_case),
    "deck": (1, 3, _FILE_USAGE, _file_command),
    "wheel": (1, 3, _FILE_USAGE, _file_command),
    "game": (1, 3, _FILE_USAGE, _file_command),
}


def answer(line: bytes, carry_out: "Callable[[str, Any], State | None]") -> "State":
    """`carry_out(name, values)` does the command, and returns the reply's fields if it has any."""
    request_id, rest = lines.split_id(line)
    try:
        name, values = _read(lines.words_of(line, rest))
        reply = _help() if name == "help" else carry_out(name, values) or {}
        reply["ok"] = True
    except Refused as refusal:
        message = refusal.args[0] if refusal.args else ""
        if not isinstance(message, str):  # MicroPython's `str` would copy one, and some are long
            message = str(message)
        reply = {"ok": False, "error": refusal.code, "message": message}
    if request_id is not None:
        reply["id"] = request_id
    return reply


def _read(words: "list[str]") -> "tuple[str, Any]":
    name = words[0].lower() if words else ""
    if name not in _COMMANDS:
        raise UnknownCommand("no such command; there are " + ", ".join(sorted(_COMMANDS)))
    fewest, most, usage, read = _COMMANDS[name]
    if not fewest <= len(words) - 1 <= most:
        raise BadArgument("usage: " + name + usage)
    return name, read(*words[1:])


def _help() -> "State":
    names = sorted(_COMMANDS)
    return {"commands": names, "usage": [name + _COMMANDS[name][2] for name in names]}
