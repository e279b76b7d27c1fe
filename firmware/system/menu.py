"""The menu. What it knows of the modes, it has from their declarations."""

from firmware import const
from firmware.errors import BadArgument, Refused
from firmware.play.faces import PRESET_TITLES
from firmware.store.settings import allowed_by
from firmware.system.panel import Panel
from firmware.views.overlay import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from firmware.engine.runner import Engine
    from firmware.play.rules import Options, State
    from firmware.system.actions import Actions

_SECONDS = (15, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800, 3600)
_VOLUMES = ("Mute", "Quiet", "Normal", "Loud")
_PERCENTS = (5, 10, 20, 40, 60, 80, 100)
_CORRECTIONS = (1, -1, 5, -5)
_MOST_OFFERED = const(20)  # of a range; nobody steps through more


def _duration(seconds: int) -> str:
    return f"{seconds // 60} min" if seconds % 60 == 0 else f"{seconds} s"


class Menu(Panel):
    def __init__(
        self,
        modes: "list[State]",
        actions: "Actions",
        engine: "Engine",
        options: "Options",
        open_selftest: "Callable[[], None]",
    ) -> None:
        super().__init__(actions.play, actions.close_panel)
        self._actions = actions
        self._game = engine.game  # a new one closes the menu
        self._options = options
        self._modes = modes
        self._names = [mode["name"] for mode in self._modes]
        self._titles = [mode["title"] for mode in self._modes]
        entries = [
            ("New game", self._new_game),
            ("Timer", self._timer),
            ("Spinner", self._spinner),
            ("Volume", self._volume),
            ("Brightness", self._brightness),
            ("Correct", self._correct),
            ("Rules", self._help),
            ("Cards", self._cards),
            ("Self-test", open_selftest),
        ]
        if self._own_settings():
            entries.append(("Game options", self._game_options))
        names = [name for name, _ in entries]
        self.pages.append(Page("Menu", names, lambda index: entries[index][1]()))

    def _new_game(self) -> None:
        def choose(index: int) -> None:
            def confirm(answer: int) -> None:
                if answer:
                    self._actions.new_game(self._names[index], [])
                else:
                    self._close()

            playing = self._game.in_progress()
            if playing or self._actions.would_set_aside_a_save():
                title = "End this game?" if playing else "Set the saved game aside?"
                self.pages.append(Page(title, ("No, keep it", "Yes"), confirm))
            else:
                confirm(True)

        self.pages.append(Page("New game", self._titles, choose))

    def _setting(
        self, title: str, key: str, values: "Sequence[Any]", name: "Callable[[Any], str]"
    ) -> None:
        current = self._options[key]
        choices = list(values) if current in values else [current] + list(values)

        def choose(index: int) -> None:
            self._actions.set_option(key, choices[index])
            self.pages.pop()

        names = [name(value) for value in choices]
        self.pages.append(Page(title, names, choose, choices.index(current)))

    def _timer(self) -> None:
        self._setting("Timer length", "timer.seconds", _SECONDS, _duration)

    def _spinner(self) -> None:
        presets = sorted(PRESET_TITLES)
        title = "Faces in free play"
        self._setting(title, "spinner.faces", presets, lambda f: PRESET_TITLES.get(f, "Your own"))

    def _volume(self) -> None:
        self._setting("Volume", "volume", range(len(_VOLUMES)), lambda level: _VOLUMES[level])

    def _brightness(self) -> None:
        self._setting("Brightness", "brightness", _PERCENTS, lambda percent: f"{percent} %")

    def _cards(self) -> None:
        declared = [mode["settings"].get("cards") for mode in self._modes]
        title = ([setting["question"] for setting in declared if setting] + ["Cards"])[0]
        names = self._actions.deck_names()
        self._setting(title, "cards", names, lambda name: "Printed" if name == "box" else name)

    def _own_settings(self) -> "State":
        """Those of the mode in play that are not the device's, and so have no other entry."""
        declared = self._game.mode.settings
        return {key: declared[key] for key in declared if declared[key]["default"] is not None}

    def _game_options(self) -> None:
        declared = self._own_settings()
        keys = sorted(declared)

        def choose(index: int) -> None:
            key = keys[index]
            offered, rule = declared[key]["offered"], allowed_by(declared[key])
            stride = -(-len(rule) // _MOST_OFFERED)
            values = [value for value, _ in offered] or rule[::stride]
            words = dict(offered)
            self._setting(declared[key]["question"], key, values, lambda v: str(words.get(v, v)))

        if len(keys) == 1:
            choose(0)
        else:
            self.pages.append(Page("Options", [declared[key]["question"] for key in keys], choose))

    def _correct(self) -> None:
        game = self._game
        if not (game.in_progress() and game.mode.points_key):
            raise Refused("No game to correct")
        seats = game.position.state["seats"]

        def labels() -> "list[str]":
            points = game.position.state[game.mode.points_key]
            return [f"Seat {seat}: {points[seat - 1]}" for seat in seats]

        def choose_seat(place: int) -> None:
            def choose_amount(index: int) -> None:
                try:
                    self._actions.adjust(seats[place], _CORRECTIONS[index])
                except BadArgument:
                    lowest, highest = game.mode.points_range
                    raise Refused(f"Only {lowest} to {highest} will do")
                which.options = labels()
                amounts.title = labels()[place]

            names = [f"{amount:+d}" for amount in _CORRECTIONS]
            amounts = Page(labels()[place], names, choose_amount)
            self.pages.append(amounts)

        which = Page("Correct which seat?", labels(), choose_seat)
        self.pages.append(which)

    def _help(self) -> None:
        def choose(index: int) -> None:
            mode = self._actions.load_mode(self._names[index])
            page = Page(mode.title, mode.help, lambda _: self.pages[-1].step(), prose=True)
            self.pages.append(page)

        in_play = self._names.index(self._game.mode.name)
        self.pages.append(Page("Rules", self._titles, choose, in_play))
