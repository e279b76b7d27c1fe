"""The simulator's table page: chip models out, button contacts in."""

import base64
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from spinglass import device_code, terminal
from spinglass.sim import live, look, serial_ports
from spinglass.sim.live_game import LiveGame
from spinglass.sim.shared_port import SharedPort
from spinglass.sim.simulator import Simulator
from spinglass.web import server
from spinglass.web.feed import Feed, Page
from spinglass.web.listening import Listener
from spinglass.web.narrator import Narrator


class TableSite:
    html = "table.html"

    def __init__(self, device: Simulator, game: LiveGame | None = None) -> None:
        self.feed = Feed()
        self.port = SharedPort(device)
        self._device = device
        self._game = game
        self._buttons = list(device_code.button_pins())
        self._fingers = live.Fingers(device)
        self._narrator = Narrator(self.port, self.feed)
        self._pixels = b""
        self.feed.show("layout", look.layout() | {"ring_size": device.parts.ring_size})

    async def receive(self, page: Page, message: dict[str, Any]) -> None:
        match message:
            case {"press": button} if button in self._buttons:
                self._narrator.pressed.pop(button[-1], None)
                self._fingers.press(page, button)
            case {"release": button} if button in self._buttons:
                self._fingers.release(page, button)
            case {"power_cycle": True}:
                self._device.power_cycle()
            case _:
                raise server.not_understood()

    def page_left(self, page: Page) -> None:
        self._fingers.release_all(page)

    def _shown_down(self) -> list[str]:
        """A seat's button goes by the name that the device gave its press: `seat3` in a vote."""
        names = self._narrator.pressed
        down = (
            names.get(name[-1]) if name[-1].isdigit() else name for name in self._fingers.down()
        )
        return sorted(set(filter(None, down)))

    def _follow(self, game: LiveGame) -> None:
        if self._narrator.fault:
            game.note_fault(self._narrator.fault)
            self._narrator.fault = None
            terminal.echo_lines(game.trouble, err=True)
        if self._device.crashes:
            game.trouble = self._device.crashes[-1]
        if game.reload_if_saved():
            terminal.echo_lines(game.trouble or f"Loaded {game.path.name}.", err=bool(game.trouble))
        self.feed.show("game_trouble", game.trouble)

    def step(self) -> None:
        device, parts, feed = self._device, self._device.parts, self.feed
        if self._game:
            self._follow(self._game)
        self.port.notice_restart()
        while device.crashes:
            terminal.echo_lines(
                f"The firmware crashed.\n{device.crashes.pop(0).rstrip()}", err=True
            )
        feed.show("stopped", device.at_prompt)
        feed.show("down", self._shown_down())
        feed.show("leds", [look.led_glow(values) for values in parts.leds.colours()])
        feed.show("bulbs", [(c.rows(), look.matrix_level(c)) for c in parts.matrices.chips])
        feed.show("upside_down", parts.screen.upside_down)
        if (pixels := parts.screen.pixels()) != self._pixels:
            self._pixels, self._narrator.out_of_date = pixels, True
            feed.show("screen", base64.b64encode(pixels).decode())
        while parts.buzzer.changes:
            feed.tell("tones", parts.buzzer.changes.popleft())
        self._narrator.step(device.now_ms)


async def serve(
    device: Simulator, http: Listener, serial: Listener, browser: bool, game: LiveGame | None = None
) -> None:
    async with serving(device, http, serial, game) as site:
        server.announce("Table", http, browser)
        await live.keep_time(device, site.step)


@asynccontextmanager
async def serving(
    device: Simulator, http: Listener, serial: Listener, game: LiveGame | None
) -> AsyncIterator[TableSite]:
    """Opens the page and the serial ports. The device's time is for the caller to keep."""
    site = TableSite(device, game)
    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(serial_ports.socket_port(site.port, serial))
        pty = await stack.enter_async_context(serial_ports.pty_port(site.port))
        await stack.enter_async_context(server.serving(site, http))
        ports = [url, pty] if pty else [url]
        site.feed.show("ports", ports)
        for name in ports:
            terminal.echo(f"Serial port: {name}")
        yield site
