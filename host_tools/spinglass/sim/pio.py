"""A PIO state machine that DMA feeds, and the pulses that it puts on its side-set pin.

Running the program for every frame would take most of the simulator's time. So it runs once for
each length of frame, on a test pattern, and must send exactly that pattern as WS2812 pulses.
"""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from spinglass.sim.chips import ChipError, ws2812

_WORD = 0xFFFFFFFF
_JMP, _OUT, _MOV, _IRQ, _SET = 0, 3, 5, 6, 7
_X, _Y = 1, 2
_NOP = 0x42  # mov y, y
_MOST_CYCLES = 200_000


class Setup(NamedTuple):
    code: bytes
    clock_hz: int
    shift_right: bool
    autopull: bool
    pull_bits: int


@dataclass
class StateMachine:
    setup: Setup
    pin: int
    active: bool = False
    fifo: list[int] = field(default_factory=list)  # what was put there, ahead of DMA's words


class Frame(NamedTuple):
    zero_high_ns: int
    one_high_ns: int
    duration_us: int
    interrupt_us: int | None  # from the frame's start


@cache
def frame_of(setup: Setup, fifo: tuple[int, ...], word_bytes: int, count: int, size: int) -> Frame:
    """For `count` transfers of `word_bytes` each, from a buffer of `size` bytes."""
    if word_bytes * count != size:
        raise ChipError(f"DMA: {count} words of {word_bytes} bytes, from a buffer of {size}")
    pattern = random.Random(size).randbytes(size)
    # The bus repeats a narrow write across all 32 bits.
    pieces = (pattern[at : at + word_bytes] for at in range(0, size, word_bytes))
    words = [*fifo, *(int.from_bytes(piece * (4 // word_bytes), "little") for piece in pieces)]
    events = [(what, cycle * 10**9 // setup.clock_hz) for what, cycle in _run(setup, words)]
    rises, falls, interrupts = ([ns for what, ns in events if what == w] for w in "+-!")
    if len(rises) != len(falls) or not rises:
        raise ChipError("PIO: the program sends no pulse, or leaves its pin high")
    data, zero_ns, one_ns = ws2812.decode([f - r for r, f in zip(rises, falls, strict=True)])
    gaps_ns = [rise - fall for fall, rise in zip(falls, rises[1:], strict=False)]
    ws2812.check_timing(zero_ns, one_ns, max(gaps_ns, default=0))
    if data != pattern:
        raise ChipError("PIO: the pulses are not the buffer's bytes, first bit first")
    return Frame(zero_ns, one_ns, falls[-1] // 1000, interrupts[0] // 1000 if interrupts else None)


def _run(setup: Setup, words: list[int]) -> Iterator[tuple[str, int]]:
    """Rises (+), falls (-) and interrupts (!) by cycle, until the FIFO runs dry."""
    fifo, registers = deque(words), {_X: 0, _Y: 0}
    osr, shifted, level, cycle, counter = 0, 32, 0, 0, 0
    while cycle < _MOST_CYCLES:
        word = int.from_bytes(setup.code[2 * counter : 2 * counter + 2])
        opcode, side, delay = word >> 13, word >> 12 & 1, word >> 8 & 15
        target, operand = word >> 5 & 7, word & 31
        counter = (counter + 1) % (len(setup.code) // 2)
        if side != level:
            level = side
            yield "+" if side else "-", cycle
        if opcode == _OUT and target in registers:
            if setup.autopull and shifted >= setup.pull_bits:
                if not fifo:
                    return
                osr, shifted = fifo.popleft(), 0
            bits = operand or 32
            if setup.shift_right:
                registers[target], osr = osr & ((1 << bits) - 1), osr >> bits
            else:
                registers[target], osr = osr >> (32 - bits), osr << bits & _WORD
            shifted += bits
        elif opcode == _JMP and target <= 4:
            register = _X if target <= 2 else _Y
            is_zero = not registers[register]
            if target in (2, 4):
                registers[register] = (registers[register] - 1) & _WORD
            if target == 0 or is_zero == (target in (1, 3)):
                counter = operand
        elif opcode == _SET and target in registers:
            registers[target] = operand
        elif opcode == _IRQ:
            yield "!", cycle
        elif (opcode, word & 0xFF) != (_MOV, _NOP):
            raise ChipError(f"PIO: no model of the instruction {word:#06x}")
        cycle += 1 + delay
    raise ChipError("PIO: the program never waits for its next frame")
