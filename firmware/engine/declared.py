"""Reads what a mode has declared, from the summary that the loader makes of it."""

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


def for_a_host(summary: "State") -> "State":
    """As the protocol's `modes` has it."""
    settings = summary["settings"]
    described = {key: summary[key] for key in ("name", "title", "min_players", "max_players")}
    questions = {key: settings[key]["question"] for key in settings}
    return described | {
        "options": sorted(settings),
        "questions": questions,
        "can_finish": summary.get("can_finish", False),
    }
