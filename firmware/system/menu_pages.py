"""The menu's pages that are more than a list: a game's set-up, who is here, and teams."""

from firmware.play.rules import ALL_SEATS, listed, with_seat, without
from firmware.views.overlay import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.play.rules import Options, State
    from firmware.system.choices import Offer


def choice_page(
    title: str, offered: "Offer", current: "Any", take: "Callable[[Any], None]"
) -> Page:
    values = [value for value, _ in offered]
    names = [words for _, words in offered]
    return Page(title, names, lambda index: take(values[index]), values.index(current))


class SetUpPage(Page):
    """A game's settings on one screen. Nothing is stored until SPIN takes them all to `play`."""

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
        super().__init__(
            title if several else asked[0]["question"], (), lambda _: play(values), prose=several
        )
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
            pages.append(TeamsPage(take))
        else:
            pages.append(choice_page(asked["question"], asked["offered"], current, take))


class WhoIsHerePage(Page):
    """Gives `take` a value for `table.seats`."""

    def __init__(self, seats: "list[int]", take: "Callable[[str], None]") -> None:
        def choose(index: int) -> None:
            everyone = index or self._seats in ([], ALL_SEATS)
            take("all" if everyone else listed(self._seats).replace(" ", ""))

        super().__init__("Who is here? Press your YES. NO takes it back", (), choose)
        self._show(seats)

    def _show(self, seats: "list[int]") -> None:
        self._seats, self.selected = seats, 0
        self.options = [listed(seats)] * bool(seats) + ["All seats"]

    def seat_pressed(self, seat: int, yes: bool) -> None:
        self._show(with_seat(self._seats, seat) if yes else without(self._seats, seat))


class TeamsPage(Page):
    """Gives `take` a value for `table.teams`. Each team presses YES in turn."""

    def __init__(self, take: "Callable[[str], None]") -> None:
        super().__init__("", (), lambda _: take(self._value()))
        self._teams: list[list[int]] = [[]]
        self._show()

    def _value(self) -> str:
        teams = sorted([team for team in self._teams if len(team) > 1])
        return ",".join(["+".join(map(str, team)) for team in teams]) or "none"

    def _show(self) -> None:
        self.title = f"Team {len(self._teams)}: press your YES"
        teams = ["+".join(map(str, team)) for team in self._teams if team]
        self.options = [",".join(teams) or "No teams"]

    def hints(self) -> "tuple[tuple[str, str], ...]":
        return ("TIMER", "next"), ("SPIN", "done")

    def step(self) -> None:
        self._teams = [team for team in self._teams if team] + [[]]
        self._show()

    def seat_pressed(self, seat: int, yes: bool) -> None:
        self._teams = [without(team, seat) for team in self._teams]
        if yes:
            self._teams[-1] = with_seat(self._teams[-1], seat)
        self._show()
