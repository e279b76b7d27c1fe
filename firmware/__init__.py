"""Everything that runs on the Pico. docs/architecture.md is the map.

This file has three ways of saving memory that any room may use.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

__version__ = "1.1.0"


class _Slices:
    def __getitem__(self, index: slice) -> slice:
        return index


# `target[:] = source` makes a slice on the heap each time; `target[WHOLE] = source` does not.
WHOLE = _Slices()[:]


def const(value: "T") -> "T":
    """MicroPython's compiler puts the value in place of the name, and a private one takes no RAM.

    It is defined here because the host imports some modules too, and has no `micropython`.
    """
    return value


def unload(name: str) -> None:
    """Forgets a module such as `system.menu`. Its memory is free once nothing else refers to it."""
    room, _, file = name.partition(".")
    if sys.modules.pop("firmware." + name, None):
        delattr(sys.modules["firmware." + room], file)
