"""Undoing, finishing and starting games from phones."""

import asyncio
from itertools import count

from spinglass.client import Message
from spinglass.errors import SpinglassError
from spinglass.phones.buttons import under_way
from spinglass.phones.proposal import LAPSES_S, Proposal
from spinglass.phones.relay import Relay
from spinglass.phones.table import Table


class Proposing:
    def __init__(self, table: Table, relay: Relay) -> None:
        self._table = table
        self._relay = relay
        self._numbers = count(1)

    async def undo(self, seat: int) -> None:
        async with self._relay.turn() as state:
            if "game_id" not in state:
                raise SpinglassError("There is no game, so there is nothing to undo.")
            await self._propose(seat, "tap undo", "undo the last step", state)

    async def finish(self, seat: int) -> None:
        async with self._relay.turn() as state:
            if not (under_way(state) and self._mode(state["mode"])["can_finish"]):
                raise SpinglassError("There is no game in play that can be finished early.")
            await self._propose(seat, "finish", "finish the game", state)

    async def start(self, seat: int, name: str) -> None:
        mode = self._mode(name)
        if name == "remote":
            raise SpinglassError("A program on the computer starts that one.")
        async with self._relay.turn() as state:
            line, title = f"new {mode['name']}", mode["title"]
            if under_way(state) or state["voted"] or state["mode"] == "remote":
                await self._propose(seat, line, f"drop this game and start {title}", state)
            else:
                await self._relay.ask(line)
                self._table.announce(f"{self._table.name_of(seat)} has chosen {title}.")

    async def agree(self, seat: int, number: int) -> None:
        async with self._relay.turn() as state:
            proposal = self._table.proposal
            if not (proposal and proposal.number == number and proposal.stands(state)):
                raise SpinglassError("That request has lapsed, or has been answered.")
            if proposal.seat == seat:
                raise SpinglassError("Another phone must agree to that.")
            self.drop(number)
            self._table.announce(f"{self._table.name_of(seat)} agrees.")
            await self._relay.ask(proposal.line)

    def drop(self, number: int) -> None:
        if self._table.proposal and self._table.proposal.number == number:
            self._table.proposal = None
            self._table.on_change()

    def _mode(self, name: str) -> Message:
        if mode := next((each for each in self._table.modes if each["name"] == name), None):
            return mode
        raise SpinglassError("The device has no such game.")

    async def _propose(self, seat: int, line: str, words: str, state: Message) -> None:
        table = self._table
        if state.get("seats") == [seat]:  # it touches nobody else
            await self._relay.ask(line)
        elif table.seated <= {seat}:
            raise SpinglassError("That takes two phones. Use the device or the computer.")
        else:
            table.proposal = Proposal(next(self._numbers), seat, line, words, state)
            asyncio.get_running_loop().call_later(LAPSES_S, self.drop, table.proposal.number)
            table.announce(f"{table.name_of(seat)} asks to {words}.")
            table.on_change()
