"""The pipe to the model of the chip. Each of its calls becomes a function of this module.

Request: six C longs (call, four arguments, length), then the data if it is going out.
Reply: five (result, uptime, interrupts, USB readiness, the uptime at which something next
happens), then the data if it is coming in.

A trip through the pipe is most of what a call costs. So one that has no result, and is over before
anything happens, is held back and goes with the next. Its length is inverted, and it gets no reply.
"""

import os
import sys
from array import array
from struct import calcsize, pack_into

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REQUEST = "6l"
_REQUEST_BYTES = calcsize(_REQUEST)
_MOST_HELD_BYTES = 700

uptime_us = interrupts = usb_ready = 0

_from_model: "Any" = sys.stdin.buffer
_to_model: "Any" = sys.stdout.buffer
_requests = bytearray(_MOST_HELD_BYTES + _REQUEST_BYTES)
_held_bytes = 0
_reply = array("l", [0] * 5)


def _duration_us(name: str, a: int, c: int, data: bytes) -> int:
    """Of a call that may be held back, as `Pico` has it. Negative for any other."""
    if name == "spend" or (name == "wait" and not interrupts):
        return a
    if name == "spi_write":
        return 8_000_000 * len(data) // c
    return 0 if name in ("pin_write", "pio_put", "watchdog_feed") else -1


def _remote(call: int, name: str) -> "Any":
    # These two are defaults, since calling a closure with many arguments allocates.
    def invoke(
        a: int = 0,
        b: int = 0,
        c: int = 0,
        d: int = 0,
        data: bytes = b"",
        into: bytes = b"",
        call: int = call,
        name: str = name,
    ) -> int:
        global uptime_us, interrupts, usb_ready, _held_bytes
        at, duration_us = _held_bytes, _duration_us(name, a, c, data)
        end = at + _REQUEST_BYTES
        if 0 <= duration_us < _reply[4] - uptime_us and end + len(data) <= _MOST_HELD_BYTES:
            pack_into(_REQUEST, _requests, at, call, a, b, c, d, ~len(data))
            for byte in data:  # since a slice allocates
                _requests[end] = byte
                end += 1
            _held_bytes = end
            uptime_us += duration_us
            return 0
        pack_into(_REQUEST, _requests, at, call, a, b, c, d, len(data) + len(into))
        _held_bytes = 0
        _to_model.write(_requests, end)
        if data:
            _to_model.write(data)
        if not _from_model.readinto(_reply):
            sys.exit()  # the simulator has gone
        if into:
            _from_model.readinto(into)
        uptime_us = _reply[1]  # one at a time, since unpacking an array allocates
        interrupts = _reply[2]
        usb_ready = _reply[3]
        return _reply[0]

    return invoke


for _call, _name in enumerate(os.getenv("SPINGLASS_CALLS", "").split(",")):
    globals()[_name] = _remote(_call, _name)
