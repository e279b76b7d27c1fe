"""The commands `deck`, `wheel` and `game`, and what follows from a file's coming or going."""

from firmware import const
from firmware.engine.loader import BUILT_IN
from firmware.errors import BadArgument
from firmware.store import decks, game_files, modes, wheels
from firmware.store.library import Library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.engine.runner import Engine
    from firmware.play.rules import State
    from firmware.system.actions import Actions

USAGE = const("list|begin NAME SIZE|data BASE64|end CRC32|cancel|remove NAME")
_WORDS_AFTER = {"list": 0, "begin": 2, "data": 1, "end": 1, "cancel": 0, "remove": 1}
_DECKS, _WHEELS, _GAMES = decks.Shelf(), wheels.Shelf(), game_files.Shelf()


class FileCommands:
    def __init__(self, engine: "Engine", actions: "Actions") -> None:
        self._engine, self._actions = engine, actions
        self._library = Library(actions.stall)

    def deck(self, verb: str, *words: str) -> "State | None":
        return self._deck_or_wheel(_DECKS, self._prepare(verb, words), words)

    def wheel(self, verb: str, *words: str) -> "State | None":
        return self._deck_or_wheel(_WHEELS, self._prepare(verb, words), words)

    def _deck_or_wheel(self, shelf: object, verb: str, words: "Sequence[str]") -> "State | None":
        reply = self._library.carry_out(shelf, verb, words)
        if verb == "remove":
            self._actions.stop_using_what_is_gone()
        elif verb == "end" and shelf is _WHEELS:  # which may have replaced the one in use
            self._actions.load_wheel()
        return reply

    def game(self, verb: str, *words: str) -> "State | None":
        verb, engine = self._prepare(verb, words), self._engine
        name = words[0].lower() if verb in ("begin", "remove") else self._library.receiving
        if verb == "begin" and name not in modes.names():
            if any([key.startswith(name + ".") for key in engine.options]):
                raise BadArgument(f"the device has settings called {name}, so a game cannot be")
        elif verb == "remove" and name == engine.game.mode.name and name not in BUILT_IN:
            with self._actions.stall:
                self._actions.saves.end_game_with_its_file()
        reply = self._library.carry_out(_GAMES, verb, words)
        if verb in ("end", "remove"):
            self._actions.game_file_changed(name)
        return reply

    def _prepare(self, verb: str, words: "Sequence[str]") -> str:
        verb = verb.lower()
        if _WORDS_AFTER.get(verb) != len(words):
            raise BadArgument("usage: deck|wheel|game " + USAGE)
        self._engine.table.require_time_to_spare()
        if verb in ("end", "remove"):  # so that a restart finds the change made to the present
            with self._actions.stall:
                self._actions.saves.write()
        return verb
