"""The modes on this device: the firmware's own, and the games that the owner has added."""

from firmware.engine import loader
from firmware.engine.loader import BUILT_IN
from firmware.engine.mode import DEFAULT, Mode
from firmware.engine.summaries import for_a_host
from firmware.errors import BadArgument
from firmware.play import games
from firmware.store import game_code, game_files
from firmware.store.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import State


def names() -> "list[str]":
    return games.NAMES + [name for name in game_files.names() if name not in BUILT_IN] + [DEFAULT]


def load(name: str) -> Mode:
    """An added game's code stays in memory only for as long as its Mode does."""
    return loader.load(name, game_code.run) if _is_added(name) else loader.built_in(name)


def summary(name: str) -> "State":
    return game_files.summary(name) if _is_added(name) else loader.summary(name)


class Catalogue:
    """The table of every setting, and the modes as the protocol lists them, in the menu's order."""

    def __init__(self) -> None:
        self.settings, self.modes = Settings(), []
        for each in map(summary, names()):
            self.settings.add(each)
            self.modes.append(for_a_host(each))


def _is_added(name: str) -> bool:
    if name not in BUILT_IN and name not in game_files.names():
        raise BadArgument("the mode must be one of " + ", ".join([DEFAULT] + names()[:-1]))
    return name not in BUILT_IN
