"""Reads a setting that a mode has declared with `rules.setting`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.play.rules import State


def allowed_by(setting: "State") -> "Any":
    """The range or the choices of a setting that a mode has declared."""
    span = setting.get("range")
    return range(span[0], span[1] + 1) if span else setting["choices"]


def pairs_offered(setting: "State") -> "list[Any]":
    """Each value with its words, which are empty if the value speaks for itself."""
    return [it if type(it) in (tuple, list) else (it, "") for it in setting["offered"]]
