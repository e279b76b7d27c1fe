"""`time` on the virtual clock. Ticks wrap at 2**30 as on the Pico, and do so soon after boot."""

import _interrupts
import _pico

_PERIOD = 1 << 30
_HALF = _PERIOD // 2
_FIRST_WRAP_MS = 3000


def ticks_ms() -> int:
    return int(_pico.uptime_us // 1000 - _FIRST_WRAP_MS) % _PERIOD


def ticks_us() -> int:
    return int(_pico.uptime_us - _FIRST_WRAP_MS * 1000) % _PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + _HALF) % _PERIOD - _HALF


def ticks_add(ticks: int, delta: int) -> int:
    if not -_HALF < delta < _HALF:
        raise OverflowError("ticks interval overflow")
    return (ticks + delta) % _PERIOD


def sleep_us(duration_us: int) -> None:
    _interrupts.spend(duration_us)
    _interrupts.serve()


def sleep_ms(duration_ms: int) -> None:
    for _ in range(duration_ms):
        sleep_us(1000)
