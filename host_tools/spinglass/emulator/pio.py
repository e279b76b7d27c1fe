"""Runs one of rp2040py's PIO blocks from the clock, each instruction at its own moment.

Its run loop would step the block only along with the core. While the core sleeps or waits for
flash, the clock then jumps past the block's edges, and a WS2812 frame comes out garbled.
"""

from typing import Any

_NEVER_DUE = 1 << 62
_FRACTION_BITS = 8  # rp2040py counts a block's cycles in 256ths


class UnsteppedBlocks(tuple[()]):
    """The pins find each block in this by its number, and the run loop finds none to step."""

    blocks: Any

    def __getitem__(self, number: Any) -> Any:
        return self.blocks[number]


class ClockedPio:
    """Stands in the block's place on the bus, since a write may give it something to do."""

    def __init__(self, block: Any, clock: Any, cycle_ns: int) -> None:
        self._block = block
        self._clock = clock
        self._cycle_ns = cycle_ns
        self._cycles = 0  # by which the block has been advanced
        self._alarm = clock.create_alarm(self._run)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._block, name)

    def write_uint32(self, offset: int, value: int) -> None:
        self.write_uint32_atomic(offset, value, 0)

    def write_uint32_atomic(self, offset: int, value: int, kind: int) -> None:
        self._catch_up()
        self._block.write_uint32_atomic(offset, value, kind)
        self._schedule()

    def _run(self) -> None:
        self._catch_up()
        self._schedule()

    def _catch_up(self) -> None:
        now = int(self._clock.nanos) // self._cycle_ns
        elapsed, self._cycles = now - self._cycles, now
        self._block.advance(elapsed)

    def _schedule(self) -> None:
        block = self._block
        if block.stopped or block.next_due_fp == _NEVER_DUE:
            self._alarm.cancel()
        else:
            cycles = max(1, -((block.cycle_fp - block.next_due_fp) >> _FRACTION_BITS))
            self._alarm.schedule((self._cycles + cycles) * self._cycle_ns - self._clock.nanos)
