"""What a phone can do. Its seat comes from its token, and never from what it sends."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from spinglass.errors import SpinglassError
from spinglass.phones import limits
from spinglass.phones.buttons import BUTTONS, Offer
from spinglass.phones.proposing import Proposing
from spinglass.phones.relay import Relay
from spinglass.phones.seating import SEATS
from spinglass.phones.sitting import Sitting
from spinglass.phones.table import Table
from spinglass.web.feed import Page
from spinglass.web.names import Names, SameName
from spinglass.web.server import not_understood


class Actions:
    def __init__(self, table: Table, names: Names) -> None:
        self._table = table
        self._relay = Relay(table)
        self._sitting = Sitting(table, names)
        self._proposing = Proposing(table, self._relay)
        # Phones with no seat share one, so that a new cookie does not bring a new allowance.
        self._allowance_of = lru_cache(4 * len(SEATS))(lambda phone: limits.for_actions())

    async def carry_out(self, phone: str, page: Page, message: dict[str, Any]) -> None:
        seat = self._table.seating.seat_of(phone)
        if message.get("do") != "extension":
            self._allowance_of(phone if seat else None).spend()
        match message:
            case {"do": "sit", "seat": int(wanted), "name": str(name)} if wanted in SEATS:
                try:
                    self._sitting.sit(phone, int(wanted), name, message.get("moved") is True)
                except SameName as same:
                    if self._sitting.may_give_up_name(int(same.other_seat)):
                        page.tell("namesakes", int(same.other_seat))
                    raise
            case {"do": "sit"}:
                raise not_understood()
            case _ if not seat:
                raise SpinglassError("Take a seat first.")
            case {"do": "leave"}:
                self._sitting.leave(phone, seat)
            case {"do": "leave_game"}:
                async with self._relay.turn():
                    await self._relay.ask(f"seat remove {seat}")
            case {"do": "press", "button": button} if button in BUTTONS:
                line = f"press {_at(button, seat)}"
                await self._send(seat, line, lambda it: button in it.presses)
            case {"do": "hold", "button": button} if button in BUTTONS:
                line = f"hold {_at(button, seat)}"
                await self._send(seat, line, lambda it: button in it.holds | it.rare_holds)
            case {"do": "add" | "subtract" as verb, "typed": str(typed)}:
                points = _number(typed) if verb == "add" else -abs(_number(typed))
                await self._send(seat, f"adjust {seat} {points}", lambda it: it.number)
                page.tell("added", points)
            case {"do": "undo"}:
                await self._proposing.undo(seat)
            case {"do": "finish"}:
                await self._proposing.finish(seat)
            case {"do": "start", "mode": str(mode)}:
                await self._proposing.start(seat, mode)
            case {"do": "agree", "number": int(number)}:
                await self._proposing.agree(seat, number)
            case {"do": "decline", "number": int(number)}:
                self._proposing.drop(number)
            case {"do": "extension", "message": dict(inner)}:
                async with self._table.extension() as extension:
                    if self._table.seating.seat_of(phone) == seat:  # it may be lost in the wait
                        await extension.receive(seat, inner)
            case _:
                raise not_understood()

    async def _send(self, seat: int, line: str, is_offered: Callable[[Offer], bool]) -> None:
        async with self._relay.turn() as state:
            if not is_offered(self._table.offer(state, seat)):
                raise SpinglassError("That is not for your seat just now.")
            await self._relay.ask(line)


def _at(button: str, seat: int) -> str:
    return f"{button}{seat}" if button in ("yes", "no") else button


def _number(typed: str) -> int:
    with suppress(ValueError):
        if 0 < abs(number := int(typed.replace("\N{MINUS SIGN}", "-"))) < 10**limits.MAX_DIGITS:
            return number
    raise SpinglassError(
        f"Type a whole number such as 25, of up to {limits.MAX_DIGITS} digits, and not 0."
    )
