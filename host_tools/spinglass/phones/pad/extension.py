"""Plugs the pad into the phones' server. The pad waits for the device, so it works on a thread."""

import asyncio
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spinglass.judge import alike, judge
from spinglass.phones.extension import Extension
from spinglass.phones.pad.pad import Pad

if TYPE_CHECKING:
    from spinglass.phones.table import Table


def load_dictionaries() -> None:
    """This takes a few seconds, which the reveal does not have."""
    judge("egg", "eggnog")
    alike("2 eggs", "2nd egs")


class PhrasePad(Extension):
    mode = "phrases"
    static = Path(__file__).with_name("static")
    seat_script = "pad-seat.js"
    tv_script = "pad-tv.js"
    style = "pad.css"

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._pad = Pad(table.client, table.folder)
        self._loader = threading.Thread(target=load_dictionaries, daemon=True)

    async def changed(self) -> None:
        state = self.table.state
        if state and state["mode"] == self.mode and self._loader.ident is None:
            self._loader.start()
        await self._work(self._pad.follow, state)

    async def receive(self, seat: int, message: dict[str, Any]) -> None:
        await self._work(self._pad.receive, seat, message)

    def withholds(self, seat: int) -> set[str]:
        return self._pad.views.withheld.get(seat, set())

    async def _work(self, method: Callable[..., None], *arguments: object) -> None:
        pad, table = self._pad, self.table
        pad.phones, pad.online = table.seating.phones, table.online
        try:
            await asyncio.to_thread(method, *arguments)
        finally:
            table.show_tv(pad.views.tv)
            for seat, phone in table.seating.phones.items():
                if phone == pad.phones.get(seat):  # it may have changed hands in the wait
                    table.show_seat(seat, pad.views.seats.get(seat))
            while pad.notices:
                table.announce(pad.notices.pop(0))
