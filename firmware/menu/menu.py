"""The menu's entries, and the pages of those that change the game in play."""

from firmware import const
from firmware.drivers.buttons import HELD
from firmware.engine.buttons import TIMER
from firmware.errors import BadArgument, Refused
from firmware.menu import games, seats
from firmware.menu.choices import ask_for_setting
from firmware.menu.panel import Panel
from firmware.play.rules import ALL_SEATS
from firmware.views.overlay import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from firmware.engine.runner import Engine
    from firmware.menu.panel import Actions

_CORRECTIONS = const((1, -1, 5, -5))


class Entry:
    def __init__(self, words: str, choose: "Callable[[Panel], None]") -> None:
        self.words, self.choose = words, choose


class Setting(Entry):
    def __init__(self, words: str, key: str, question: str = "") -> None:
        super().__init__(words, lambda menu: ask_for_setting(menu, question or words, key))


class Menu(Panel):
    """A new game closes the menu, so `engine.game` stays the same."""

    def __init__(self, actions: "Actions", engine: "Engine") -> None:
        super().__init__(actions, engine)
        can_finish = "finish" in engine.game.mode.hears and engine.game.in_progress()
        _list(self, "Menu", [entry for entry in _FIRST_PAGE if can_finish or entry is not _FINISH])

    def handle(self, gesture: int, button: int) -> None:
        if (gesture, button) == (HELD, TIMER) and len(self.pages) == 1:
            self.actions.open_selftest()  # a way to it that needs no picture
        else:
            super().handle(gesture, button)


def _list(menu: Panel, title: str, entries: "Sequence[Entry]") -> None:
    words = [entry.words for entry in entries]
    menu.pages.append(Page(title, words, lambda index: entries[index].choose(menu)))


def _finish(menu: Panel) -> None:
    menu.actions.close_panel()
    menu.engine.request("finish")


def _join_or_leave(menu: Panel) -> None:
    if not menu.engine.game.mode.max_players:
        raise Refused("No game to join or leave")
    playing = menu.engine.game.position.state["seats"]

    def choose(index: int) -> None:
        menu.engine.correct("left" if index + 1 in playing else "joined", index + 1)
        menu.actions.close_panel()

    names = [f"Seat {seat} " + ("leaves" if seat in playing else "joins") for seat in ALL_SEATS]
    menu.pages.append(Page("Join or leave", names, choose))


def _correct(menu: Panel) -> None:
    game = menu.engine.game
    if not (game.in_progress() and game.mode.points_key):
        raise Refused("No game to correct")
    playing = game.position.state["seats"]

    def labels() -> "list[str]":
        points = game.position.state[game.mode.points_key]
        return [f"Seat {seat}: {points[seat - 1]}" for seat in playing]

    def choose_seat(place: int) -> None:
        def choose_amount(index: int) -> None:
            try:
                menu.engine.correct("adjust", (playing[place], _CORRECTIONS[index]))
            except BadArgument:
                lowest, highest = game.mode.points_range
                raise Refused(f"Only {lowest} to {highest} will do")
            which.options = labels()
            amounts.title = which.options[place]

        names = [f"{amount:+d}" for amount in _CORRECTIONS]
        amounts = Page(labels()[place], names, choose_amount)
        menu.pages.append(amounts)

    which = Page("Correct which seat?", labels(), choose_seat)
    menu.pages.append(which)


_FINISH = Entry("Finish", _finish)
_MORE = (
    Setting("Ballots", "vote.reveal", "A vote shows"),
    Setting("Repeats", "spinner.repeat", "Faces may repeat"),
    Entry("Teams", seats.teams),
    Setting("Turn screen", "screen.follow", "Screen faces the player"),
)
_FIRST_PAGE = (
    Entry("New game", games.new_game),
    _FINISH,
    Setting("Timer", "timer.seconds", "Timer length"),
    Setting("Spinner", "spinner.faces", "Faces in free play"),
    Setting("Volume", "volume"),
    Setting("Brightness", "brightness"),
    Entry("Correct", _correct),
    Entry("Rules", games.rules),
    Setting("Cards", "cards"),
    Entry("Self-test", lambda menu: menu.actions.open_selftest()),
    Entry("Game options", games.game_options),
    Entry("Join or leave", _join_or_leave),
    Entry("Who is here", seats.who_is_here),
    Setting("Vote time", "vote.seconds", "Time to vote"),
    Entry("More", lambda menu: _list(menu, "More", _MORE)),
)
