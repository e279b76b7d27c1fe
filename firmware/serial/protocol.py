"""Reads a line as a command with its words, and makes a reply of the outcome."""

from firmware.engine.buttons import NAMES
from firmware.errors import BadArgument, Refused, whole_number
from firmware.play.rules import SEATS
from firmware.serial import lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.play.rules import State

VERSION = 1


class UnknownCommand(Refused):
    code = "unknown_command"


class Command:
    """`run` is given from `fewest` to `most` words, and returns any fields of the reply."""

    def __init__(
        self, run: "Callable[..., State | None]", usage: str = "", fewest: int = 0, most: int = 0
    ) -> None:
        self.run, self.usage, self.fewest, self.most = run, usage, fewest, most


def answer(line: bytes, carry_out: "Callable[[list[str]], State | None]") -> "State":
    request_id, rest = lines.split_id(line)
    try:
        reply = carry_out(lines.words_of(line, rest)) or {}
        reply["ok"] = True
    except Refused as refusal:
        message = str(refusal.args[0]) if refusal.args else ""
        reply = {"ok": False, "error": refusal.code, "message": message}
    if request_id is not None:
        reply["id"] = request_id
    return reply


def find(commands: "dict[str, Command]", words: "list[str]") -> Command:
    """The one that the first word names, if the others are as many as it takes."""
    name = words[0].lower() if words else ""
    if name not in commands:
        raise UnknownCommand("no such command; there are " + ", ".join(sorted(commands)))
    if not commands[name].fewest <= len(words) - 1 <= commands[name].most:
        raise BadArgument("usage: " + usage_of(commands, name))
    return commands[name]


def usage_of(commands: "dict[str, Command]", name: str) -> str:
    return f"{name} {commands[name].usage}".rstrip()


def seat_in(word: str, what: str = "a seat") -> int:
    return whole_number(word, 1, SEATS, what)


def button_in(word: str) -> int:
    if word.lower() not in NAMES:
        raise BadArgument("the button must be spin, timer, undo, yes1 to yes8 or no1 to no8")
    return NAMES.index(word.lower())
