"""The commands of docs/protocol.md: one table, and what each does."""

from firmware import __version__, const, loose
from firmware.drivers import chip
from firmware.errors import BadArgument, Refused, whole_number
from firmware.menu.choices import Choices
from firmware.play import faces
from firmware.serial.protocol import VERSION, Command, seat_in, usage_of
from firmware.store import decks, modes, wheels
from firmware.system.file_commands import USAGE, FileCommands
from firmware.system.publisher import explain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.engine.mode import ModeFault
    from firmware.play.rules import State
    from firmware.system.chores import Chores
    from firmware.system.device import Device

_ANY = const(100)
_LARGEST_CORRECTION = const(999_999)  # the mode in play has the real range
_LARGEST_STEP = const(999_999_999)


class Commands:
    def __init__(self, device: "Device", chores: "Chores") -> None:
        self._chores = chores
        self._device, self._engine, self._actions = device, device.engine, device.actions
        request, press = device.engine.request, device.controls.from_host
        files = FileCommands(device.engine, device.actions)
        self.table = {
            "hello": Command(self._hello),
            "help": Command(self._help),
            "stats": Command(self._stats, "[brief]", 0, 1),
            "watch": Command(self._watch, "on|public|off", 1, 1),
            "state": Command(self._state, "[SEAT]", 0, 1),
            "tap": Command(press, "BUTTON", 1, 1, named=True),
            "press": Command(press, "BUTTON", 1, 1, named=True),
            "hold": Command(press, "BUTTON", 1, 1, named=True),
            "modes": Command(lambda: {"modes": self._actions.catalogue.modes}),
            "setup": Command(self._setup, "MODE", 1, 1),
            "new": Command(self._new, "MODE [SEAT...]", 1, _ANY),
            "seat": Command(self._seat, "add|remove SEAT", 2, 2),
            "adjust": Command(self._adjust, "SEAT DELTA", 2, 2),
            "answers": Command(self._answers, "STEP SEAT DIGITS [SEAT DIGITS...]", 3, 17),
            "finish": Command(lambda: request("finish")),
            "show": Command(lambda *words: request("show", " ".join(words)), "[TEXT]", 0, _ANY),
            "light": Command(self._light, "SEAT COLOUR", 2, 2),
            "beep": Command(lambda tune: request("beep", tune.lower()), "TUNE", 1, 1),
            "get": Command(self._get, "[KEY]", 0, 1),
            "allowed": Command(self._allowed, "[KEY]", 0, 1),
            "schema": Command(self._schema, "[KEY]", 0, 1),
            "check": Command(self._check, "KEY VALUE", 2, _ANY),
            "set": Command(self._set, "KEY VALUE", 2, _ANY),
            "selftest": Command(self._selftest, "[start|screen|stop|show N|choose N]", 0, 2),
            "deck": Command(files.deck, USAGE, 1, 3),
            "wheel": Command(files.wheel, USAGE, 1, 3),
            "game": Command(files.game, USAGE, 1, 3),
        }

    def blame(self, fault: "ModeFault") -> str:
        self._engine.table.blame(fault)
        where, fields = explain(fault)
        return f"{where}: {fields['cause']}"

    def _one_of(self, command: str, word: str, *choices: str) -> str:
        if word.lower() not in choices:
            raise BadArgument("usage: " + usage_of(self.table, command))
        return word.lower()

    # The device.

    def _help(self) -> "State":
        names = sorted(self.table)
        return {"commands": names, "usage": [usage_of(self.table, name) for name in names]}

    def _hello(self) -> "State":
        return {
            "name": "spinglass",
            "protocol": VERSION,
            "version": __version__,
            "screen": self._device.outputs.oled.present,
            "board": chip.NAME,
            "micropython": chip.MICROPYTHON,
            "safe_mode": self._device.health.safe_mode,
        }

    def _stats(self, word: str = "") -> "State":
        device = self._device
        brief: State = {"uptime_ms": device.uptime.ms(), "dropped_events": device.link.dropped}
        if self._one_of("stats", word, "", "brief"):
            return brief
        secrets = device.link.watching and not device.link.public
        with self._actions.stall:
            return brief | {
                "free_bytes": self._chores.free_bytes(),
                "late_frames": device.outputs.late_frames,
                "reset_cause": device.health.reset_cause,
                "last_crash": device.health.last_crash(),
                "last_fault": device.publisher.last_fault,
                "stuck": [device.controls.name_of(it, secrets) for it in device.buttons.stuck()],
                "storage": device.saves.trouble,
                "loose": loose.files(),
                "led_driver": device.outputs.leds.name,
            }

    def _watch(self, word: str) -> None:
        how, link = self._one_of("watch", word, "on", "public", "off"), self._device.link
        link.watching, link.public = how != "off", how == "public"

    def _selftest(self, verb: str = "", option: str = "") -> "State":
        self._engine.table.require_time_to_spare()
        actions, verb = self._actions, verb.lower()
        test = actions.panel if actions.panel and actions.panel.report() else None
        if verb in ("start", "screen") and not option:
            actions.open_selftest(screen=verb == "screen", rest=verb == "start")
        elif (verb, option) == ("stop", ""):
            if test:
                actions.close_panel()
        elif verb in ("show", "choose") and option:
            if not test:
                raise Refused("selftest start comes first")
            test.go_to(option, choose=verb == "choose")
        elif verb:
            raise BadArgument("selftest takes start, screen, stop, show N or choose N")
        return {"selftest": actions.panel and actions.panel.report()}

    # Play.

    def _state(self, seat: str = "") -> "State":
        reply = {"state": self._engine.report(), "menu": bool(self._actions.panel)}
        if seat:
            reply["private"] = self._engine.game.private_to(seat_in(seat))
        return reply

    def _setup(self, mode: str) -> "State":
        choices = Choices(self._actions.saves, self._engine.options, modes.summary(mode.lower()))
        return {"setup": choices.set_up()}

    def _new(self, mode: str, *seats: str) -> None:
        self._actions.new_game(mode.lower(), list(map(seat_in, seats)))

    def _seat(self, verb: str, seat: str) -> None:
        joins = self._one_of("seat", verb, "add", "remove") == "add"
        self._engine.correct("joined" if joins else "left", seat_in(seat))

    def _adjust(self, seat: str, delta: str) -> None:
        number, most = seat_in(seat, "the seat"), _LARGEST_CORRECTION
        self._engine.correct("adjust", (number, whole_number(delta, -most, most, "the amount")))

    def _answers(self, step: str, *words: str) -> None:
        facts = [(seat_in(words[at - 1]), words[at]) for at in range(1, len(words), 2)]
        if len(words) % 2 or "".join(words).strip("0123456789"):
            raise BadArgument("each seat must be followed by digits")
        game = self._engine.game
        is_this_step = whole_number(step, 0, _LARGEST_STEP, "the step") == game.step
        if not (is_this_step and "answers" in game.mode.hears):
            raise Refused("the game takes no answers, or is at another step")
        self._engine.act(("answers", facts))  # with no name, since it is no step to undo

    def _light(self, seat: str, colour: str) -> None:
        self._engine.request("light", (seat_in(seat), colour.lower()))

    # Settings.

    def _keys(self, key: str) -> "list[str]":
        return [self._actions.catalogue.settings.known(key)] if key else list(self._engine.options)

    def _get(self, key: str = "") -> "State":
        return {"settings": {key: self._engine.options[key] for key in self._keys(key)}}

    def _allowed(self, key: str = "") -> "State":
        settings = self._actions.catalogue.settings
        return {"allowed": {key: settings.allowed(key) for key in self._keys(key)}}

    def _schema(self, key: str = "") -> "State":
        schema, actions = {}, self._actions
        names = [mode["name"] for mode in actions.catalogue.modes]
        for each in self._keys(key):
            entry = schema[each] = actions.catalogue.settings.schema(each)
            if each == "cards":
                entry["choices"] = ["box"] + decks.all_names()
            if "choices" in entry:
                owner = each.partition(".")[0]
                summary = modes.summary(owner) if owner in names else None
                choices = Choices(actions.saves, self._engine.options, summary)
                entry["labels"] = [choices.words(each, value) for value in entry["choices"]]
        return {"schema": schema}

    def _check(self, key: str, *words: str) -> "State":
        (key,) = self._keys(key)
        value = self._actions.catalogue.settings.parse(key, " ".join(words))
        if key == "cards" and value != "box":
            decks.path_of(value)  # which refuses one that is not there
        if key == "spinner.faces" and faces.is_name(value) and value not in wheels.names():
            named = ". The wheels are " + ", ".join(wheels.names()) if wheels.names() else ""
            raise BadArgument("the faces must be " + faces.ALLOWED + named)
        return {"settings": {key: value}}

    def _set(self, key: str, *words: str) -> "State":
        reply = self._check(key, *words)
        self._actions.set_options(reply["settings"])
        return reply
