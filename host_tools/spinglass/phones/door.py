"""The one port that opens to the network. Without the code, all it serves is a form for the code.

/                the form
/CODE/           the seat page, with its files and its socket beside it
/CODE/tv/        the TV page, likewise
"""

import secrets
from html import escape
from pathlib import Path

from aiohttp import web

from spinglass.phones import limits
from spinglass.phones.guests import Guests
from spinglass.phones.seating import CODE_LENGTH, Seating, as_code, new_token, phone_of
from spinglass.web import server

STATIC = Path(__file__).parent / "static"
_SCOREBOARD = server.STATIC / "scoreboard.html"
COOKIE = "spinglass_phone"
_COOKIE_LIFE_S = 365 * 24 * 3600
_HEARTBEAT_S = 10  # a phone's radio naps, so it is given longer than a laptop to answer
_FORM_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
)


class Door:
    def __init__(self, seating: Seating, guests: Guests, folders: list[Path]) -> None:
        self._seating = seating
        self._guests = guests
        self._guesses = limits.Guesses()
        self._files = server.files_in(*folders)

    async def answer(self, request: web.Request) -> web.StreamResponse:
        first, _, rest = request.path[1:].partition("/")
        typed = first or request.query.get("code", "")
        if refusal := self._check(request, typed):
            status, words = refusal
            # A page is not told why its socket was refused, and would try again for ever.
            is_socket = request.path.endswith("/ws")
            return await _dismiss(request, words) if is_socket else _form(status, words)
        code = self._seating.code
        home = f"/{code[:4]}-{code[4:]}/"
        # The cookie and the pages' relative links need the address in one spelling.
        if rest.lower() == "tv" or (rest.lower() == "tv/" and request.path != f"{home}tv/"):
            raise web.HTTPFound(f"{home}tv/")
        if not request.path.startswith(home):
            raise web.HTTPFound(home)
        token = request.cookies.get(COOKIE)
        if rest == "tv/ws":
            return await self._converse(request, None)
        if rest == "ws" and token:
            return await self._converse(request, phone_of(token))
        if rest == "ws":
            return await _dismiss(request, "A cookie keeps your seat. Allow cookies, and reload.")
        if rest == "tv/":
            return server.file_response(_SCOREBOARD)
        if rest:
            return server.file_response(self._files.get(rest.removeprefix("tv/")))
        response = web.Response(text=_seat_page(), content_type="text/html", headers=server.HEADERS)
        token = token or new_token()
        response.set_cookie(
            COOKIE, token, max_age=_COOKIE_LIFE_S, path=home, httponly=True, samesite="Lax"
        )
        return response

    def _check(self, request: web.Request, typed: str) -> tuple[int, str] | None:
        """An HTTP status and its words, or None if the code is right."""
        address, code = request.remote or "", as_code(typed)
        if not typed:
            return 200, "It ends the address that the TV or the computer shows."
        if len(code) != CODE_LENGTH or not code.isascii():  # as when a browser asks for an icon
            return 404, f"The code has {CODE_LENGTH} letters."
        # A seated phone has the code, and must not be shut out by a guesser behind the same router.
        seated = self._seating.seat_of(phone_of(request.cookies.get(COOKIE, "")))
        if not seated and self._guesses.used_up(address):
            minutes = limits.WRONG_CODES_FORGOTTEN_S // 60
            return 429, f"Too many wrong codes. Wait {minutes} minutes, and try again."
        if not secrets.compare_digest(code, self._seating.code):
            if not seated:
                self._guesses.note_wrong(address, code)
            return 403, "That code is wrong, or old. Scan or type the one that the TV shows."
        return None

    async def _converse(self, request: web.Request, phone: str | None) -> web.WebSocketResponse:
        if self._guests.is_full(phone):
            why = "Too many pages are open at this table. Close one, and reload."
            return await _dismiss(request, why)
        socket = await _accept(request)
        with self._guests.visiting(phone) as guest:
            await server.converse(guest, socket, limits.Traffic().admit)
        return socket


async def _accept(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        heartbeat=_HEARTBEAT_S, max_msg_size=limits.CUT_OFF_BYTES, compress=False
    )
    await socket.prepare(request)
    return socket


async def _dismiss(request: web.Request, why: str) -> web.WebSocketResponse:
    socket = await _accept(request)
    await socket.send_json({"dismissed": why})
    return socket


def _seat_page() -> str:
    """It has the scoreboard's `<main>`, so that the script which fills that serves both."""
    board = _SCOREBOARD.read_text(encoding="utf-8")
    main = board[board.index("<main") : board.index("</main>")] + "</main>"
    page = (STATIC / "seat.html").read_text(encoding="utf-8")
    return page.replace("<!-- the scoreboard's main -->", main)


def _form(status: int, words: str) -> web.Response:
    page = (STATIC / "code.html").read_text(encoding="utf-8").replace("{words}", escape(words))
    headers = server.HEADERS | {"Content-Security-Policy": _FORM_POLICY}
    return web.Response(status=status, text=page, content_type="text/html", headers=headers)
