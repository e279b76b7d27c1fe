"""Serves one page: its files, and a WebSocket that carries JSON objects both ways."""

import asyncio
import json
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from spinglass import terminal
from spinglass.errors import SpinglassError
from spinglass.web.feed import Feed, Page
from spinglass.web.listening import Listener

_STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`: on Windows that often calls a script plain text, and no module would load.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_HEARTBEAT_S = 4  # finds a page that vanished, perhaps with a button down
_MAX_MESSAGE_BYTES = 16_384


class Site(Protocol):
    html: str
    feed: Feed

    async def receive(self, page: Page, message: dict[str, Any]) -> None:
        """Raises SpinglassError to refuse; the page shows the sentence."""

    def page_left(self, page: Page) -> None: ...


@asynccontextmanager
async def serving(site: Site, listener: Listener) -> AsyncIterator[None]:
    files = {f"/{path.name}": path for path in _STATIC.iterdir() if path.suffix != ".html"}
    files["/"] = _STATIC / site.html
    conversations: set[asyncio.Task[Any]] = set()

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not listener.welcomes(request.headers.get("Host", ""), request.headers.get("Origin")):
            raise web.HTTPForbidden(text="Open Spinglass at the address that it printed.\n")
        return await handler(request)

    async def send_file(request: web.Request) -> web.Response:
        path = files.get(request.path)
        if not path or path.suffix not in _TYPES:
            raise web.HTTPNotFound
        return web.Response(
            body=path.read_bytes(),
            content_type=_TYPES[path.suffix],
            charset="utf-8",
            headers=_HEADERS,
        )

    async def open_socket(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=_HEARTBEAT_S, max_msg_size=_MAX_MESSAGE_BYTES)
        await socket.prepare(request)
        conversation = asyncio.create_task(_converse(site, socket))
        conversations.add(conversation)
        conversation.add_done_callback(conversations.discard)
        await conversation
        return socket

    app = web.Application(middlewares=[guard])
    app.add_routes([web.get("/ws", open_socket), web.get("/{file:.*}", send_file)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener.socket).start()
        yield
    finally:
        for conversation in conversations:
            conversation.cancel()
        await runner.cleanup()


async def _converse(site: Site, socket: web.WebSocketResponse) -> None:
    async def keep_up_to_date() -> None:
        with suppress(ConnectionError):
            while True:
                await socket.send_json(await page.next_message())

    with site.feed.opened() as page:
        sending = asyncio.create_task(keep_up_to_date())
        try:
            async for frame in socket:
                try:
                    if frame.type == WSMsgType.TEXT:
                        await site.receive(page, _decode(frame.data))
                except SpinglassError as error:
                    page.tell("refusals", str(error))
        finally:
            sending.cancel()
            site.page_left(page)


def _decode(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text), dict):
            return message
    raise not_understood()


def not_understood() -> SpinglassError:
    return SpinglassError("The server did not understand this page: reload it.")


def announce(title: str, listener: Listener, browser: bool) -> None:
    """Ends what a command prints as it starts."""
    url = listener.url("http") + "/"
    terminal.echo(f"{title}: {url}")
    if listener.exposed:
        terminal.echo("Anyone on your network can use it too, at this computer's name or address.")
    terminal.echo("Press Ctrl-C to stop.")
    if browser:  # some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C, `kill` and a closed terminal all cancel `work`, so that it can tidy up."""

    async def main() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

        def cancel_once() -> None:
            if not task.cancelling():
                task.cancel()

        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(cancel_once))
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(main())
