"""Decodes WS2812 frames from the edges on the LED pin."""

from collections import deque
from typing import NamedTuple

from rp2040py.gpio_pin import GPIOPinState

from spinglass.emulator.chip import Chip
from spinglass.sim.chips import ws2812
from spinglass.sim.parts import Parts


class LedFrame(NamedTuple):
    start_us: int
    end_us: int
    data: bytes


class LedLine:
    def __init__(self, chip: Chip, pin: int, parts: Parts) -> None:
        self.frames: deque[LedFrame] = deque(maxlen=65536)
        self._clock = chip.clock
        self._parts = parts
        self._highs_ns: list[float] = []
        self._began_ns = self._rose_ns = self._fell_ns = 0.0
        self._quiet = chip.clock.create_alarm(self._end_burst)
        chip.rp2040.gpio[pin].add_listener(self._edge)
        chip.on_reset.append(self._abandon_burst)

    def _edge(self, level: int, was: int) -> None:
        if level == GPIOPinState.HIGH:
            self._rose_ns = self._clock.nanos
            self._quiet.cancel()
            if not self._highs_ns:
                self._began_ns = self._rose_ns
        elif was == GPIOPinState.HIGH:
            self._fell_ns = self._clock.nanos
            self._highs_ns.append(self._fell_ns - self._rose_ns)
            self._quiet.schedule(ws2812.LONGEST_GAP_NS)

    def _abandon_burst(self) -> None:
        self._quiet.cancel()
        self._highs_ns = []

    def _end_burst(self) -> None:
        highs_ns, self._highs_ns = self._highs_ns, []
        data, zero_ns, one_ns = ws2812.decode(highs_ns)
        frame = LedFrame(int(self._began_ns // 1000), int(self._fell_ns // 1000), data)
        self._parts.leds.receive(data, zero_ns, one_ns, frame.start_us, frame.end_us)
        self.frames.append(frame)
