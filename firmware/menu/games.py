"""The menu's entries that start from a list of the modes: a new game, rules and options."""

from firmware.engine.summaries import own_settings
from firmware.menu.choices import Choices, ask_for_setting, choice_page
from firmware.menu.seats import TeamsPage
from firmware.store import modes
from firmware.views.overlay import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.menu.choices import Offer
    from firmware.menu.panel import Panel
    from firmware.play.rules import Options, State


def _titles(menu: "Panel") -> "Offer":
    return [(mode["name"], mode["title"]) for mode in menu.actions.catalogue.modes]


def new_game(menu: "Panel") -> None:
    def choose(name: str) -> None:
        def confirm(answer: int) -> None:
            if answer:
                _set_up(menu, name)
            else:
                menu.actions.close_panel()

        playing = menu.engine.game.in_progress()
        if playing or menu.actions.saves.holds_other_game:
            title = "End this game?" if playing else "Set the saved game aside?"
            menu.pages.append(Page(title, ("No, keep it", "Yes"), confirm))
        else:
            _set_up(menu, name)

    menu.pages.append(choice_page("New game", _titles(menu), menu.engine.last_game, choose))


def rules(menu: "Panel") -> None:
    def show(name: str) -> None:
        summary = modes.summary(name)
        page = Page(summary["title"], summary["help"], lambda _: menu.pages[-1].step(), prose=True)
        menu.pages.append(page)

    menu.pages.append(choice_page("Rules", _titles(menu), menu.engine.game.mode.name, show))


def game_options(menu: "Panel") -> None:
    """Of the mode in play; or, if that has none of its own, of whichever is chosen."""

    def options_of(name: str) -> None:
        summary = modes.summary(name)
        keys = sorted(own_settings(summary["settings"]))
        questions = [summary["settings"][key]["question"] for key in keys]

        def choose(index: int) -> None:
            ask_for_setting(menu, questions[index], keys[index], summary)

        if len(keys) == 1:
            choose(0)
        else:
            menu.pages.append(Page(summary["title"], questions, choose))

    owners = [key.partition(".")[0] for key in menu.engine.options if "." in key]
    if menu.engine.game.mode.name in owners:
        options_of(menu.engine.game.mode.name)
    else:
        titles = [(name, title) for name, title in _titles(menu) if name in owners]
        menu.pages.append(choice_page("Which game?", titles, "", options_of))


def _set_up(menu: "Panel", name: str) -> None:
    actions, options, summary = menu.actions, menu.engine.options, modes.summary(name)

    def play(values: "Options") -> None:
        for key, value in values.items():
            if value != options[key] or key not in actions.saves.stored:
                actions.set_options({key: value}, save_later=True)
        actions.close_panel()
        actions.new_game(name, [])

    asked = Choices(actions.saves, options, summary).set_up()
    if asked:
        menu.pages.append(SetUpPage(summary["title"], asked, menu.pages, play))
    else:
        play({})


class SetUpPage(Page):
    """A game's settings on one screen. Nothing is stored until SPIN takes them all to `play`."""

    half_entered = True

    def __init__(
        self,
        title: str,
        asked: "list[State]",
        pages: "list[Page]",
        play: "Callable[[Options], None]",
    ) -> None:
        values = self._values = {each["key"]: each["value"] for each in asked}
        self._asked, self._pages = asked, pages
        several = len(asked) > 1
        title = title if several else asked[0]["question"]
        super().__init__(title, (), lambda _: play(values), prose=several)
        self._write()

    def hints(self) -> "tuple[tuple[str, str], ...]":
        return ("SPIN", "play"), ("TIMER", "change")

    def _write(self) -> None:
        lines = [
            (each["question"] + ": ") * self.prose
            + dict(each["offered"]).get(self._values[each["key"]], self._values[each["key"]])
            for each in self._asked
        ]
        self.options = ["\n".join(lines)]

    def step(self) -> None:
        if self.prose:
            self._pages.append(Page("Change", [q["question"] for q in self._asked], self._ask))
        else:
            self._ask(0)

    def _ask(self, index: int) -> None:
        asked, pages = self._asked[index], self._pages

        def take(value: "Any") -> None:
            self._values[asked["key"]] = value
            self._write()
            del pages[pages.index(self) + 1 :]

        current = self._values[asked["key"]]
        if asked["key"] == "table.teams":
            pages.append(TeamsPage(current, take))
        else:
            pages.append(choice_page(asked["question"], asked["offered"], current, take))
