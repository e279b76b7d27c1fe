"""Serves one page: its files, and a WebSocket that carries JSON objects both ways."""

import asyncio
import json
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from spinglass import terminal
from spinglass.errors import SpinglassError
from spinglass.web.feed import Feed, Page
from spinglass.web.listening import Listener

STATIC = Path(__file__).parent / "static"
# Not from `mimetypes`: on Windows that often calls a script plain text, and no module would load.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_HEARTBEAT_S = 4  # finds a page that vanished, perhaps with a button down
_MAX_MESSAGE_BYTES = 16_384


class Correspondent(Protocol):
    """Our end of a page's WebSocket."""

    feed: Feed

    async def receive(self, page: Page, message: dict[str, Any]) -> None:
        """Raises SpinglassError to refuse; the page shows the sentence."""

    def page_left(self, page: Page) -> None: ...


class Site(Correspondent, Protocol):
    html: str


def files_in(*folders: Path) -> dict[str, Path]:
    """The scripts, styles and pictures that pages load, by name: the usual ones, and these."""
    paths = (path for folder in (STATIC, *folders) for path in folder.iterdir())
    return {path.name: path for path in paths if path.suffix in _TYPES.keys() - {".html"}}


def file_response(path: Path | None) -> web.Response:
    if not path:
        raise web.HTTPNotFound
    return web.Response(
        body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8", headers=HEADERS
    )


def serving(site: Site, listener: Listener, *folders: Path) -> AbstractAsyncContextManager[None]:
    files = files_in(*folders) | {"": STATIC / site.html}

    async def answer(request: web.Request) -> web.StreamResponse:
        if request.path != "/ws":
            return file_response(files.get(request.path[1:]))
        socket = web.WebSocketResponse(heartbeat=_HEARTBEAT_S, max_msg_size=_MAX_MESSAGE_BYTES)
        await socket.prepare(request)
        await converse(site, socket)
        return socket

    return answering(listener, answer)


@asynccontextmanager
async def answering(listener: Listener, answer: Handler) -> AsyncIterator[None]:
    """Gives `answer` each GET that the listener welcomes. At the end, open sockets are cut."""
    under_way: set[asyncio.Task[Any]] = set()

    async def guarded(request: web.Request) -> web.StreamResponse:
        if not listener.welcomes(request.headers.get("Host", ""), request.headers.get("Origin")):
            raise web.HTTPForbidden(text="Open Spinglass at the address that it printed.\n")
        task = asyncio.ensure_future(answer(request))
        under_way.add(task)
        task.add_done_callback(under_way.discard)
        return await task

    app = web.Application()
    app.add_routes([web.get("/{path:.*}", guarded)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener.socket).start()
        yield
    finally:
        for task in under_way:
            task.cancel()
        await runner.cleanup()


async def converse(
    site: Correspondent,
    socket: web.WebSocketResponse,
    admit: Callable[[str], None] = lambda text: None,
) -> None:
    """`admit` sees each message before it is decoded, and raises SpinglassError to refuse it."""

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
                        admit(frame.data)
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
