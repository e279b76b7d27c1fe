"""What a scoreboard's page may ask. Each request has an `id`, which its one answer repeats."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

from spinglass.client import Client, Message, Refused
from spinglass.errors import ExitCode, SpinglassError
from spinglass.judge import judge
from spinglass.web.device_changes import DeviceChanges
from spinglass.web.feed import Page
from spinglass.web.names import SameName
from spinglass.web.server import not_understood

MAX_UNANSWERED = 32  # for each page
MAX_SETTINGS = 32  # with a new game

Rename = Callable[[dict[str, str], bool], Awaitable[None]]


class BoardRequests:
    """`rename` takes the seats that have changed, and whether the game on the board is meant.

    `on_set` is called when a setting may have changed.
    """

    def __init__(self, client: Client, rename: Rename, on_set: Callable[[], None]) -> None:
        self._on_set = on_set
        self._client = client
        self._device = DeviceChanges(client)
        self._rename = rename
        self._unanswered: dict[Page, set[asyncio.Task[None]]] = defaultdict(set)

    def take(self, page: Page, message: Message) -> None:
        """The answer comes later, so that a silent device does not hold up the page's socket."""
        if not isinstance(message.get("id"), int):
            raise not_understood()
        tasks = self._unanswered[page]
        if len(tasks) >= MAX_UNANSWERED:
            refusal = f"{MAX_UNANSWERED} requests are waiting already, so this one was not sent."
            page.tell("answers", {"id": message["id"], "refusal": refusal})
            return
        task = asyncio.create_task(self._answer(page, message))
        tasks.add(task)
        task.add_done_callback(tasks.discard)

    def page_left(self, page: Page) -> None:
        for task in self._unanswered.pop(page, ()):
            task.cancel()

    async def _answer(self, page: Page, message: Message) -> None:
        answer: Message
        try:
            answer = {"result": await self._carry_out(message)}
        except SameName as same:
            answer = {"refusal": str(same), "seat": same.seat}
        except Refused as refusal:
            is_bad_value = refusal.exit_code == ExitCode.BAD_INPUT
            answer = {"refusal": _for_players(refusal), "bad_value": is_bad_value}
        except SpinglassError as error:
            answer = {"refusal": str(error)}
        page.tell("answers", answer | {"id": message["id"]})
        if message.get("do") in ("new", "set"):
            self._on_set()

    async def _carry_out(self, message: Message) -> Any:
        client, device = self._client, self._device
        match message:
            case {"do": "names", "names": dict(typed)} if _all_are(str, *typed.values()):
                await self._rename(typed, message.get("this_game") is True)
            case {"do": "setup", "mode": str(mode)}:
                return await device.read(client.setup, mode)
            case {"do": "new", "mode": str(mode), "seats": list(seats), "settings": dict(chosen)}:
                is_plain = _all_are(int, *seats) and _all_are(str, *chosen.values())
                if not is_plain or len(chosen) > MAX_SETTINGS:
                    raise not_understood()
                await device.new(mode, seats, chosen)
            case {"do": "adjust", "seat": int(seat), "delta": int(delta)}:
                await device.adjust(message.get("game_id"), seat, delta)
            case {"do": "finish"}:
                await device.finish(message.get("game_id"))
            case {"do": "settings"}:
                return await device.read(self._settings)
            case {"do": "values"}:
                return await device.read(client.settings)
            case {"do": "set", "key": str(key), "value": str(value)}:
                return await device.set(key, value)
            case {"do": "judge", "root": str(root), "answer": str(answer)}:
                advice = await asyncio.to_thread(judge, root, answer)  # the first is slow
                return {"verdict": advice.verdict, "reason": advice.reason}
            case _:
                raise not_understood()
        return None

    def _settings(self) -> Message:
        client = self._client
        return {"values": client.settings(), "allowed": client.allowed(), "schema": client.schema()}


def _all_are(kind: type, *values: object) -> bool:
    return all(type(value) is kind for value in values)


def _for_players(refusal: Refused) -> str:
    """The device's refusals are phrases, and some start with the name of the command."""
    words = str(refusal).replace("adjust works", "a correction works").rstrip(".")
    return f"{words[:1].upper()}{words[1:]}."
