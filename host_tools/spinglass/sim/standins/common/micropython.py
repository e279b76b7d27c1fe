"""`micropython`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def viper(function: "Any") -> "Any":
    """On CPython, viper code runs as plain Python. MicroPython's compiler never calls this."""
    return function


def stack_use() -> int:
    """A computer's stack says nothing about a Pico's, so this claims nothing."""
    return 0
