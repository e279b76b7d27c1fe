"""`rp2`: an assembler for the PIO instructions that the firmware uses, state machines and DMA."""

import _interrupts
import _pico

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_OPERANDS = {"x": 1, "y": 2, "not_x": 1, "x_dec": 2, "not_y": 3, "y_dec": 4}


class PIO:
    OUT_LOW = 2
    SHIFT_LEFT, SHIFT_RIGHT = 0, 1


class _Program:
    """Machine code as section 3.4 of the RP2040's datasheet has it, with one side-set pin."""

    def __init__(self, shifting: int) -> None:
        self.shifting = shifting
        self.words: list[int] = []
        self.labels: dict[str, int] = {}

    def _emit(self, opcode: int, operands: int) -> "_Program":
        self.words.append(opcode << 13 | operands)
        return self

    def side(self, level: int) -> "_Program":
        self.words[-1] |= level << 12
        return self

    def __getitem__(self, delay: int) -> "_Program":
        if not 0 <= delay <= 15:
            raise ValueError("delay too large")
        self.words[-1] |= delay << 8
        return self

    def assemble(self, function: "Any") -> None:
        """As the real assembler does, this hides the module's globals from the function."""
        names = {
            "label": lambda name: self.labels.update({name: len(self.words)}),
            "jmp": lambda *a: self._emit(0, sum(a[:-1]) << 5 | self.labels.get(a[-1], 0)),
            "out": lambda target, bits: self._emit(3, target << 5 | bits & 31),
            "nop": lambda: self._emit(5, 0x42),
            "irq": lambda index: self._emit(6, index),
            "rel": lambda index: 0x10 | index,
            "set": lambda target, value: self._emit(7, target << 5 | value),
        }
        scope = function.__globals__
        hidden = scope.copy()
        scope.clear()
        scope.update(names | _OPERANDS)
        for _ in range(2):  # the first pass finds the labels
            self.words = []
            function()
        scope.clear()
        scope.update(hidden)


def asm_pio(
    *, sideset_init: int, out_shiftdir: int = 0, autopull: bool = False, pull_thresh: int = 32
) -> "Callable[[Any], _Program]":
    def decorate(function: "Any") -> _Program:
        program = _Program(pull_thresh << 2 | autopull << 1 | out_shiftdir)
        program.assemble(function)
        return program

    return decorate


class StateMachine:
    def __init__(self, number: int, program: _Program, *, freq: int, sideset_base: "Any") -> None:
        self.number = number
        self.reading = b""  # what DMA is feeding it
        code = b"".join([word.to_bytes(2, "big") for word in program.words])
        if _pico.pio_init(number, freq, sideset_base.number, program.shifting, data=code):
            raise ValueError("StateMachine claimed by external resource")

    def active(self, on: int) -> None:
        _pico.pio_active(self.number, on)

    def put(self, word: int) -> None:
        _pico.pio_put(self.number, word)

    def irq(self, handler: "Callable[[Any], None] | None", hard: bool = False) -> None:
        if handler and not hard:
            raise NotImplementedError("soft interrupts have no model")

        def on_interrupt(machine: StateMachine) -> None:
            _pico.dma_buffer_is_now(data=machine.reading)
            if handler:
                handler(machine)

        _interrupts.handlers[_interrupts.PIO] = (on_interrupt, self)


class DMA:
    channel = 0

    def pack_ctrl(
        self,
        *,
        size: int,
        inc_write: bool,
        treq_sel: int,
        chain_to: int,
        ring_size: int,
        ring_sel: int,
    ) -> int:
        """Every argument is required, since an RP2350 before MicroPython 1.26 needs them all."""
        if inc_write or chain_to != self.channel or ring_size or ring_sel:
            raise NotImplementedError("only one transfer to one FIFO has a model")
        return treq_sel << 2 | size

    def config(
        self,
        *,
        read: bytes = b"",
        write: "StateMachine | None" = None,
        count: int = 0,
        ctrl: int = -1,
        trigger: bool = False,
    ) -> None:
        if write:
            self._machine, self._ctrl = write, ctrl
        if trigger:
            self._machine.reading = read
            _pico.dma_start(self._machine.number, self._ctrl >> 2, self._ctrl & 3, count, data=read)

    def close(self) -> None:
        self.channel = -1
