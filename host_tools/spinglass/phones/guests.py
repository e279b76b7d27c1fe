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

_EVENTS_KEPT_BACK = ("press", "menu", "fault")  # no page shows these


class Guest:
    """A seat page or, with no `phone`, the TV page."""

    def __init__(self, table: Table, actions: Actions, phone: str | None) -> None:
        self.feed = Feed()
        self.phone = phone
        self.dismissed = False
        self._table = table
        self._actions = actions
        self._code = table.seating.code
        self._beats = 0
        self.feed.show("beat", 0)  # tells the page to expect them

    @property
    def seat(self) -> int | None:
        return self._table.seating.seat_of(self.phone) if self.phone else None

    def beat(self) -> None:
        """A page cannot see pings, so this is how it knows that its socket is alive."""
        self._beats += 1
        self.feed.show("beat", self._beats)

    def dismiss(self, why: str) -> None:
        """It is told why, and from then on it neither hears nor is heard."""
        self.dismissed = True
        self.feed.show("dismissed", why)

    def refresh(self) -> None:
        table = self._table
        if self._code != table.seating.code:
            self.dismiss("The table has a new code. Scan it, or type the new address.")
        if not self.dismissed:
            shown = table.for_seat(self.seat) if self.phone else table.for_tv()
            for key, value in shown.items():
                self.feed.show(key, value)

    async def receive(self, page: Page, message: dict[str, Any]) -> None:
        if self.dismissed:
            raise SpinglassError("This page is no longer at the table.")
        # What is sent while the Wi-Fi is down arrives when it is back, and means something else.
        beat = message.get("beat")
        if isinstance(beat, int) and self._beats - beat > limits.MAX_LATE_BEATS:
            raise SpinglassError("That was held up on the way, so it was not taken. Try again.")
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
        self._last_press: Message = {}

    def _welcome(self) -> list[Guest]:
        return [guest for guest in self._open if not guest.dismissed]

    def is_full(self, phone: str | None) -> bool:
        """A phone that has a seat gets back to it, however many others are looking on."""
        if phone and self._table.seating.seat_of(phone):
            return sum(guest.phone == phone for guest in self._open) >= limits.MAX_SOCKETS_A_PHONE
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
        if event["event"] == "press":
            self._last_press = event
        if event["event"] not in _EVENTS_KEPT_BACK:
            hinted = self._hinted_by(event)
            for guest in self._welcome():
                if not (hinted and guest.phone) or guest.seat == hinted:
                    guest.feed.tell("events", event)

    def _hinted_by(self, event: Message) -> int | None:
        """The seat whose press a notice answers. "Your tile" would mislead on any other phone."""
        press = self._last_press
        follows = event["event"] == "notice" and press and event.get("seq") == press["seq"] + 1
        return int(press["button"][-1]) if follows and press["button"][-1].isdigit() else None

    def play(self, tone: object) -> None:
        for guest in self._welcome():
            guest.feed.tell("tones", tone)

    def beat(self) -> None:
        for guest in self._welcome():
            guest.beat()
