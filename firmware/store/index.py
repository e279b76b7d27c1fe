"""The modes on this device. The installer's index spares it from importing them all to find out."""

import json
import os

from firmware import const
from firmware.engine import loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import State

PATH = "firmware/modes.jsonl"  # a line for each
_PIECE_BYTES = const(512)  # a heap that is in use may have no gap for the whole file
_LOOSE_MODES = const("firmware/play")


def summaries() -> "list[State]":
    return loader.summaries(_read())


def _read() -> "State":
    """Summaries by name, but for modes that a loose file has replaced. Empty without an index."""
    index: State = {}
    rest = b""
    try:
        with open(PATH, "rb") as file:
            while piece := file.read(_PIECE_BYTES):
                *lines, rest = (rest + piece).split(b"\n")
                for line in lines:
                    summary = json.loads(line.decode())
                    index[summary["name"]] = summary
    except (OSError, ValueError):
        return {}
    try:
        loose = os.listdir(_LOOSE_MODES)
    except OSError:
        return index
    for name in loose:
        index.pop(name.partition(".")[0], None)
    return index
