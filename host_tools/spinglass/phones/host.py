"""Runs a table with phones: the host's own scoreboard, and the door to the network."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from spinglass import terminal
from spinglass.claims import Claim
from spinglass.client import Client, Message
from spinglass.data_folder import data_folder
from spinglass.history import Recorder
from spinglass.phones import door
from spinglass.phones.actions import Actions
from spinglass.phones.extensions import EXTENSIONS
from spinglass.phones.guests import Guests
from spinglass.phones.invitation import Invitation, invitation
from spinglass.phones.seating import SEATS
from spinglass.phones.table import Table
from spinglass.web import server
from spinglass.web.feed import Feed, Page
from spinglass.web.listening import Listener
from spinglass.web.names import Names
from spinglass.web.scoreboard import ScoreboardSite

_BEAT_S = 1
_LOOK_AT_NETWORKS_S = 5


class HostSite:
    """The scoreboard, with what only the host may do about phones.

    `device_url` is the simulator's table page, if the device is simulated.
    """

    def __init__(
        self, client: Client, listener: Listener, claim: Claim, device_url: str | None = None
    ) -> None:
        names = Names(data_folder() / "players.json")
        self._board = ScoreboardSite(client, names, Recorder())
        self.html, self.feed = self._board.html, self._board.feed
        self._listener = listener
        self._device_url = device_url
        self._invitation: Invitation | None = None
        self.table = Table(client, data_folder(), claim, EXTENSIONS)
        self.table.has_sound = device_url is not None
        self.table.free_abandoned_seats()
        self._guests = Guests(self.table, Actions(self.table, names))
        self.table.on_change = self._refresh
        self.table.on_event = self._guests.tell
        self.table.on_notice = self._announce

    def _refresh(self) -> None:
        self._guests.refresh()
        host = {
            "other_urls": self._invitation.urls[1:] if self._invitation else [],
            "device_url": self._device_url,
            "trouble": self.table.seating.trouble,
        }
        for key, value in self.table.beside_the_board(host=host).items():
            self.feed.show(key, value)

    def _announce(self, event: Message) -> None:
        self.feed.tell("events", event)

    async def receive(self, page: Page, message: dict[str, Any]) -> None:
        table = self.table
        match message:
            case {"do": "free_seat", "seat": int(seat)} if seat in SEATS:
                table.free(seat)
            case {"do": "new_code"}:
                table.renew_code()
                await self._invite()
            case {"do": "press", "button": "spin" | "timer" | "undo" as button}:
                await asyncio.to_thread(table.client.press, button)
            case _:
                await self._board.receive(page, message)

    def page_left(self, page: Page) -> None:
        self._board.page_left(page)

    async def _invite(self) -> None:
        """The computer may join a network, or change to another, at any time."""
        code = self.table.seating.code
        latest = await asyncio.to_thread(invitation, self._listener, code)
        if latest != self._invitation and code == self.table.seating.code:
            self._invitation, self.table.invitation = latest, latest.for_a_page()
            self._refresh()
            latest.print()

    async def _follow_networks(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_AT_NETWORKS_S)
            await self._invite()

    async def _keep_in_touch(self) -> None:
        while True:
            await asyncio.sleep(_BEAT_S)
            self._guests.beat()
            self.table.free_abandoned_seats()

    async def pass_on_tones(self, device: Feed) -> None:
        """`device` is the feed of the simulator's table page."""
        with device.opened() as page:
            while True:
                for tone in (await page.next_message()).get("tones", []):
                    self.feed.tell("tones", tone)
                    self._guests.play(tone)

    async def serve(
        self, http: Listener, browser: bool, *beside: Callable[[], Awaitable[None]]
    ) -> None:
        """`beside` is more work, which also runs until it is cancelled."""
        table = self.table
        folders = [door.STATIC, *(extension.static for extension in table.extensions)]
        answer = door.Door(table.seating, self._guests, folders).answer
        async with server.serving(self, http, *folders), server.answering(self._listener, answer):
            if table.seating.trouble:
                terminal.warn(f"Warning: {table.seating.trouble}")
            await self._invite()
            server.announce("Scoreboard", http, browser)
            await asyncio.gather(
                table.follow(self.feed),
                table.follow_seating(),
                self._board.follow(),
                self._keep_in_touch(),
                self._follow_networks(),
                *(work() for work in beside),
            )
