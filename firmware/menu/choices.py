"""What the menu and a game's set-up offer for each setting: values, and the words for them."""

from firmware import const
from firmware.engine.mode import DEFAULT
from firmware.engine.sand import UNDER_WAY
from firmware.engine.summaries import allowed_by, own_settings, pairs_offered
from firmware.play.faces import PRESET_TITLES
from firmware.store import decks, wheels
from firmware.views.overlay import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.menu.panel import Panel
    from firmware.play.rules import Options, State
    from firmware.store.saves import Saves

    Offer = list[tuple[Any, str]]

_MOST_OFFERED = const(20)  # of a range; nobody steps through more
_VOLUMES = const(("Mute", "Quiet", "Normal", "Loud"))
_DICE = ["d6", "2d6", "3d6", "5d6", "d4", "d8", "d10", "d12", "d20", "d100"]
_WORDS = {"who": "Who voted how", "count": "Totals only", "on": "Yes", "off": "No", "none": "None"}
_USUAL = {
    "timer.seconds": (15, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800, 3600),
    "vote.seconds": (0, 5, 10, 20, 30, 60, 120),
    "vote.reveal": ("who", "count"),
    "spinner.repeat": ("on", "off"),
    "screen.follow": ("on", "off"),
    "table.teams": ("none", "1+3,2+4", "1+5,3+7", "1+2,3+4,5+6,7+8", "1+3+5+7,2+4+6+8"),
    "volume": (0, 1, 2, 3),
    "brightness": (5, 10, 20, 40, 60, 80, 100),
}


class Choices:
    """For the device's settings, and for those of the mode whose `summary` it may be given."""

    def __init__(self, saves: "Saves", options: "Options", summary: "State | None" = None) -> None:
        self._saves, self._options = saves, options
        self._own = own_settings(summary["settings"]) if summary else {}
        self._asked = summary["settings"] if summary and summary["name"] != DEFAULT else {}

    def offered(self, key: str) -> "Offer":
        """The present value is among them, even if a host has set an unusual one."""
        values, current = self._values(key), self._options[key]
        if current not in values:
            values.insert(0, current)
        return [(value, self.words(key, value)) for value in values]

    def _values(self, key: str) -> "list[Any]":
        if key in self._own:
            rule = allowed_by(self._own[key])
            offered = [value for value, _ in pairs_offered(self._own[key])]
            return offered or list(rule[:: -(-len(rule) // _MOST_OFFERED)])
        if key == "cards":
            return ["box"] + decks.all_names()
        if key == "spinner.faces":
            own = self._saves.own_faces()
            return ([own] if own else []) + sorted(PRESET_TITLES) + _DICE + wheels.names()
        return list(_USUAL.get(key, ()))

    def words(self, key: str, value: "Any") -> str:
        if key in self._own:
            given = dict(pairs_offered(self._own[key])).get(value)
            if given or type(value) is not int:
                return str(given or value)
        if key == "cards":
            return "Printed" if value == "box" else f"{value[0].upper()}{value[1:]} deck"
        if key == "spinner.faces":
            return PRESET_TITLES.get(value, "Your own" if "," in value else str(value))
        if key == "volume":
            return _VOLUMES[int(value)]
        if key == "brightness":
            return f"{value} %"
        if key.endswith(".seconds"):
            return f"{value} s" if value % 60 else f"{value // 60} min" if value else "No limit"
        return _WORDS.get(value, str(value))

    def set_up(self) -> "list[State]":
        """What is asked before a game of the mode, as the protocol's `setup` has it."""
        asked = []
        settings = {key: it for key, it in self._asked.items() if key in self._options}
        for key in sorted(settings, key=lambda key: (settings[key]["question"], key)):
            setting, offered = settings[key], self.offered(key)
            value, suggested = self._options[key], setting.get("suggested")
            if suggested in dict(offered) and key not in self._saves.stored:
                value = suggested
            asked.append(
                {"key": key, "question": setting["question"], "value": value, "offered": offered}
            )
        return asked


def choice_page(title: str, offered: "Offer", first: "Any", take: "Callable[[Any], None]") -> Page:
    values, names = [value for value, _ in offered], [words for _, words in offered]
    selected = values.index(first) if first in values else 0
    return Page(title, names, lambda index: take(values[index]), selected)


def ask_for_setting(menu: "Panel", title: str, key: str, summary: "State | None" = None) -> None:
    offered = Choices(menu.actions.saves, menu.engine.options, summary).offered(key)

    def take(value: "Any") -> None:
        store(menu, title, key, value, dict(offered)[value])

    menu.pages.append(choice_page(title, offered, menu.engine.options[key], take))


def store(menu: "Panel", title: str, key: str, value: "Any", words: str = "") -> None:
    menu.actions.set_options({key: value})
    menu.pages.pop()
    engine, words = menu.engine, words or _WORDS.get(value, value)
    if engine.game.ignores_changes_to(key):
        engine.table.hint(f"{words}: from the next game")
    elif key == "timer.seconds" and engine.table.sand.state in UNDER_WAY:
        engine.table.hint(f"{words}: from the next start")
    else:
        engine.table.hint(f"{title}: {words}")
