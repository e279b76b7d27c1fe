"""`micropython`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def viper(function: "Any") -> "Any":
    """On CPython, viper code runs as plain Python. MicroPython's compiler never calls this."""
    return function
