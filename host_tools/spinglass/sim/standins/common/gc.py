"""`gc`, with a collection that takes as long as on a Pico with a well-filled heap."""

import _interpreter
import _interrupts

_COLLECTION_MS = 15

mem_free = _interpreter.mem_free


def collect() -> None:
    _interpreter.collect()
    _interrupts.spend(1000 * _COLLECTION_MS)
