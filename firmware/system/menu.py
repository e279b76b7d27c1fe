"""The menu. What it knows of the modes, it has from their declarations."""

from firmware import const
from firmware.errors import BadArgument, Refused
from firmware.play.rules import ALL_SEATS, present
from firmware.system.choices import Choices
from firmware.system.menu_pages import SetUpPage, TeamsPage, WhoIsHerePage, choice_page
from firmware.system.panel import Panel
from firmware.views.overlay import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.engine.runner import Engine
    from firmware.play.rules import Options, State
    from firmware.system.actions import Actions
    from firmware.system.setup import Setup

_CORRECTIONS = const((1, -1, 5, -5))


class Menu(Panel):
    def __init__(
        self,
        modes: "list[State]",
        actions: "Actions",
        setup: "Setup",
        engine: "Engine",
        options: "Options",
        open_selftest: "Callable[[], None]",
    ) -> None:
        super().__init__(actions.play, actions.close_panel)
        self._actions = actions
        self._setup = setup
        self._game = engine.game  # a new one closes the menu
        self._last_game = engine.last_game
        self._options = options
        self._modes = self.modes = modes
        self._choices = Choices(modes, setup, options)
        self._names = [mode["name"] for mode in self._modes]
        self._titles = [mode["title"] for mode in self._modes]
        entries: list[tuple[str, Callable[[], None]]] = [
            ("New game", self._new_game),
            ("Timer", lambda: self._setting("Timer length", "timer.seconds")),
            ("Spinner", lambda: self._setting("Faces in free play", "spinner.faces")),
            ("Volume", lambda: self._setting("Volume", "volume")),
            ("Brightness", lambda: self._setting("Brightness", "brightness")),
            ("Correct", self._correct),
            ("Rules", self._help),
            ("Cards", lambda: self._setting("Cards", "cards")),
            ("Self-test", open_selftest),
            ("Game options", self._game_options),
            ("Join or leave", self._join_or_leave),
            ("Who is here", self._who_is_here),
            ("Vote time", lambda: self._setting("Time to vote", "vote.seconds")),
            ("More", self._more),
        ]
        if "finish" in self._game.mode.hears and self._game.in_progress():
            entries.insert(1, ("Finish", self._finish))
        self._list("Menu", entries)

    def _list(self, title: str, entries: "list[tuple[str, Callable[[], None]]]") -> None:
        names = [name for name, _ in entries]
        self.pages.append(Page(title, names, lambda index: entries[index][1]()))

    def _more(self) -> None:
        teams = TeamsPage(lambda value: self._store("Teams", "table.teams", value))
        entries: list[tuple[str, Callable[[], None]]] = [
            ("Ballots", lambda: self._setting("A vote shows", "vote.reveal")),
            ("Repeats", lambda: self._setting("Faces may repeat", "spinner.repeat")),
            ("Teams", lambda: self.pages.append(teams)),
            ("Turn screen", lambda: self._setting("Screen faces the player", "screen.follow")),
        ]
        self._list("More", entries)

    # Games.

    def _new_game(self) -> None:
        def choose(index: int) -> None:
            def confirm(answer: int) -> None:
                if answer:
                    self._set_up(self._modes[index])
                else:
                    self._close()

            playing = self._game.in_progress()
            if playing or self._setup.would_set_aside_a_save():
                title = "End this game?" if playing else "Set the saved game aside?"
                self.pages.append(Page(title, ("No, keep it", "Yes"), confirm))
            else:
                confirm(True)

        last = self._names.index(self._last_game) if self._last_game in self._names else 0
        self.pages.append(Page("New game", self._titles, choose, last))

    def _finish(self) -> None:
        self._close()
        self._actions.request("finish")

    def _set_up(self, mode: "State") -> None:
        def play(values: "Options") -> None:
            for key, value in values.items():
                if value != self._options[key] or not self._setup.was_chosen(key):
                    self._setup.set_option(key, value, save_later=True)
            self._setup.new_game(mode["name"], [])

        asked = self._choices.set_up(mode)
        if asked:
            self.pages.append(SetUpPage(mode["title"], asked, self.pages, play))
        else:
            play({})

    def _join_or_leave(self) -> None:
        if not self._game.mode.max_players:
            raise Refused("No game to join or leave")
        seats = self._game.position.state["seats"]

        def choose(index: int) -> None:
            self._actions.reseat("left" if index + 1 in seats else "joined", index + 1)
            self._close()

        names = [f"Seat {seat} " + ("leaves" if seat in seats else "joins") for seat in ALL_SEATS]
        self.pages.append(Page("Join or leave", names, choose))

    # Settings.

    def _store(self, title: str, key: str, value: "Any") -> None:
        self._setup.set_option(key, value)
        self.pages.pop()
        self._actions.confirm(title + ": " + self._choices.words(key, value))

    def _setting(self, title: str, key: str) -> None:
        offered, current = self._choices.offered(key), self._options[key]
        self.pages.append(
            choice_page(title, offered, current, lambda v: self._store(title, key, v))
        )

    def _who_is_here(self) -> None:
        seats = present(self._options)
        page = WhoIsHerePage(
            [] if seats == ALL_SEATS else seats, lambda v: self._store("Seats", "table.seats", v)
        )
        self.pages.append(page)

    def _game_options(self) -> None:
        """Of the mode in play; or, if that has none of its own, of whichever is chosen."""
        own = self._choices.own
        modes = [mode for mode in self._modes if any([key in own for key in mode["settings"]])]
        in_play = [mode for mode in modes if mode["name"] == self._game.mode.name]
        if in_play:
            self._options_of(in_play[0])
        else:
            titles = [mode["title"] for mode in modes]
            self.pages.append(Page("Which game?", titles, lambda at: self._options_of(modes[at])))

    def _options_of(self, mode: "State") -> None:
        own = self._choices.own
        keys = sorted([key for key in mode["settings"] if key in own])
        questions = [own[key]["question"] for key in keys]

        def choose(index: int) -> None:
            self._setting(questions[index], keys[index])

        if len(keys) == 1:
            choose(0)
        else:
            self.pages.append(Page(mode["title"], questions, choose))

    # Corrections and help.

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
            mode = self._setup.load_mode(self._names[index])
            page = Page(mode.title, mode.help, lambda _: self.pages[-1].step(), prose=True)
            self.pages.append(page)

        in_play = self._names.index(self._game.mode.name)
        self.pages.append(Page("Rules", self._titles, choose, in_play))
