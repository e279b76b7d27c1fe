"""The menu's pages that are answered from the seats: who is here, and teams."""

from firmware.errors import Refused
from firmware.menu.choices import store
from firmware.play.rules import ALL_SEATS, listed, present, with_seat, without
from firmware.views.overlay import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.menu.panel import Panel


def who_is_here(menu: "Panel") -> None:
    seats = present(menu.engine.options)
    chosen = [] if seats == ALL_SEATS else seats
    menu.pages.append(WhoIsHerePage(chosen, lambda it: store(menu, "Seats", "table.seats", it)))


def teams(menu: "Panel") -> None:
    saved = menu.engine.options["table.teams"]
    menu.pages.append(TeamsPage(saved, lambda value: store(menu, "Teams", "table.teams", value)))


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
        self.half_entered = True
        self._show(with_seat(self._seats, seat) if yes else without(self._seats, seat))


class TeamsPage(Page):
    """Gives `take` a value for `table.teams`. Each team presses YES in turn.

    Until the first YES it offers the teams that are `saved`, and then none.
    """

    def __init__(self, saved: str, take: "Callable[[str], None]") -> None:
        def choose(index: int) -> None:
            take("none" if index else self._value() if self.half_entered else saved)

        options = [saved] * (saved != "none") + ["No teams"]
        super().__init__("Team 1: press your YES", options, choose)
        self._teams: list[list[int]] = [[]]

    def _value(self) -> str:
        teams = sorted([team for team in self._teams if len(team) > 1])
        return ",".join(["+".join(map(str, team)) for team in teams]) or "none"

    def _show(self) -> None:
        self.title = f"Team {len(self._teams)}: press your YES"
        teams = ["+".join(map(str, team)) for team in self._teams if team]
        self.options, self.selected = [",".join(teams) or "No teams"], 0

    def hints(self) -> "tuple[tuple[str, str], ...]":
        return ("TIMER", "next"), ("SPIN", "done")

    def step(self) -> None:
        if self.half_entered:
            self._teams = [team for team in self._teams if team] + [[]]
            self._show()
        else:
            super().step()

    def seat_pressed(self, seat: int, yes: bool) -> None:
        if not (yes or self.half_entered):
            raise Refused("YES starts new teams")
        self.half_entered = True
        self._teams = [without(team, seat) for team in self._teams]
        if yes:
            self._teams[-1] = with_seat(self._teams[-1], seat)
        self._show()
