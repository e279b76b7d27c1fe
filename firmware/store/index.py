"""The modes on this device. The installer's index spares it from importing them all to find out."""

import json
import os

from firmware import const
from firmware.engine import loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import State

PATH = "firmware/modes.json"
_LOOSE_MODES = const("firmware/play")


def summaries() -> "list[State]":
    return loader.summaries(_read())


def _read() -> "State":
    """Summaries by name, but for modes that a loose file has replaced. Empty without an index."""
    try:
        with open(PATH, "rb") as file:
            index: State = json.loads(file.read().decode())
    except (OSError, ValueError):
        return {}
    try:
        loose = os.listdir(_LOOSE_MODES)
    except OSError:
        return index
    for name in loose:
        index.pop(name.partition(".")[0], None)
    return index
