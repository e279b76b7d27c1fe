"""Passes phones' lines on to the device, one phone at a time, and puts its refusals into words."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from spinglass.client import Message, NoAnswer, Refused
from spinglass.errors import SpinglassError
from spinglass.phones.table import NO_DEVICE, Table


class Relay:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._turn = asyncio.Lock()  # so presses reach the device in the order they came

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Message]:
        """Gives the state afresh: the menu may have opened, or play moved on, a moment ago."""
        async with self._turn:
            reply = await self.ask("state")
            if "menu" not in reply:
                raise SpinglassError("Phones need newer firmware: run spinglass install.")
            if reply["menu"]:
                raise SpinglassError("The device's menu is open. Phones wait until it closes.")
            yield reply["state"]

    async def ask(self, line: str) -> Message:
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
