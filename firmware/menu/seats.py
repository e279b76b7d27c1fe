"""The menu's pages that are answered from the seats: who is here, and teams."""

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
    menu.pages.append(TeamsPage(lambda value: store(menu, "Teams", "table.teams", value)))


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
