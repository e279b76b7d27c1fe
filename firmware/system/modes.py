"""Lists the modes and begins games, for the menu and a host alike. Loaded on demand."""

from firmware.engine.mode import DEFAULT, ModeFault
from firmware.errors import BadArgument
from firmware.store import any_mode, index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.engine.mode import Mode
    from firmware.engine.runner import Engine
    from firmware.play.rules import State
    from firmware.store.saves import Saves
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall
    from firmware.views.outputs import Outputs


class Modes:
    def __init__(
        self,
        engine: "Engine",
        saves: "Saves",
        outputs: "Outputs",
        publisher: "Publisher",
        stall: "Stall",
        make_room: "Callable[[bool], None]",
        close_panel: "Callable[[], None]",
        save: "Callable[[], None]",
    ) -> None:
        self._engine = engine
        self._saves = saves
        self._outputs = outputs
        self._publisher = publisher
        self._stall = stall
        self._make_room, self._close_panel, self._save = make_room, close_panel, save

    def collect(self, pick: "Callable[[State], Any]", name: str = "") -> "list[Any]":
        """What `pick` takes from the summary of each mode, or of the one named."""
        names = _names(name)
        if not all([index.is_built_in(each) for each in names]):
            self._stall.load(
                "play.games",
                "store.index",
                "engine.declared",
                "engine.summaries",
                "store.game_files",
            )
        with self._stall:
            return any_mode.collect(pick, [name] if name else names)

    def summary(self, name: str) -> "State":
        summary: State = self.collect(lambda whole: whole, name)[0]
        return summary

    def load(self, name: str) -> "Mode":
        _names(name)
        for_added = () if index.is_built_in(name) else ("store.game_files", "store.game_code")
        self._stall.load(
            "play.games",
            "store.index",
            "engine.declared",
            "engine.summaries",
            "engine.loader",
            "play.teams",  # which a mode may import
            *for_added,
        )
        while True:
            with self._stall:
                try:
                    self._stall.before_imports()
                    return any_mode.load(name)
                except ModeFault as fault:
                    if not (isinstance(fault.args[2], MemoryError) and self._stall.make_way()):
                        raise
                finally:
                    self._stall.after_imports()
            self._make_room(True)

    def would_set_aside_a_save(self) -> bool:
        return self._saves.holds_other_game

    def new_game(self, name: str, seats: "list[int]") -> None:
        """It raises, or is done whole and published."""
        engine = self._engine
        mode = engine.game.mode
        if name != mode.name or not mode.has_code:
            _names(name)
            self._make_room(True)  # whatever is running, since the game is about to end
            mode = self.load(name)
        game = engine.new_game(mode, seats)
        self._publisher.committed = True
        self._close_panel()
        self._publisher.clear_notice()
        self._saves.game_begun()
        engine.begin(game)
        self._outputs.forget_results()
        self._outputs.excuse_stall()  # loading it may have held up a wheel that is now gone
        self._publisher.publish()
        if game.position.prompt["racing"]:  # or it would not be saved until someone had buzzed
            self._save()


def _names(among_them: str) -> "list[str]":
    names = index.names()
    if among_them and among_them not in names:
        raise BadArgument("the mode must be one of " + ", ".join([DEFAULT] + names[:-1]))
    return names
