"""What the commands `deck`, `wheel` and `game` do. Loaded on demand."""

from firmware.engine.mode import ContractError
from firmware.errors import BadArgument, StorageTrouble
from firmware.play import faces
from firmware.store.library import Library
from firmware.store.records import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.engine.runner import Engine
    from firmware.play.rules import State
    from firmware.system.actions import Actions
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall

# The module that has the `Shelf` for each kind of file, after any that it imports.
_SHELVES = {
    "deck": "store.decks",
    "wheel": "store.wheels",
    "game": "play.games store.index engine.declared engine.summaries store.game_files",
}


class FileCommands:
    """The command `deck` is the method `deck`, and so on. Each returns its reply's fields."""

    def __init__(
        self, engine: "Engine", actions: "Actions", publisher: "Publisher", stall: "Stall"
    ) -> None:
        self._engine = engine
        self._actions = actions
        self._publisher = publisher
        self._stall = stall
        self.changed_game = ""  # by the last command; following that up would go too deep from here
        self._library: Library | None = None

    def receiving_a_file(self) -> bool:
        return bool(self._library and self._library.receiving)

    def deck(self, verb: str, words: "list[str]") -> "State | None":
        reply = self._carry_out("deck", verb, words)
        self._stop_using(verb, words, "cards", "box")
        return reply

    def wheel(self, verb: str, words: "list[str]") -> "State | None":
        reply = self._carry_out("wheel", verb, words)
        self._stop_using(verb, words, "spinner.faces", faces.DEFAULT)
        if verb == "end":  # which may have replaced the one in use
            self._actions.setup().load_wheel()
            self._publisher.publish()
        return reply

    def game(self, verb: str, words: "list[str]") -> "State | None":
        receiving = self._library.receiving if self._library else ""
        name = words[0].lower() if verb in ("begin", "remove") else receiving
        if verb == "begin" and any([key.startswith(name + ".") for key in self._engine.options]):
            names = self._stall.load("play.games", "store.index").names()
            if name not in names:
                raise BadArgument(f"the device has settings called {name}, so a game cannot be")
        reply = self._carry_out("game", verb, words)
        if verb in ("end", "remove"):
            self.changed_game = name
        return reply

    def _carry_out(self, kind: str, verb: str, words: "list[str]") -> "State | None":
        self.changed_game = ""
        self._engine.table.require_time_to_spare()
        if not (self._library and self._library.kind == kind):
            if self._library and self._library.receiving:
                self._library.carry_out("cancel", [])
            shelf = self._stall.load(*_SHELVES[kind].split()).Shelf()
            self._library = Library(shelf, self._stall)
        if verb in ("end", "remove"):
            self._actions.save()  # so that a restart finds the file's change made to the present
        if (kind, verb) == ("game", "remove") and words[0].lower() == self._engine.game.mode.name:
            self._let_the_game_end_with_its_file()
        reply = self._library.carry_out(verb, words)
        self._publisher.committed = verb in ("data", "end", "remove")
        if not self._library.receiving:
            self._library = None  # to make room for what follows
        return reply

    def _let_the_game_end_with_its_file(self) -> None:
        """Without this mark, a start that finds the rules gone keeps the save and warns of it."""
        if self._stall.load("play.games", "store.index").is_built_in(self._engine.game.mode.name):
            return
        try:
            with self._stall:
                Record("game").save(self._engine.snapshot() | {"ends_with_file": True})
        except (ContractError, StorageTrouble):
            pass  # removing a game must work on full flash

    def _stop_using(self, verb: str, words: "list[str]", key: str, default: str) -> None:
        """If the power fails before this, the next start does the same."""
        if verb == "remove" and self._engine.options[key] == words[0].lower():
            setup = self._actions.setup()
            try:
                setup.set_option(key, default)
            except StorageTrouble:  # the file is gone, so this must not be refused
                setup.set_option(key, default, save_later=True)
