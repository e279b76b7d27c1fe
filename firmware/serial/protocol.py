"""The commands of docs/protocol.md."""

import gc

from firmware import __version__
from firmware.drivers import chip
from firmware.engine import buttons
from firmware.errors import BadArgument, Refused, whole_number
from firmware.play import games
from firmware.play.rules import SEATS
from firmware.serial import lines
from firmware.store import settings
from firmware.store.saves import timing_matters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import State
    from firmware.system.deck_commands import DeckCommands
    from firmware.system.device import Device

VERSION = 1
_ANY = 100
# Each command's fewest and most arguments, and how they are written.
_COMMANDS = {
    "hello": (0, 0, ""),
    "help": (0, 0, ""),
    "state": (0, 0, ""),
    "stats": (0, 1, " [brief]"),
    "watch": (1, 1, " on|off"),
    "tap": (1, 1, " BUTTON"),
    "hold": (1, 1, " BUTTON"),
    "new": (1, _ANY, " MODE [SEAT...]"),
    "get": (0, 1, " [KEY]"),
    "set": (2, _ANY, " KEY VALUE"),
    "check": (2, _ANY, " KEY VALUE"),
    "allowed": (0, 1, " [KEY]"),
    "adjust": (2, 2, " SEAT DELTA"),
    "selftest": (0, 2, " [start|stop|show N|choose N]"),
    "deck": (1, 3, " list|begin NAME SIZE|data BASE64|end CRC32|cancel|remove NAME"),
}


class UnknownCommand(Refused):
    code = "unknown_command"


def _button(word: str) -> int:
    if word.lower() not in buttons.NAMES:
        raise BadArgument("the button must be spin, timer, undo, yes1 to yes8 or no1 to no8")
    return buttons.NAMES.index(word.lower())


def _keys(key: "str | None") -> "list[str]":
    return list(settings.TABLE) if key is None else [settings.known(key)]


class Protocol:
    """The command `tap` is the method `_tap`, and so on. Each returns its reply's fields."""

    def __init__(self, device: "Device") -> None:
        self._device = device
        self._decks: DeckCommands | None = None

    def answer(self, line: bytes) -> "State":
        request_id, rest = lines.split_id(line)
        try:
            reply = self._run(lines.words_of(line, rest)) or {}
            reply["ok"] = True
        except Refused as refusal:
            reply = {"ok": False, "error": refusal.code, "message": str(refusal)}
        if request_id is not None:
            reply["id"] = request_id
        return reply

    def _run(self, words: "list[str]") -> "State | None":
        name = words[0].lower() if words else ""
        if name not in _COMMANDS:
            raise UnknownCommand("no such command; there are " + ", ".join(sorted(_COMMANDS)))
        fewest, most, usage = _COMMANDS[name]
        if not fewest <= len(words) - 1 <= most:
            raise BadArgument("usage: " + name + usage)
        reply: State | None = getattr(self, "_" + name)(*words[1:])
        return reply

    def _hello(self) -> "State":
        return {
            "name": "spinglass",
            "protocol": VERSION,
            "version": __version__,
            "screen": self._device.outputs.oled.present,
            "board": chip.NAME,
            "micropython": chip.MICROPYTHON,
            "safe_mode": self._device.safe_mode,
        }

    def _help(self) -> "State":
        names = sorted(_COMMANDS)
        return {"commands": names, "usage": [name + _COMMANDS[name][2] for name in names]}

    def _state(self) -> "State":
        return {"state": self._device.table.report()}

    def _stats(self, brief: str = "") -> "State":
        device = self._device
        if brief:
            if brief.lower() != "brief":
                raise BadArgument("usage: stats [brief]")
            return {"uptime_ms": device.uptime_ms(), "dropped_events": device.link.dropped}
        with device.stall:
            if not timing_matters(device.table):
                gc.collect()
            free_bytes, last_crash = gc.mem_free(), device.health.last_crash()
        return {
            "free_bytes": free_bytes,
            "late_frames": device.outputs.late_frames,
            "dropped_events": device.link.dropped,
            "reset_cause": device.health.reset_cause,
            "last_crash": last_crash,
            "stuck": [buttons.NAMES[button] for button in device.buttons.stuck()],
            "storage": device.saves.trouble,
            "led_driver": device.outputs.leds.output.name,
            "uptime_ms": device.uptime_ms(),
        }

    def _watch(self, switch: str) -> None:
        if switch.lower() not in ("on", "off"):
            raise BadArgument("usage: watch on|off")
        self._device.link.watching = switch.lower() == "on"

    def _tap(self, button: str) -> None:
        self._device.press_for_host(_button(button), hold=False)

    def _hold(self, button: str) -> None:
        self._device.press_for_host(_button(button), hold=True)

    def _new(self, mode: str, *words: str) -> None:
        mode = mode.lower()
        if mode != "free" and mode not in games.NAMES:
            raise BadArgument("the mode must be one of free, " + ", ".join(games.NAMES))
        seats = [whole_number(word, 1, SEATS, "a seat") for word in words]
        if seats and mode == "free":
            raise BadArgument("free play takes no seats")
        self._device.preload("play." + mode)
        most = games.load(mode).MAX_PLAYERS if seats else 0
        if seats and not (2 <= len(seats) <= most and len(set(seats)) == len(seats)):
            raise BadArgument(f"{mode} takes 2 to {most} different seats, or none")
        self._device.new_game(mode, seats)

    def _get(self, key: "str | None" = None) -> "State":
        return {"settings": {key: self._device.options[key] for key in _keys(key)}}

    def _allowed(self, key: "str | None" = None) -> "State":
        return {"allowed": {key: settings.allowed(key) for key in _keys(key)}}

    def _check(self, key: str, *words: str) -> "State":
        key = settings.known(key)
        return {"settings": {key: self._device.check_option(key, " ".join(words))}}

    def _set(self, key: str, *words: str) -> "State":
        self._device.set_option(settings.known(key), " ".join(words))
        return self._get(key)

    def _adjust(self, seat: str, delta: str) -> None:
        self._device.adjust(
            whole_number(seat, 1, SEATS, "the seat"),
            whole_number(delta, -999, 999, "the correction"),
        )

    def _make_ready(self, module: str) -> None:
        """For commands that hold the loop, to load or to use flash."""
        if timing_matters(self._device.table):
            raise Refused("wait for the wheel or the buzzer")
        self._device.preload(module)

    def _selftest(self, *words: str) -> "State":
        self._make_ready("system.selftest")
        from firmware.system import selftest

        return {"selftest": selftest.command(self._device, [word.lower() for word in words])}

    def _deck(self, *words: str) -> "State":
        self._make_ready("system.deck_commands")
        from firmware.system.deck_commands import DeckCommands

        self._decks = self._decks or DeckCommands(self._device)
        return self._decks.run(list(words))
