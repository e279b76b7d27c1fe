"""With no Pico, the seated phones are everyone who is there, so the device is told who they are."""

import asyncio
from contextlib import suppress

from spinglass.errors import SpinglassError
from spinglass.phones.table import Table
from spinglass.sim.simulator import Simulator

_KEY, _DEFAULT = "table.seats", "all"
_LOOK_EVERY_S = 0.02
_LOOKS_AN_ASKING = 50  # the device sends no event when a setting changes


class Presence:
    """What it sets never reaches the flash folder, so no kind of exit leaves that behind."""

    def __init__(self, table: Table, device: Simulator) -> None:
        self._table = table
        self._device = device
        self._ours = {_DEFAULT}  # any other value is the owner's choice, and stands
        self._told: tuple[object, str] | None = None

    async def follow(self) -> None:
        while True:
            seated = self._table.seated
            with suppress(SpinglassError):  # the scoreboard tells of a device that has stopped
                await self._bring_into_step(seated)
            for _ in range(_LOOKS_AN_ASKING):
                if self._table.seated != seated:
                    break
                await asyncio.sleep(_LOOK_EVERY_S)

    async def _bring_into_step(self, seated: set[int]) -> None:
        client, device = self._table.client, self._device
        wanted = ",".join(map(str, sorted(seated))) if 0 < len(seated) < 8 else _DEFAULT
        value = await asyncio.to_thread(client.get, _KEY)
        if value not in self._ours:
            self._ours, device.passing_settings = {_DEFAULT}, frozenset()
            if seated and value != wanted and self._told != (value, wanted):
                self._table.announce(f"Who is here is set to {value}, so a vote waits for those.")
            self._told = value, wanted
        elif value != wanted:
            self._ours.add(wanted)  # beside the old, for the reply may be lost
            device.passing_settings |= {(_KEY, wanted)}
            await asyncio.to_thread(client.set, _KEY, wanted)
            self._ours = {_DEFAULT, wanted}
            await self._close_vote_that_waits_for_nobody()

    async def _close_vote_that_waits_for_nobody(self) -> None:
        """The device looks only at a press, and the last who had yet to press may have left."""
        client = self._table.client
        reply = await asyncio.to_thread(client.command, "state")
        state = reply["state"]
        is_free_vote = "game_id" not in state and "tally" in state and len(state["voted"]) > 1
        if is_free_vote and not (state["prompt"]["acting"] or reply["menu"]):
            await asyncio.to_thread(client.tap, "spin")
