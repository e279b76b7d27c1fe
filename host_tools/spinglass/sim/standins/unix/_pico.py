"""The pipe to the model of the chip. Each of its calls becomes a function of this module.

Request: six C longs (call, four arguments, length), then the data if it is going out.
Reply: four (result, uptime, interrupts, USB readiness), then the data if it is coming in.

A trip through the pipe is most of what a call costs. So one that takes no time and has no result
waits, and goes with the next. Its length is then -1, and it gets no reply.
"""

import os
import sys
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAY_WAIT = ("pin_write", "watchdog_feed")
_MOST_WAITING = 2

uptime_us = interrupts = usb_ready = 0

_from_model: "Any" = sys.stdin.buffer
_to_model: "Any" = sys.stdout.buffer
_requests = array("l", [0] * 6 * (_MOST_WAITING + 1))
_LONG_BYTES = len(bytes(array("l", [0])))
_waiting = 0
_reply = array("l", [0] * 4)


def _remote(call: int, may_wait: bool) -> "Any":
    # These two are defaults, since calling a closure with many arguments allocates.
    def invoke(
        a: int = 0,
        b: int = 0,
        c: int = 0,
        d: int = 0,
        data: bytes = b"",
        into: bytes = b"",
        call: int = call,
        may_wait: bool = may_wait,
    ) -> int:
        global uptime_us, interrupts, usb_ready, _waiting
        at = 6 * _waiting
        _requests[at], _requests[at + 1], _requests[at + 2] = call, a, b
        _requests[at + 3], _requests[at + 4] = c, d
        if may_wait and _waiting < _MOST_WAITING:
            _requests[at + 5] = -1
            _waiting += 1
            return 0
        _requests[at + 5], _waiting = len(data) + len(into), 0
        _to_model.write(_requests, (at + 6) * _LONG_BYTES)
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
    globals()[_name] = _remote(_call, _name in _MAY_WAIT)
