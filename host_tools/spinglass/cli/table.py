"""`spinglass table`: the scoreboard, for a TV or a laptop."""

from contextlib import ExitStack

import click

from spinglass import terminal
from spinglass.cli._options import port_option
from spinglass.cli._web_options import (
    host_option,
    http_port_option,
    listen_for_phones,
    no_browser_option,
    phones_options,
    warn_if_open,
)
from spinglass.client import Client
from spinglass.data_folder import data_folder
from spinglass.history import Recorder
from spinglass.phones.seating import claiming
from spinglass.web.listening import listen
from spinglass.web.names import Names


@click.command()
@port_option
@host_option
@http_port_option("The page's HTTP port")
@phones_options
@no_browser_option
def command(
    port: str | None,
    host: str,
    http_port: int,
    phones: bool,
    phones_address: str | None,
    phones_port: int | None,
    no_browser: bool,
) -> None:
    """Show a device's game on a big scoreboard, and record it."""
    from spinglass.web import scoreboard, server  # `--help` should not wait for aiohttp to load

    with ExitStack() as stack:
        claim = stack.enter_context(claiming(data_folder())) if phones else None
        http = listen(host, http_port, "--http-port")
        door = listen_for_phones(phones, phones_address, phones_port)
        client = stack.enter_context(Client(port))
        terminal.echo(f"Device: {client.port}")
        if door and claim:
            from spinglass.phones.host import HostSite

            warn_if_open(http, "the scoreboard")
            server.run_until_stopped(HostSite(client, door, claim).serve(http, not no_browser))
            return
        site = scoreboard.ScoreboardSite(client, Names(data_folder() / "players.json"), Recorder())
        server.run_until_stopped(scoreboard.serve(site, http, browser=not no_browser))
