"""Loads a mode's file, fills in the parts of the contract that it omits, and checks it."""

from firmware import const, unload
from firmware.engine.declared import pairs_offered
from firmware.engine.mode import DEFAULT, Mode, ModeFault, require
from firmware.play import games
from firmware.play.rules import SEATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.play.rules import State

_LOWEST_HZ = const(20)
_HIGHEST_HZ = const(20_000)
_LONGEST_NOTE_MS = const(5000)


def load(name: str) -> Mode:
    mode = Mode()
    mode.name = name
    try:
        _read(mode, getattr(__import__("firmware.play." + name).play, name))
        _check(mode)
    except Exception as error:
        raise ModeFault(name, "load", error)
    finally:
        unload("play." + name)
    return mode


def summaries(index: "State") -> "list[State]":
    """What the menu, the settings and a host need to know of every mode, in the menu's order.

    `index` has some of them by name. Each of the rest is loaded for a moment.
    """
    return [index.get(name) or _summary(name) for name in games.NAMES + [DEFAULT]]


def _summary(name: str) -> "State":
    summary = {"name": name, "title": name, "min_players": 0, "max_players": 0, "settings": {}}
    try:
        mode = load(name)
    except ModeFault:  # it is listed all the same, so that whoever starts it is told the cause
        return summary | {"broken": True}
    return summary | {
        "title": mode.title,
        "min_players": mode.min_players,
        "max_players": mode.max_players,
        "settings": mode.settings,
        "can_finish": "finish" in mode.hears,
    }


def _read(mode: Mode, module: "Any") -> None:
    optional = module.__dict__.get
    mode.title = module.TITLE
    mode.help = optional("HELP") or ("It has no rules to show.",)
    mode.max_players = module.MAX_PLAYERS
    mode.min_players = optional("MIN_PLAYERS", min(2, mode.max_players))
    # A game from before these names had a meaning may use them for something else of its own.
    mode.settings = _entries(optional("SETTINGS"), lambda it: type(it) is dict and "question" in it)
    mode.tunes = _entries(optional("TUNES"), _is_notes)
    mode.timers = _names(optional("TIMERS"))
    mode.between_turns = _names(optional("BETWEEN_TURNS"))
    mode.hears = _names(optional("HEARS"))
    phases = optional("PHASES", ())
    require(not isinstance(phases, str), "PHASES must be a tuple; is a comma missing?")
    mode.phases = tuple(phases)
    mode.points_key = optional("POINTS", "")
    mode.points_range = optional("POINTS_RANGE", (0, 999))
    mode.low_wins = optional("LOW_WINS", False)
    mode.starter = optional("STARTER", "")
    mode.undoable = optional("UNDO") is not False
    mode.free_wheel = optional("FREE_WHEEL") is True
    mode.free_timer = optional("FREE_TIMER", False)
    mode.hears_holds = optional("HOLDS") is True
    mode.hears_press_times = optional("PRESS_TIMES") is True
    mode.reads_options = optional("READS_OPTIONS") is True
    mode.version = optional("STATE_VERSION", 1)
    mode.start, mode.step, mode.describe = module.start, module.step, module.describe
    mode.describe_over = optional("describe_over")
    mode.report = optional("report")
    mode.private = optional("private")
    mode.migrate = optional("migrate")
    mode.is_game = bool(mode.max_players or mode.phases)


def _entries(declared: "Any", belongs: "Callable[[Any], object]") -> "State":
    if not isinstance(declared, dict):
        return {}
    return {key: value for key, value in declared.items() if belongs(value)}


def _names(declared: "Any") -> "list[str]":
    return [it for it in declared if type(it) is str] if type(declared) in (tuple, list) else []


def _is_notes(value: "Any") -> bool:
    return type(value) in (tuple, list) and bool(value) and type(value[0]) is int


def _check(mode: Mode) -> None:
    texts = [mode.title] + list(mode.help)
    require(all([isinstance(text, str) for text in texts]), "TITLE and HELP must be text")
    require(type(mode.version) is int, "STATE_VERSION must be a whole number")
    require(
        0 <= mode.min_players <= mode.max_players <= SEATS,
        "MIN_PLAYERS and MAX_PLAYERS must be from 0 to 8",
    )
    require(mode.phases or not mode.max_players, "a game with players needs PHASES")
    require(mode.max_players or not mode.points_key, "POINTS needs players")
    lowest, highest = mode.points_range
    require(lowest < highest, "POINTS_RANGE must be the lowest count, then the highest")
    for name, notes in mode.tunes.items():
        require(len(notes) % 2 == 0, f"the tune {name} must be Hz and ms by turns")
        for at in range(0, len(notes), 2):
            hz, duration_ms = notes[at], notes[at + 1]
            require(
                (type(hz), type(duration_ms)) == (int, int)
                and (hz == 0 or _LOWEST_HZ <= hz <= _HIGHEST_HZ)
                and 0 < duration_ms <= _LONGEST_NOTE_MS,
                f"the tune {name} has a note that cannot be played",
            )
    for key, setting in mode.settings.items():
        _check_setting(mode.name, key, setting)


def _check_setting(mode: str, key: str, setting: "State") -> None:
    default = setting["default"]
    require(isinstance(setting["question"], str), f"the question for {key} must be text")
    if default is None:
        return
    require(
        key.startswith(mode + ".") and key.lower().split() == [key],
        f"a setting's name must be like {mode}.goal",
    )
    span = setting.get("range")
    values = [default, setting.get("suggested", default)]
    values += [value for value, _ in pairs_offered(setting)]
    for value in values + setting.get("choices", []):
        require(type(value) in (int, str), f"{key} takes whole numbers or text")
        allowed = span[0] <= value <= span[1] if span else value in setting["choices"]
        require(allowed, f"{key} does not allow {value}")
