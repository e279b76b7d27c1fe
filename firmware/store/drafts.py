"""Finishes or drops a save that a power cut broke off. Loaded at a start that finds a draft."""

import os

from firmware import open_file
from firmware.errors import StorageTrouble
from firmware.store import records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def settle() -> None:
    """A whole draft counts once the file that it replaces has been moved away.

    Settings that were being saved along with the game count if the game does. A second cut, in
    the middle of this, leads to the same end.
    """
    try:
        if _counts("game"):
            if values := _read("settings.next"):
                settings = records.Record("settings")
                settings.load(lambda _: None)  # which finds out whether the old ones must be kept
                settings.save(values)
                os.remove("settings.next")
            os.rename("game.tmp", "game.sav")
        if _counts("settings"):
            os.rename("settings.tmp", "settings.sav")
    except (OSError, StorageTrouble):  # the flash is failing, as the next save will tell
        return
    for draft in ("settings.next", "settings.tmp", "game.tmp"):
        records.discard(draft)


def _counts(name: str) -> bool:
    return not records.exists(name + ".sav") and _read(name + ".tmp") is not None


def _read(path: str) -> "Any":
    """None unless the draft is there, and whole."""
    try:
        with open_file(path, "rb") as file:
            return records.decode(file.read(min(os.stat(path)[6], records.MAX_BYTES)))
    except (OSError, ValueError, records.LeaveInPlace):
        return None
