"""`spinglass table`: the scoreboard, for a TV or a laptop."""

import click

from spinglass import terminal
from spinglass.cli._options import port_option
from spinglass.cli._web_options import PORT_NUMBER, host_option, no_browser_option
from spinglass.client import Client
from spinglass.data_folder import data_folder
from spinglass.history import Recorder
from spinglass.web.listening import listen
from spinglass.web.names import Names


@click.command()
@port_option
@host_option
@click.option(
    "--http-port",
    type=PORT_NUMBER,
    default=8752,
    show_default=True,
    metavar="N",
    help="The page's HTTP port; 0 takes any that is free.",
)
@no_browser_option
def command(port: str | None, host: str, http_port: int, no_browser: bool) -> None:
    """Show a device's game on a big scoreboard, and record it."""
    from spinglass.web import scoreboard, server  # `--help` should not wait for aiohttp to load

    http = listen(host, http_port, "--http-port")
    with Client(port, public=True) as client:
        terminal.echo(f"Device: {client.port}")
        site = scoreboard.ScoreboardSite(client, Names(data_folder() / "players.json"), Recorder())
        server.run_until_stopped(scoreboard.serve(site, http, browser=not no_browser))
