"""The commands `deck`, `wheel` and `game`, and what follows from a file's coming or going."""

from firmware import const
from firmware.engine.loader import BUILT_IN
from firmware.errors import BadArgument, StorageTrouble
from firmware.play import faces
from firmware.store import decks, game_files, modes, wheels
from firmware.store.library import Library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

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
        verb = self._prepare(verb, words)
        reply = self._library.carry_out(_DECKS, verb, words)
        if verb == "remove":
            self._stop_using(words[0], "cards", "box")
        return reply

    def wheel(self, verb: str, *words: str) -> "State | None":
        verb = self._prepare(verb, words)
        reply = self._library.carry_out(_WHEELS, verb, words)
        if verb == "remove":
            self._stop_using(words[0], "spinner.faces", faces.DEFAULT)
        elif verb == "end":  # which may have replaced the one in use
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

    def _stop_using(self, name: str, key: str, default: "Any") -> None:
        """If the power fails before this, the next start does the same."""
        if self._engine.options[key] == name.lower():
            try:
                self._actions.set_options({key: default})
            except StorageTrouble:  # the file is gone, so this must not be refused
                self._actions.set_options({key: default}, save_later=True)
