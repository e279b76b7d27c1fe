"""What the commands for modes, settings, the self-test, decks and wheels do. Loaded on demand."""

from firmware.engine.declared import for_a_host
from firmware.errors import BadArgument, Refused, StorageTrouble
from firmware.play import faces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.engine.table import Table
    from firmware.play.rules import Options, State
    from firmware.store.library import Library
    from firmware.store.settings import Settings
    from firmware.system.actions import Actions
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall


class SetupCommands:
    """The command `get` is the method `get`, and so on. Each returns its reply's fields."""

    def __init__(
        self,
        table: "Table",
        options: "Options",
        actions: "Actions",
        publisher: "Publisher",
        stall: "Stall",
        open_selftest: "Callable[[], None]",
        forget_deck: "Callable[[str], None]",
    ) -> None:
        self._table = table
        self._options = options
        self._actions = actions
        self._setup = actions.setup()
        self._publisher = publisher
        self._stall = stall
        self._open_selftest = open_selftest
        self._forget_deck = forget_deck
        self._library: Library | None = None

    def receiving_a_file(self) -> bool:
        return bool(self._library and self._library.receiving)

    def _summaries(self) -> "list[State]":
        """An open menu has them already, and leaves little room for a second copy."""
        panel = self._actions.panel
        return (panel and panel.modes) or self._setup.modes()

    def modes(self) -> "State":
        summaries = self._summaries()
        return {"modes": [for_a_host(summary) for summary in summaries]}

    def setup(self, name: str) -> "State":
        summaries = self._summaries()
        names = [summary["name"] for summary in summaries]
        if name not in names:
            raise BadArgument("the mode must be one of " + ", ".join(names))
        self._stall.load("engine.declared", "system.choices")
        from firmware.system.choices import Choices

        choices = Choices(summaries, self._setup, self._options)
        return {"setup": choices.set_up(summaries[names.index(name)])}

    # Settings.

    def _settings(self) -> "Settings":
        summaries = self._summaries()
        self._stall.load("engine.declared", "store.settings")
        from firmware.store.settings import Settings

        return Settings(summaries)

    def get(self, key: str = "") -> "State":
        keys = [self._settings().known(key)] if key else self._options
        return {"settings": {key: self._options[key] for key in keys}}

    def allowed(self, key: str = "") -> "State":
        settings = self._settings()
        keys = [settings.known(key)] if key else self._options
        return {"allowed": {key: settings.allowed(key) for key in keys}}

    def check(self, key: str, text: str) -> "State":
        settings = self._settings()
        key = settings.known(key)
        value = settings.parse(key, text)
        if key == "cards" and value != "box" and value not in self._setup.deck_names():
            raise BadArgument("no such deck; there are " + ", ".join(self._setup.deck_names()))
        if key == "spinner.faces" and faces.is_name(value):
            names = self._setup.wheel_names()
            if value not in names:
                wheels = ". The wheels are " + ", ".join(names) if names else ""
                raise BadArgument("the faces must be " + faces.ALLOWED + wheels)
        return {"settings": {key: value}}

    def set(self, key: str, text: str) -> "State":
        reply = self.check(key, text)
        self._setup.set_option(key.lower(), reply["settings"][key.lower()])
        return reply

    # Commands that hold the loop up, to load a module or to use the flash.

    def _require_time_to_spare(self) -> None:
        if self._table.timing_matters():
            raise Refused("wait for the wheel or the buzzer")

    def selftest(self, verb: str = "", option: str = "") -> "State":
        self._require_time_to_spare()
        actions = self._actions
        if (verb, option) == ("start", ""):
            self._open_selftest()
        elif (verb, option) == ("stop", ""):
            if actions.panel and actions.panel.report():
                actions.close_panel()
        elif verb in ("show", "choose") and option:
            if not (actions.panel and actions.panel.report()):
                raise Refused("selftest start comes first")
            actions.panel.go_to(option, choose=verb == "choose")
            self._publisher.publish()
        elif verb:
            raise BadArgument("selftest takes start, stop, show N or choose N")
        return {"selftest": actions.panel and actions.panel.report()}

    def deck(self, verb: str, words: "list[str]") -> "State | None":
        reply = self._library_of("deck", self._forget_deck).carry_out(verb, words)
        self._stop_using(verb, words, "cards", "box")
        return reply

    def wheel(self, verb: str, words: "list[str]") -> "State | None":
        reply = self._library_of("wheel", lambda name: None).carry_out(verb, words)
        self._stop_using(verb, words, "spinner.faces", faces.DEFAULT)
        if verb == "end":  # which may have replaced the one in use
            self._setup.load_wheel()
            self._publisher.publish()
        return reply

    def _library_of(self, kind: str, changed: "Callable[[str], None]") -> "Library":
        self._require_time_to_spare()
        if not (self._library and self._library.kind == kind):
            if self._library and self._library.receiving:
                self._library.carry_out("cancel", [])
            self._stall.load("store.decks", "store.wheels", "store.library")
            from firmware.store.library import Library

            self._library = Library(kind, changed, self._stall)
        return self._library

    def _stop_using(self, verb: str, words: "list[str]", key: str, default: str) -> None:
        if verb == "remove" and self._options[key] == words[0].lower():
            try:
                self._setup.set_option(key, default)
            except StorageTrouble:  # the file is gone, so this must not be refused
                self._setup.set_option(key, default, save_later=True)
