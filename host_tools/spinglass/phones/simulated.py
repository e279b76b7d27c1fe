"""`spinglass sim --phones`: the simulator and a table with phones, in one command."""

import asyncio
from typing import NamedTuple

from spinglass import device_code, terminal
from spinglass.claims import Claim
from spinglass.client import Client
from spinglass.phones.host import HostSite
from spinglass.phones.presence import Presence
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


def _accept_set_ups(device: Simulator) -> None:
    """Takes what the menu would suggest for a setting that nobody has chosen, such as a deck.

    A phone that starts a game skips the set-up, and would be left with no cards.
    """
    settings = device.command("get")["settings"]
    for mode in device_code.modes():
        for asked in device.command(f"setup {mode['name']}").get("setup", []):
            if asked["value"] != settings[asked["key"]]:
                device.command(f"set {asked['key']} {asked['value']}")


async def serve(
    device: Simulator, at: Listeners, claim: Claim, browser: bool, game: LiveGame | None
) -> None:
    """The phones reach the device through its serial socket, just as they would a Pico."""
    _accept_set_ups(device)
    table_url = at.table.url("http") + "/"
    client = Client(at.serial.url("socket"), _PATIENCE_S)
    try:
        async with table.serving(device, at.table, at.serial, game) as site:
            terminal.echo(f"Table: {table_url}")
            host = HostSite(client, at.phones, claim, table_url)
            await host.serve(
                at.scoreboard,
                browser,
                lambda: live.keep_time(device, site.step),
                lambda: host.pass_on_tones(site.feed),
                Presence(host.table, device).follow,
            )
    finally:  # after the socket has closed, or it would wait for a device whose time stands still
        await asyncio.to_thread(client.close)
