"""The part of MicroPython's asyncio that the firmware uses, scheduling in the same order.

CPython's own asyncio has another API, and would take most of the simulator's time.
"""

import select
from collections.abc import Coroutine, Generator
from heapq import heappop, heappush
from itertools import count
from types import coroutine
from typing import Any

import _pico

Task = Coroutine[Any, Any, Any]
Pause = Generator[None, None, Any]

_ready: list[tuple[int, int, Task]] = []  # by the millisecond at which each is due, then by age
_age = count()
_readers: dict[Any, Task] = {}
_poller: Any = select.poll()
_current: Task


def _schedule(task: Task, delay_ms: int = 0) -> None:
    heappush(_ready, (_pico.uptime_us // 1000 + delay_ms, next(_age), task))


@coroutine
def sleep_ms(delay_ms: int) -> Pause:
    _schedule(_current, max(0, delay_ms))
    yield


@coroutine
def _readable(stream: Any) -> Pause:
    _readers[stream] = _current
    _poller.register(stream, select.POLLIN)
    yield


@coroutine
def gather(*tasks: Task) -> Pause:
    """Only for tasks that never return: the first exception in any of them ends `run`."""
    for task in tasks:
        _schedule(task)
    yield


def run(main: Task) -> None:
    global _current
    _schedule(main)
    try:
        while True:
            wait_ms = -1
            while wait_ms:
                wait_ms = max(0, _ready[0][0] - _pico.uptime_us // 1000) if _ready else -1
                for stream, _ in _poller.ipoll(wait_ms):
                    _poller.unregister(stream)
                    _schedule(_readers.pop(stream))
            _current = heappop(_ready)[2]
            _current.send(None)
    finally:
        for _, _, task in _ready:
            task.close()  # or CPython warns of those that never started


def new_event_loop() -> None:
    _ready.clear()
    for stream in _readers:
        _poller.unregister(stream)
    _readers.clear()


class Event:
    def __init__(self) -> None:
        self._state = False
        self._waiting: list[Task] = []

    def set(self) -> None:
        self._state = True
        while self._waiting:
            _schedule(self._waiting.pop(0))

    def clear(self) -> None:
        self._state = False

    @coroutine
    def wait(self) -> Pause:
        if not self._state:
            self._waiting.append(_current)
            yield


class ThreadSafeFlag:
    def __init__(self) -> None:
        self._state = False

    def ioctl(self, request: int, wanted: int) -> int:
        return wanted if self._state else 0

    def set(self) -> None:
        self._state = True

    async def wait(self) -> None:
        if not self._state:
            await _readable(self)
        self._state = False


class StreamReader:
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def readinto(self, buffer: bytearray) -> int:
        await _readable(self._stream)
        return int(self._stream.readinto(buffer))
