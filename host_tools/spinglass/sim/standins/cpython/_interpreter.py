"""What the common stand-ins need from the interpreter beneath them."""

import traceback
from typing import Any

version = (1, 24, 0, "")  # the oldest MicroPython that the firmware supports
modules: dict[str, Any] = {}
path = ["", ".frozen", "/lib"]


def format_exception(error: BaseException) -> str:
    return "".join(traceback.format_exception(error))


def collect() -> None:
    """CPython frees as it goes."""


def mem_free() -> int:
    """CPython's heap says nothing about a Pico's, so this claims nothing."""
    return 0


def heap_lock() -> None:
    """CPython cannot forbid allocation; the unix build checks that."""


heap_unlock = heap_lock
