"""The modes on this device: the firmware's own, and the games that the owner has added."""

from firmware.engine import loader
from firmware.engine.mode import DEFAULT, Mode
from firmware.errors import BadArgument
from firmware.play import games
from firmware.store import game_code, game_files
from firmware.store.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.play.rules import State


def names() -> "list[str]":
    """In the menu's order."""
    added = [name for name in game_files.names() if name not in loader.BUILT_IN]
    return games.NAMES + added + [DEFAULT]


def load(name: str) -> Mode:
    """An added game's code stays in memory only for as long as its Mode does."""
    return loader.load(name, game_code.run) if _is_added(name) else loader.built_in(name)


def summary(name: str) -> "State":
    return game_files.summary(name) if _is_added(name) else loader.summary(name)


def summaries() -> "Iterator[State]":
    for name in names():
        yield loader.summary(name) if name in loader.BUILT_IN else game_files.summary(name)


def settings() -> Settings:
    """The device's, and those of every mode."""
    table = Settings()
    for each in summaries():
        table.add(each)
    return table


def _is_added(name: str) -> bool:
    if name not in loader.BUILT_IN and name not in game_files.names():
        raise BadArgument("the mode must be one of " + ", ".join([DEFAULT] + names()[:-1]))
    return name not in loader.BUILT_IN
