"""`spinglass sim --phones`: the simulator and a table with phones, in one command."""

import asyncio
from typing import NamedTuple

from spinglass import terminal
from spinglass.client import Client
from spinglass.phones.host import HostSite
from spinglass.sim import live
from spinglass.sim.live_game import LiveGame
from spinglass.sim.simulator import Simulator
from spinglass.web import table
from spinglass.web.listening import Listener

_PATIENCE_S = 10  # the device shares this program's time, so it is slow whenever the computer is


class Listeners(NamedTuple):
    table: Listener
    serial: Listener
    scoreboard: Listener
    phones: Listener


async def serve(device: Simulator, at: Listeners, browser: bool, game: LiveGame | None) -> None:
    """The phones reach the device through its serial socket, just as they would a Pico."""
    table_url = at.table.url("http") + "/"
    client = Client(at.serial.url("socket"), _PATIENCE_S, public=True)
    async with table.serving(device, at.table, at.serial, game) as site:
        try:
            terminal.echo(f"Table: {table_url}")
            host = HostSite(client, at.phones, table_url)
            await host.serve(at.scoreboard, browser, lambda: live.keep_time(device, site.step))
        finally:
            await asyncio.to_thread(client.close)
