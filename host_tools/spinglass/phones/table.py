"""The table as phones see it. `for_seat` and `for_tv` decide all that leaves this computer."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from spinglass.claims import Claim
from spinglass.client import Client, Message
from spinglass.errors import SpinglassError
from spinglass.phones import buttons
from spinglass.phones.extension import Extension
from spinglass.phones.proposal import Proposal
from spinglass.phones.seating import SEATS, Seating
from spinglass.web.feed import Feed

# Of what the scoreboard shows, the parts that are about the game and not about this computer.
_FOR_SEATS = ("state", "names", "modes")
_FOR_TV = (*_FOR_SEATS, "race")
NO_DEVICE = "Check its cable at the computer."


class Table:
    """It follows the scoreboard's feed, so no phone learns a vote's result before the TV does."""

    def __init__(
        self, client: Client, folder: Path, claim: Claim, extensions: Iterable[type[Extension]] = ()
    ) -> None:
        self.client = client
        self.folder = folder
        self.seating = Seating(folder / "phones.json", claim=claim)
        self.invitation: dict[str, Any] = {}
        self.proposal: Proposal | None = None
        self.has_sound = False  # only a simulated device needs the pages for its buzzer
        self.present: list[str] = []  # a phone for each seat page that is open
        self.on_change: Callable[[], None] = lambda: None
        self.on_event: Callable[[Message], None] = lambda event: None
        self.on_notice: Callable[[Message], None] = lambda event: None
        self._board: dict[str, Any] = {}
        self._private: dict[int, Message] = {}
        self._seat_views: dict[int, Any] = {}
        self._tv_view: Any = None
        self._seating_changed = asyncio.Event()
        self._turn = asyncio.Lock()
        self.extensions = [make(self) for make in extensions]

    # For extensions.

    @property
    def state(self) -> Message | None:
        return self._board.get("state")

    @property
    def names(self) -> dict[str, str]:
        return dict(self._board.get("names", {}))

    def name_of(self, seat: int) -> str:
        return self.names.get(str(seat), f"Seat {seat}")

    @property
    def modes(self) -> list[Message]:
        return list(self._board.get("modes", []))

    @property
    def seated(self) -> set[int]:
        return self.seating.taken

    @property
    def online(self) -> set[int]:
        return set(filter(None, map(self.seating.seat_of, self.present)))

    def show_seat(self, seat: int, view: Any) -> None:
        """It stands until it is replaced. Give a new object each time, and None for nothing."""
        self._seat_views[seat] = view
        self.on_change()

    def show_tv(self, view: Any) -> None:
        self._tv_view = view
        self.on_change()

    def announce(self, text: str) -> None:
        """Shown as it is: without a template, pages would put a name in place of "seat 3"."""
        template = text.replace("{", "{{").replace("}", "}}")
        self.on_notice({"event": "notice", "text": text, "template": template, "values": {}})

    # What pages are shown.

    @property
    def unplugged(self) -> bool:
        return bool(self._board.get("unplugged")) or not self.state

    def offer(self, state: Message, seat: int) -> buttons.Offer:
        extension = self._extension_for(state)
        return buttons.offer(state, seat).without(extension.withholds(seat) if extension else set())

    def for_seat(self, seat: int | None) -> dict[str, Any]:
        """None is a phone that has yet to take a seat."""
        extension = self._extension_for(self.state)
        offer = self.offer(self.state, seat) if seat and self.state else buttons.Offer()
        stands = self.proposal and self.state and self.proposal.stands(self.state)
        return self._of_board(_FOR_SEATS) | {
            "proposal": self.proposal.for_a_page() if self.proposal and stands else None,
            "has_sound": self.has_sound,
            "seat": seat,
            "taken": sorted(self.seated),
            "offer": asdict(offer),
            "private": self._private.get(seat or 0, {}),
            "extension": extension and {"script": extension.seat_script, "style": extension.style},
            "view": self._seat_views.get(seat) if seat and extension else None,
        }

    def for_tv(self) -> dict[str, Any]:
        return self._of_board(_FOR_TV) | self.beside_the_board()

    def beside_the_board(self, **more: Any) -> dict[str, Any]:
        """What both the TV page and the host's scoreboard gain."""
        extension = self._extension_for(self.state)
        seats = {"taken": sorted(self.seated), "online": sorted(self.online)}
        more["has_sound"] = self.has_sound
        return {
            "phones": {"invitation": self.invitation, **seats, **more},
            "extension": extension and {"script": extension.tv_script, "style": extension.style},
            "tv_view": self._tv_view if extension else None,
        }

    def _of_board(self, keys: Iterable[str]) -> dict[str, Any]:
        shown = {key: self._board[key] for key in keys if key in self._board}
        return shown | {"unplugged": NO_DEVICE if self._board.get("unplugged") else None}

    # Changes.

    def free(self, seat: int) -> None:
        self.seating.free(seat)
        self._seat_views.pop(seat, None)
        self._private.pop(seat, None)
        if self.proposal and self.proposal.seat == seat:  # or it could agree from its next seat
            self.proposal = None
        self.seating_changed()

    def free_abandoned_seats(self) -> None:
        for seat in self.seating.abandoned(self.online):
            self.free(seat)

    def renew_code(self) -> None:
        for seat in SEATS:
            self.free(seat)
        self.seating.renew()
        self.on_change()

    def seating_changed(self) -> None:
        """A phone has taken or lost a seat, or its page has opened or closed."""
        self._seating_changed.set()
        self.on_change()

    @asynccontextmanager
    async def extension(self) -> AsyncIterator[Extension]:
        """That of the mode in play, once it is free to be called."""
        async with self._turn:
            if not (extension := self._extension_for(self.state)):
                raise SpinglassError("That game is no longer in play.")
            try:
                yield extension
            finally:
                self.on_change()

    async def follow(self, board: Feed) -> None:
        with board.opened() as page:
            while True:
                news = await page.next_message()
                events = news.pop("events", [])
                news = {key: news[key] for key in (*_FOR_TV, "unplugged") if key in news}
                if not (news or events):
                    continue
                self._board |= news
                for event in events:
                    self.on_event(event)
                self.on_change()
                await self._tell_extensions(changed=bool(news))

    async def follow_seating(self) -> None:
        while True:
            await self._seating_changed.wait()
            self._seating_changed.clear()
            await self._tell_extensions(changed=True)

    async def _tell_extensions(self, changed: bool) -> None:
        async with self._turn:
            for extension in self.extensions if changed else []:
                try:
                    await extension.changed()
                except SpinglassError as error:
                    self.announce(str(error))
            await self._fetch_private()
        self.on_change()

    async def _fetch_private(self) -> None:
        """No built-in mode has any, and a Pico should not be asked eight times for nothing."""
        found = {}
        if self.state and not (self.unplugged or buttons.is_built_in(self.state["mode"])):
            for seat in self.online:
                with suppress(SpinglassError):  # the scoreboard tells of a lost device or a fault
                    found[seat] = await asyncio.to_thread(self.client.private, seat)
        self._private = found

    def _extension_for(self, state: Message | None) -> Extension | None:
        return next(
            (each for each in self.extensions if state and each.mode == state["mode"]), None
        )
