"""Changes that a page asks of the device. Each ends in the truth about whether it was made.

A command whose reply does not come may have acted all the same. The device answers in order, so
the first state that it gives afterwards settles the matter.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from spinglass.client import Client, NoAnswer, Refused
from spinglass.client.messages import Setting
from spinglass.errors import SpinglassError

_T = TypeVar("_T")
_State = Mapping[str, Any]
_ASK_AGAIN_S = 0.5
_NOT_SENT = "The device is not answering, so nothing was changed. Check its cable."
_NOT_MADE = "The device is back, but it never got that. Nothing was changed: try again."
_DROPPED = "Clicks made while the device was silent were not sent."
_OTHER_GAME = "Another game has begun, so nothing was changed."


class _Silent(SpinglassError):
    pass


class DeviceChanges:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._turn = asyncio.Lock()
        self._silences = 0  # how often a change has found the device not answering
        self._is_waiting = False  # for the device to come back

    async def adjust(self, game_id: str | None, seat: int, delta: int) -> None:
        async with self._in_turn() as before:
            _require_game(before, game_id)
            if await self._is_answered(self._client.adjust, seat, delta):
                return
            after = await self._once_back(self._client.state)
            had, has = _count(before, seat), _count(after, seat)
            if has == had:
                raise SpinglassError(_NOT_MADE)
            if had is None or has != had + delta:
                raise SpinglassError(
                    "The device is back, and play has gone on. Look at the score before you "
                    "correct it again."
                )

    async def finish(self, game_id: str | None) -> None:
        async with self._in_turn() as before:
            _require_game(before, game_id)
            if not await self._is_answered(self._client.finish):
                after = await self._once_back(self._client.state)
                if after.get("phase") != "over" and after.get("game_id") == game_id:
                    raise SpinglassError(_NOT_MADE)

    async def new(self, mode: str, seats: list[int], settings: Mapping[str, str]) -> None:
        async with self._in_turn() as before:
            for key, value in settings.items():
                await self._set(key, value)
            if not await self._is_answered(self._client.new, mode, *seats):
                after = await self._once_back(self._client.state)
                if after["mode"] != mode or _is_same_game(before, after):
                    raise SpinglassError("The device is back, but the game has not begun.")

    async def set(self, key: str, text: str) -> Setting:
        async with self._in_turn():
            return await self._set(key, text)

    async def read(self, call: Callable[..., _T], *arguments: object) -> _T:
        """For a call that changes nothing."""
        try:
            return await asyncio.to_thread(call, *arguments)
        except Refused:
            raise
        except SpinglassError as error:  # its words are about ports, and are for a terminal
            self._silences += 1
            raise _Silent(_NOT_SENT) from error

    async def _set(self, key: str, text: str) -> Setting:
        try:
            return await self.read(self._client.set, key, text)
        except _Silent:
            return await self._once_back(self._client.set, key, text)  # twice does no harm

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[_State]:
        """Gives the state before the change. Clicks that pile up behind a silence are dropped."""
        silences = self._silences
        if self._is_waiting:
            raise SpinglassError(_DROPPED)
        async with self._turn:
            if silences != self._silences:
                raise SpinglassError(_DROPPED)
            yield await self.read(self._client.state)

    async def _is_answered(self, command: Callable[..., None], *arguments: object) -> bool:
        try:
            await asyncio.to_thread(command, *arguments)
        except NoAnswer:
            self._silences += 1
            return False
        return True

    async def _once_back(self, call: Callable[..., _T], *arguments: object) -> _T:
        self._is_waiting = True
        try:
            while True:
                with suppress(_Silent):
                    return await self.read(call, *arguments)
                await asyncio.sleep(_ASK_AGAIN_S)
        finally:
            self._is_waiting = False


def _require_game(state: _State, game_id: str | None) -> None:
    if state.get("game_id") != game_id:
        raise SpinglassError(_OTHER_GAME)


def _is_same_game(before: _State, after: _State) -> bool:
    """Firmware 1.0.0 has no ids, so there a game is known by how it stands."""
    keys = ["game_id"] if "game_id" in after else ["phase", "seats", "scores", "hands"]
    return "phase" in after and all(before.get(key) == after.get(key) for key in keys)


def _count(state: _State, seat: int) -> int | None:
    counts = state.get("scores") or state.get("hands")
    count = counts.get(str(seat)) if isinstance(counts, dict) else None
    return count if isinstance(count, int) else None
