"""The menu's first pages. What an entry does is in a part that loads when it is chosen."""

from firmware import const
from firmware.system.panel import Panel
from firmware.views.overlay import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from firmware.engine.runner import Engine
    from firmware.system.actions import Actions

# Each entry has its words, a part, and a function of that part with its arguments.
# The part `games` is the module `menu_games`, and so on. With no part, it is a method of the menu.
_FIRST_PAGE = const(
    (
        ("New game", "games", "new_game"),
        ("Finish", "table", "finish"),
        ("Timer", "settings", "setting", "Timer length", "timer.seconds"),
        ("Spinner", "settings", "setting", "Faces in free play", "spinner.faces"),
        ("Volume", "settings", "setting", "Volume", "volume"),
        ("Brightness", "settings", "setting", "Brightness", "brightness"),
        ("Correct", "table", "correct"),
        ("Rules", "games", "rules"),
        ("Cards", "settings", "setting", "Cards", "cards"),
        ("Self-test", "", "selftest"),
        ("Game options", "games", "game_options"),
        ("Join or leave", "table", "join_or_leave"),
        ("Who is here", "seats", "who_is_here"),
        ("Vote time", "settings", "setting", "Time to vote", "vote.seconds"),
        ("More", "", "more"),
    )
)
_MORE = const(
    (
        ("Ballots", "settings", "setting", "A vote shows", "vote.reveal"),
        ("Repeats", "settings", "setting", "Faces may repeat", "spinner.repeat"),
        ("Teams", "seats", "teams"),
        ("Turn screen", "settings", "setting", "Screen faces the player", "screen.follow"),
    )
)


class Menu(Panel):
    """`load` is `Stall.load`. A new game closes the menu, so `engine.game` stays the same."""

    def __init__(
        self,
        actions: "Actions",
        engine: "Engine",
        load: "Callable[..., Any]",
        open_selftest: "Callable[[], None]",
    ) -> None:
        super().__init__(actions.play, actions.close_panel)
        self.actions, self.engine, self.load = actions, engine, load
        self._open_selftest = open_selftest
        self.on_timer_held = self.selftest  # a way to it that needs no picture
        can_finish = "finish" in engine.game.mode.hears and engine.game.in_progress()
        self._list("Menu", [entry for entry in _FIRST_PAGE if can_finish or entry[2] != "finish"])

    def _list(self, title: str, entries: "Sequence[tuple[str, ...]]") -> None:
        names = [entry[0] for entry in entries]
        self.pages.append(Page(title, names, lambda index: self.call(*entries[index][1:])))

    def call(self, part: str, function: str, *arguments: "Any") -> None:
        if not part:
            getattr(self, function)()
            return
        if part == "games":
            self.actions.make_room()
        needed = ("engine.declared", "system.choices") if part == "settings" else ()
        module = self.load(*needed + ("system.menu_" + part,))
        self.actions.go_on_with(getattr(module, function), self, *arguments)

    def selftest(self) -> None:
        self.actions.leave_panel_for(self._open_selftest)

    def more(self) -> None:
        self._list("More", _MORE)
