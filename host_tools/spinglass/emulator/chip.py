"""rp2040py's RP2040, driven synchronously on its virtual clock, with what it lacks filled in."""

import random
from collections.abc import Callable
from typing import Any

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.execute_batch import execute_batch
from rp2040py.peripherals.peripheral import BasePeripheral
from rp2040py.peripherals.vreg_and_chip_reset import HAD_POR
from rp2040py.rp2040 import RP2040
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from spinglass.emulator.pio import ClockedPio, UnsteppedBlocks

CYCLE_NS = 8  # at 125 MHz
_ROSC_BLOCK, _ROSC_RANDOM_BIT = 0x40060, 0x1C
_PIO_BLOCKS = (0x50200, 0x50300)
_SYSTICK_COUNT, _SYSTICK_MASK = 0x18, 0xFFFFFF
_WATCHDOG_CTRL = 0
# With this in the watchdog's fifth scratch register, the chip restarts at the address in its last.
_RESTART_ELSEWHERE = 0xB007C0D3
_BOOT_ROM_END = 0x4000
_ERASED_PAGE = b"\xff" * 256


class Chip:
    """`rp2040`, `clock` and `stopped` are the names that rp2040py's run loop reads."""

    def __init__(self, seed: int | None) -> None:
        self.rp2040 = mcu = RP2040()
        self.clock = mcu.clock
        self.stopped = False
        self.on_reset: list[Callable[[], None]] = []
        self.watchdog_resets = 0  # `machine.reset()` goes through the watchdog too
        self.in_bootsel = False  # then it runs nothing, until `power_up`
        self._reset_due = False
        self._stalled_until_ns = 0.0
        self._awake_ns = 0.0  # all but the cycles since the last reset
        self._deadline = self.clock.create_alarm(self._stop)
        mcu.logger = ConsoleLogger(LogLevel.ERROR)
        mcu.load_bootrom(BOOTROM_B1)
        mcu.peripherals[_ROSC_BLOCK] = _RingOscillator(mcu, random.Random(seed))
        mcu.watchdog.on_watchdog_trigger = self._bite
        _count_systick_in_cycles(mcu)
        # The native core looks these up for every access, and is quicker if they are ready bound.
        for size in (8, 16, 32):
            for method in (f"read_uint{size}", f"write_uint{size}"):
                setattr(mcu, method, getattr(mcu, method))
        # The run loop would step each PIO after every instruction, which is slow and not enough.
        self._unstepped = UnsteppedBlocks()
        self._pios = self._unstepped.blocks = mcu.pio
        mcu.pio = self._unstepped
        mcu.simulator = self  # or else a PIO that is enabled starts a run loop of its own
        for address, block in zip(_PIO_BLOCKS, self._pios, strict=True):
            mcu.peripherals[address] = ClockedPio(block, self.clock, CYCLE_NS)

    @property
    def now_us(self) -> int:
        return int(self.clock.nanos // 1000)

    @property
    def asleep_us(self) -> int:
        awake_ns = self._awake_ns + self.rp2040.core.cycles * CYCLE_NS
        return int((self.clock.nanos - awake_ns) // 1000)

    def after(self, delay_ns: float, happen: Callable[[], object]) -> None:
        self.clock.create_alarm(happen).schedule(delay_ns)

    def stall(self, duration_ns: float) -> None:
        """Lets time pass as if the core were polling a bus, without the cost of running it."""
        self._stalled_until_ns = max(self._stalled_until_ns, self.clock.nanos) + duration_ns
        self.stopped = True

    def run(self, duration_ns: float) -> None:
        clock = self.clock
        end_ns = clock.nanos + duration_ns
        self._deadline.schedule(duration_ns)
        while clock.nanos < end_ns:
            stalled_ns = min(self._stalled_until_ns, end_ns) - clock.nanos
            if self.in_bootsel:
                clock.tick(end_ns - clock.nanos)
            elif stalled_ns > 0:
                self._awake_ns += stalled_ns
                clock.tick(stalled_ns)
            else:
                self.stopped = False
                execute_batch(self, 1)
            if self._reset_due:
                self.watchdog_resets += 1
                self._reset(from_watchdog=True)

    def power_up(self) -> None:
        self._reset(from_watchdog=False)
        self.rp2040.watchdog.reset()
        self.rp2040.vreg_and_chip_reset.record_reset_cause(HAD_POR)

    def _stop(self) -> None:
        self.stopped = True

    def _bite(self) -> None:
        """The reset itself waits for the end of the instruction."""
        self._reset_due = self.stopped = True

    def _reset(self, from_watchdog: bool) -> None:
        mcu = self.rp2040
        self._reset_due = False
        self._stalled_until_ns = 0
        self._awake_ns += mcu.core.cycles * CYCLE_NS
        mcu.pio = self._pios
        mcu.enter_reset(from_watchdog=from_watchdog)
        mcu.pio = self._unstepped
        mcu.watchdog.write_uint32(_WATCHDOG_CTRL, 0)
        for listener in self.on_reset:
            listener()
        mcu.leave_reset()
        *_, magic, _, _, entry = mcu.watchdog.scratch_data
        was_asked = from_watchdog and magic == _RESTART_ELSEWHERE and entry < _BOOT_ROM_END
        self.in_bootsel = was_asked or mcu.flash[: len(_ERASED_PAGE)] == _ERASED_PAGE


class _RingOscillator(BasePeripheral):  # type: ignore[misc]
    """Without its noise, every boot would draw the same random numbers."""

    def __init__(self, mcu: Any, noise: random.Random) -> None:
        super().__init__(mcu, "ROSC")
        self._noise = noise

    def read_uint32(self, offset: int) -> int:
        return self._noise.getrandbits(1) if offset == _ROSC_RANDOM_BIT else 0xFFFFFFFF


def _count_systick_in_cycles(mcu: Any) -> None:
    """`bitstream` polls SysTick some 15,000 times a frame, and nothing else uses it.

    rp2040py's own model of the counter would take most of the emulator's time.
    """
    core, read, write = mcu.core, mcu.ppb.read_uint32, mcu.ppb.write_uint32
    cleared_at = 0

    def read_register(offset: int) -> Any:
        if offset == _SYSTICK_COUNT:
            return (cleared_at - core.cycles) & _SYSTICK_MASK
        return read(offset)

    def write_register(offset: int, value: int) -> None:
        nonlocal cleared_at
        if offset == _SYSTICK_COUNT:
            cleared_at = core.cycles
        else:
            write(offset, value)

    mcu.ppb.read_uint32, mcu.ppb.write_uint32 = read_register, write_register
