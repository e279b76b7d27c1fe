"""What a phone can do. Its seat comes from its token, and never from what it sends."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from spinglass.client import Message, NoAnswer, Refused
from spinglass.errors import SpinglassError
from spinglass.phones import limits
from spinglass.phones.buttons import Offer, under_way
from spinglass.phones.seating import SEATS
from spinglass.phones.table import NO_DEVICE, Table
from spinglass.web.feed import Page
from spinglass.web.names import MAX_LETTERS, Names, NotSaved, SameName
from spinglass.web.server import not_understood

_BUTTONS = ("yes", "no", "spin", "timer")
_MAX_DIGITS = 5


class Actions:
    def __init__(self, table: Table, names: Names) -> None:
        self._table = table
        self._names = names
        self._allowances: dict[int | None, limits.Allowance] = defaultdict(limits.for_actions)
        self._device_turn = asyncio.Lock()  # so presses reach the device in the order they came

    async def carry_out(self, phone: str, page: Page, message: dict[str, Any]) -> None:
        seat = self._table.seating.seat_of(phone)
        if message.get("do") != "extension":
            self._allowances[seat].spend()
        match message:
            case {"do": "sit", "seat": int(wanted), "name": str(name)} if wanted in SEATS:
                try:
                    self._sit(phone, int(wanted), name, message.get("moved") is True)
                except SameName as same:
                    if self._may_give_up_name(int(same.other_seat)):
                        page.tell("namesakes", int(same.other_seat))
                    raise
            case _ if not seat:
                raise SpinglassError("Take a seat first.")
            case {"do": "leave"}:
                self._table.free(seat)
                if self._may_give_up_name(seat):
                    self._name({str(seat): ""})
            case {"do": "press", "button": button} if button in _BUTTONS:
                await self._send(
                    seat, f"press {_at(button, seat)}", lambda it: button in it.presses
                )
            case {"do": "hold", "button": button} if button in _BUTTONS:
                await self._send(seat, f"hold {_at(button, seat)}", lambda it: button in it.holds)
            case {"do": "add" | "subtract" as verb, "typed": str(typed)}:
                points = _number(typed) if verb == "add" else -abs(_number(typed))
                await self._send(seat, f"adjust {seat} {points}", lambda it: it.number)
            case {"do": "extension", "message": dict(inner)}:
                async with self._table.extension() as extension:
                    if self._table.seating.seat_of(phone) == seat:  # it may be lost in the wait
                        await extension.receive(seat, inner)
            case _:
                raise not_understood()

    def _sit(self, phone: str, seat: int, name: str, moved: bool) -> None:
        table = self._table
        if held := table.seating.seat_of(phone):
            raise SpinglassError(f"This phone has seat {held}. Leave that one first.")
        if seat in table.seated:
            raise SpinglassError(f"Seat {seat} is taken. Choose another.")
        if not any(letter.isprintable() and not letter.isspace() for letter in name):
            raise SpinglassError(f"Type your name first, in up to {MAX_LETTERS} letters.")
        try:
            self._name({str(seat): name})
        except SameName as same:
            if not (moved and self._may_give_up_name(int(same.other_seat))):
                raise
            self._name({same.other_seat: "", str(seat): name})
        table.seating.take(seat, phone)
        table.seating_changed()
        # Said aloud, so that nobody takes the seat of a player with real buttons unnoticed.
        table.announce(f"{self._names.by_seat.get(str(seat), 'A phone')} has taken seat {seat}.")

    def _may_give_up_name(self, seat: int) -> bool:
        state = self._table.state
        playing = state and under_way(state) and seat in state["seats"]
        return not playing and seat not in self._table.seated

    def _name(self, changes: dict[str, str]) -> None:
        with suppress(NotSaved):  # they hold for this evening, and the host is told of the folder
            self._names.update(changes)

    async def _send(self, seat: int, line: str, is_offered: Callable[[Offer], bool]) -> None:
        async with self._device_turn:
            # Asked afresh, since the menu may have opened or the turn moved on a moment ago.
            reply = await self._ask("state")
            if "menu" not in reply:
                raise SpinglassError("Phones need newer firmware: run spinglass install.")
            if reply["menu"]:
                raise SpinglassError("The device's menu is open. Phones wait until it closes.")
            if not is_offered(self._table.offer(reply["state"], seat)):
                raise SpinglassError("That is not for your seat just now.")
            await self._ask(line)

    async def _ask(self, line: str) -> Message:
        missing = SpinglassError(f"The device is not there. {NO_DEVICE}")
        if self._table.unplugged:
            raise missing
        try:
            return await asyncio.to_thread(self._table.client.command, line)
        except Refused as refusal:
            words = str(refusal).rstrip(".")
            raise SpinglassError(f"{words[:1].upper()}{words[1:]}.") from refusal
        except NoAnswer as error:
            raise SpinglassError(
                "The device did not answer. See whether that counted before you try again."
            ) from error
        except SpinglassError as error:  # its words name this computer's ports
            raise missing from error


def _at(button: str, seat: int) -> str:
    return f"{button}{seat}" if button in ("yes", "no") else button


def _number(typed: str) -> int:
    with suppress(ValueError):
        if 0 < abs(number := int(typed.replace("\N{MINUS SIGN}", "-"))) < 10**_MAX_DIGITS:
            return number
    raise SpinglassError(
        f"Type a whole number such as 25, of up to {_MAX_DIGITS} digits, and not 0."
    )
