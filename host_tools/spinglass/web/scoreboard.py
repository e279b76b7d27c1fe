"""The scoreboard: what a device reports goes to the pages, and their requests go to the device."""

import asyncio
import time
from typing import Any

from spinglass.client import Client, Message
from spinglass.errors import SpinglassError
from spinglass.history import Recorder
from spinglass.judge import judge
from spinglass.web import server
from spinglass.web.feed import Feed, Page
from spinglass.web.listening import Listener
from spinglass.web.names import Names
from spinglass.web.suspense import reveal_ms

_BATCH_S = 0.08
_ASK_EVERY_S = 1.0  # the menu and the timer's length change without an event


class ScoreboardSite:
    html = "scoreboard.html"

    def __init__(self, client: Client, names: Names, recorder: Recorder) -> None:
        self.feed = Feed()
        self._client = client
        self._names = names
        self._recorder = recorder
        self._recorded: Message | None = None
        self._recording = asyncio.Lock()
        self._connected = self._knows_modes = False
        self._ask_at_s = 0.0
        self.feed.show("names", names.by_seat)
        names.on_change(lambda: self.feed.show("names", names.by_seat))

    async def follow(self) -> None:
        """The client blocks, so each call to it is made on a thread."""
        events: list[Message] = []
        while True:
            events = events or await asyncio.to_thread(list, self._client.events(_BATCH_S))
            for event in events:
                await self._hear(event)
            due = self._connected and (events or time.monotonic() >= self._ask_at_s)
            events = await self._show_state() if due else []

    async def _show_state(self) -> list[Message]:
        """Returns the events that came meanwhile. A vote among them holds the state back."""
        self._ask_at_s = time.monotonic() + _ASK_EVERY_S
        self._names.refresh()
        try:
            if not self._knows_modes:
                self.feed.show("modes", await asyncio.to_thread(self._client.modes))
                self._knows_modes = True
            state = await asyncio.to_thread(self._client.state)
        except SpinglassError:
            return []  # the events will tell of a lost device
        events = await asyncio.to_thread(list, self._client.events(0))
        if not any(map(reveal_ms, events)):
            self.feed.show("state", state)
        return events

    async def _hear(self, event: Message) -> None:
        await asyncio.sleep(reveal_ms(event) / 1000)
        match event["event"]:
            case "connected" | "disconnected":
                self._connected = event["event"] == "connected"
                self.feed.show("unplugged", event.get("message"))
                self._knows_modes = False
            case "game" | "state":
                # Only these are recorded: a state that we asked for can overtake an older event.
                self._recorded = event["state"]
                self._knows_modes &= event.get("reason") != "restart"  # perhaps with other games
                await self._record()
            case _:
                self.feed.tell("events", event)

    async def _record(self) -> None:
        async with self._recording:
            if self._recorded:
                await asyncio.to_thread(self._recorder.observe, self._recorded, self._names.by_seat)
            self.feed.show("race", self._recorder.series())
            self.feed.show("unrecorded", self._recorder.trouble)

    async def receive(self, page: Page, message: dict[str, Any]) -> None:
        client = self._client
        match message:
            case {"do": "refresh"}:
                self._ask_at_s = 0.0
            case {"do": "names", "names": dict(typed)}:
                try:
                    self._names.update(typed)
                finally:
                    await self._record()
            case {"do": "setup", "mode": str(mode)}:
                page.show("setup", (mode, await asyncio.to_thread(client.setup, mode)))
            case {"do": "new", "mode": str(mode), "seats": list(seats)}:
                await asyncio.to_thread(self._new_game, mode, seats, message.get("settings", {}))
            case {"do": "adjust", "seat": int(number), "delta": int(delta)}:
                await asyncio.to_thread(client.adjust, number, delta)
            case {"do": "finish"}:
                await asyncio.to_thread(client.finish)
            case {"do": "settings"}:
                page.show("settings", await asyncio.to_thread(self._settings))
            case {"do": "set", "key": str(key), "value": str(value)}:
                page.show("saved", (key, await asyncio.to_thread(client.set, key, value)))
                self._ask_at_s = 0.0
            case {"do": "judge", "root": str(root), "answer": str(answer)}:
                advice = await asyncio.to_thread(judge, root, answer)  # the first is slow
                page.show("advice", {"verdict": advice.verdict, "reason": advice.reason})
            case _:
                raise server.not_understood()
        page.tell("done", message["do"])

    def _new_game(self, mode: str, seats: list[int], settings: object) -> None:
        if not isinstance(settings, dict):
            raise server.not_understood()
        for key, value in settings.items():
            self._client.set(key, value)
        self._client.new(mode, *seats)

    def _settings(self) -> dict[str, Any]:
        client = self._client
        decks = [deck["name"] for deck in client.command("deck list")["decks"]]
        return {"values": client.settings(), "allowed": client.allowed(), "decks": decks}

    def page_left(self, page: Page) -> None:
        """A scoreboard holds no buttons down."""


async def serve(site: ScoreboardSite, http: Listener, browser: bool) -> None:
    async with server.serving(site, http):
        server.announce("Scoreboard", http, browser)
        await site.follow()
