"""What the common stand-ins need from the interpreter beneath them."""

import gc
import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_sys: "Any" = sys
_gc: "Any" = gc
_micropython: "Any" = __import__("micropython")

version = sys.implementation.version
modules = sys.modules
path = sys.path
collect = gc.collect
mem_free = _gc.mem_free
heap_lock, heap_unlock = _micropython.heap_lock, _micropython.heap_unlock


def format_exception(error: BaseException) -> str:
    text = io.StringIO()
    _sys.print_exception(error, text)
    return text.getvalue()
