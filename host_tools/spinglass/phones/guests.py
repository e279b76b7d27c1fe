"""The pages that are open on the network: each has a feed of its own, so none is sent another's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from spinglass.client import Message
from spinglass.errors import SpinglassError
from spinglass.phones import limits
from spinglass.phones.actions import Actions
from spinglass.phones.table import Table
from spinglass.web.feed import Feed, Page

_EVENTS_KEPT_BACK = ("press", "menu")  # no page shows these


class Guest:
    """A seat page or, with no `phone`, the TV page."""

    def __init__(self, table: Table, actions: Actions, phone: str | None) -> None:
        self.feed = Feed()
        self.phone = phone
        self.dismissed = False
        self._table = table
        self._actions = actions
        self._code = table.seating.code
        self.feed.show("beats", [])  # tells the page to expect them

    def dismiss(self, why: str) -> None:
        """It is told why, and from then on it neither hears nor is heard."""
        self.dismissed = True
        self.feed.show("dismissed", why)

    def refresh(self) -> None:
        table = self._table
        if self._code != table.seating.code:
            self.dismiss("The table has a new code. Scan it, or type the new address.")
        if not self.dismissed:
            seat = self.phone and table.seating.seat_of(self.phone)
            for key, value in (
                table.for_seat(seat or None) if self.phone else table.for_tv()
            ).items():
                self.feed.show(key, value)

    async def receive(self, page: Page, message: dict[str, Any]) -> None:
        if self.dismissed:
            raise SpinglassError("This page is no longer at the table.")
        if self.phone:
            await self._actions.carry_out(self.phone, page, message)
        elif message != {"do": "refresh"}:  # which the scoreboard's script sends as it connects
            raise SpinglassError("The TV page only shows the game.")

    def page_left(self, page: Page) -> None:
        """A phone holds no button down, and keeps its seat."""


class Guests:
    def __init__(self, table: Table, actions: Actions) -> None:
        self._table = table
        self._actions = actions
        self._open: list[Guest] = []

    def _welcome(self) -> list[Guest]:
        return [guest for guest in self._open if not guest.dismissed]

    def is_full(self) -> bool:
        return len(self._open) >= limits.MAX_PAGES

    @contextmanager
    def visiting(self, phone: str | None) -> Iterator[Guest]:
        guest = Guest(self._table, self._actions, phone)
        # The newest page wins: the others may be sockets that a sleeping phone has given up.
        same = [other for other in self._welcome() if phone and other.phone == phone]
        if len(same) >= limits.MAX_PAGES_A_PHONE:
            same[0].dismiss("This table is open in other tabs. Use one of those, or reload.")
        self._open.append(guest)
        self._count_present()
        try:
            yield guest
        finally:
            self._open.remove(guest)
            self._count_present()

    def _count_present(self) -> None:
        self._table.present = [guest.phone for guest in self._welcome() if guest.phone]
        self._table.seating_changed()

    def refresh(self) -> None:
        for guest in self._open:
            guest.refresh()

    def tell(self, event: Message) -> None:
        if event["event"] not in _EVENTS_KEPT_BACK:
            for guest in self._welcome():
                guest.feed.tell("events", event)

    def beat(self) -> None:
        """A page cannot see pings, so this is how it knows that its socket is alive."""
        for guest in self._welcome():
            guest.feed.tell("beats", 1)
