"""The scoreboard: what a device reports goes to the pages, and their requests go to the device."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from spinglass import saving
from spinglass.client import Client, Message, Refused
from spinglass.errors import SpinglassError
from spinglass.history import Recorder
from spinglass.history.game import unnamed
from spinglass.history.recorder import SHORT_WAIT_S
from spinglass.web import server
from spinglass.web.board_requests import BoardRequests
from spinglass.web.feed import Feed, Page
from spinglass.web.last_vote import LastVote
from spinglass.web.listening import Listener
from spinglass.web.names import SEATS, Names, checked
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
        self._requests = BoardRequests(client, self._rename, self._settings_changed)
        self._last_vote = LastVote()
        self._recorded: Message | None = None
        self._recording = asyncio.Lock()
        self._connected = self._knows_modes = False
        self._ask_at_s = 0.0
        self._sand_ms = 0  # the length of the next run, while the last one's is spent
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
        await self._record()  # the names may have changed, or the trouble with a file
        try:
            if not self._knows_modes:
                self.feed.show("modes", await asyncio.to_thread(self._client.modes))
                self._knows_modes = True
            state = await asyncio.to_thread(self._state)
        except SpinglassError:
            return []  # the events will tell of a lost device
        events = await asyncio.to_thread(list, self._client.events(0))
        if not any(map(reveal_ms, events)):
            self.feed.show("state", state | self._known_to_the_host(state))
        return events

    def _state(self) -> Message:
        state: Message = dict(self._client.state())
        if state.get("sand_in_use") is False and state["timer"]["state"] == "done":
            # Reading a setting holds a Pico up for an import, so it is not done with each state.
            if not self._sand_ms:
                with suppress(Refused):
                    self._sand_ms = 1000 * int(self._client.get("timer.seconds"))
            state["next_sand_ms"] = self._sand_ms or state["timer_ms"]
        else:
            self._sand_ms = 0
        return state

    def _known_to_the_host(self, state: Message) -> Message:
        """What pages draw with a game, though the device's state lacks it."""
        if not self._recorded or self._recorded.get("game_id") != state.get("game_id"):
            return {}
        return {"last_vote": self._last_vote.event, "played_as": self._recorder.fixed_names()}

    async def _hear(self, event: Message) -> None:
        await asyncio.sleep(reveal_ms(event) / 1000)
        self._last_vote.hear(event)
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
                if event["event"] == "menu" and not event["page"]:
                    self._settings_changed()
                self.feed.tell("events", event)

    async def _record(self) -> None:
        async with self._recording:
            self._names.refresh()  # another program's page may have just changed them
            if self._recorded:
                # A seat that a damaged file has lost was not cleared by anybody.
                cleared = {} if self._names.trouble else dict.fromkeys(SEATS, "")
                names = cleared | self._names.by_seat
                await asyncio.to_thread(self._recorder.observe, self._recorded, names, SHORT_WAIT_S)
            self.feed.show("race", self._recorder.series())
            self.feed.show("unsaved", saving.trouble())
            self.feed.show("unnamed", self._names.trouble)

    async def _rename(self, typed: dict[str, str], this_game: bool) -> None:
        if this_game and (fixed := self._recorder.fixed_names()):
            played_as = {str(seat): name for seat, name in fixed.items()}
            mended = checked({seat: typed[seat] for seat in typed if seat in played_as}, played_as)
            await asyncio.to_thread(self._recorder.rename, mended)
            # A seat that has been given to someone else for the next game stays theirs.
            next_game = {seat: unnamed(int(seat)) for seat in SEATS} | self._names.by_seat
            passed_on = {seat for seat in mended if next_game[seat] != played_as[seat]}
            typed = {seat: typed[seat] for seat in typed if seat not in passed_on}
        self._ask_at_s = 0.0
        self._names.update(typed)

    def _settings_changed(self) -> None:
        """The device sends no event for that."""
        self._ask_at_s, self._sand_ms = 0.0, 0
        self.feed.tell("settings_changed", True)

    async def receive(self, page: Page, message: dict[str, Any]) -> None:
        if message.get("do") == "refresh":
            self._ask_at_s = 0.0
        else:
            self._requests.take(page, message)

    def page_left(self, page: Page) -> None:
        self._requests.page_left(page)


async def serve(site: ScoreboardSite, http: Listener, browser: bool) -> None:
    async with server.serving(site, http):
        server.announce("Scoreboard", http, browser)
        await site.follow()
