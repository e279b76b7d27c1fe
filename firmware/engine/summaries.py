"""A mode's summary is what the menu, the settings and a host know of it without running it."""

from firmware.engine.mode import ContractError, Mode, require
from firmware.play.rules import SEATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.play.rules import State


def summary_of(mode: Mode) -> "State":
    return {
        "name": mode.name,
        "title": mode.title,
        "help": mode.help,
        "min_players": mode.min_players,
        "max_players": mode.max_players,
        "settings": mode.settings,
        "can_finish": "finish" in mode.hears,
        "keeps_settings": mode.keeps_settings,
    }


def summary_of_broken(name: str) -> "State":
    """A mode that does not load is listed all the same, so that whoever starts it is told why."""
    return {
        "name": name,
        "title": name,
        "help": ["It does not load. Start it to see why."],
        "min_players": 0,
        "max_players": 0,
        "settings": {},
        "broken": True,
    }


def own_settings(declared: "State") -> "State":
    """A mode's, without those that only refer to one of the device's."""
    return {key: it for key, it in declared.items() if it["default"] is not None}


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


def check_summary(summary: "State") -> None:
    pages, fewest, most = summary["help"], summary["min_players"], summary["max_players"]
    texts = [summary["name"], summary["title"], pages[0]] + pages
    require(all([isinstance(text, str) for text in texts]), "TITLE and HELP must be text")
    require(0 <= fewest <= most <= SEATS, "MIN_PLAYERS and MAX_PLAYERS must be from 0 to 8")
    for key, setting in summary["settings"].items():
        _check_setting(summary["name"], key, setting)


def _check_setting(mode: str, key: str, setting: "State") -> None:
    if not (isinstance(setting, dict) and "question" in setting and "default" in setting):
        raise ContractError(f"{key} in SETTINGS must be made by setting()")
    default = setting["default"]
    require(isinstance(setting["question"], str), f"the question for {key} must be text")
    if default is None:
        return
    require(
        key.startswith(mode + ".") and key.lower().split() == [key],
        f"a setting's name must be like {mode}.goal",
    )
    span = setting.get("range")
    for end in span or ():  # a Pico cannot make a range of larger numbers
        require(type(end) is int and abs(end) <= 999_999_999, f"{key} may have 9 digits at most")
    values = [default, setting.get("suggested", default)]
    values += [value for value, _ in pairs_offered(setting)]
    for value in values + setting.get("choices", []):
        if type(value) not in (int, str):
            raise ContractError(f"{key} takes whole numbers or text")
        if not (span[0] <= value <= span[1] if span else value in setting["choices"]):
            raise ContractError(f"{key} does not allow {value}")
