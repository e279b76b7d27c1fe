"""Delivers latched interrupts and Ctrl-C, between the firmware's calls to the chip."""

import _interpreter
import _pico

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TIMER, PIO = 25, 29  # these interrupts take the places of pins that have none
_CTRL_C = 1 << 30
_ENTRY_US = 20  # from the edge to the handler's first line

handlers: "dict[int, tuple[Callable[[Any], None], Any]]" = {}
off = False  # as they also are while a handler runs


def serve_pins() -> None:
    """Runs handlers as hard ones run: lowest pin first, and unable to allocate."""
    global off
    while _pico.interrupts & ~_CTRL_C and not off:
        _pico.spend(_ENTRY_US)
        pending = _pico.interrupts & ~_CTRL_C
        _pico.acknowledge(pending)
        off = True
        _interpreter.heap_lock()
        try:
            for number in range(30):
                if pending >> number & 1:
                    handler, pin = handlers[number]
                    handler(pin)
        finally:
            _interpreter.heap_unlock()
            off = False


def spend(duration_us: int) -> None:
    """For work that is long, and that the chip lets a hard interrupt break into."""
    while duration_us > 0:
        serve_pins()
        duration_us = _pico.spend_until_interrupt(duration_us)
    serve_pins()


def serve() -> None:
    if _pico.interrupts:
        serve_pins()
        if _pico.interrupts & _CTRL_C and not off:
            _pico.acknowledge(_CTRL_C)
            raise KeyboardInterrupt
