"""The WS2812 chain. Views paint one palette index for each LED; this sends what changed."""

from time import sleep_us, ticks_diff, ticks_us

from machine import bitstream

from firmware import WHOLE, const
from firmware.drivers.power import LED_BUDGET, MOST_LEDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from machine import Pin

# High and low for a 0, then for a 1. MicroPython's default of 400 ns for a 0 is too long for
# newer LEDs (micropython/micropython#18295).
TIMING_NS = (350, 900, 800, 450)
LATCH_US = 300
LONGEST_CHAIN_BYTES = MOST_LEDS * 4
_FULL_GAIN = const(256)


class Output:
    """What takes a frame's bytes to the LEDs."""

    name = ""  # as the setting `led.driver` has it
    allocates = False

    def send(self, data: bytearray) -> None:
        raise NotImplementedError


class Wire(Output):
    """The default driver. It keeps frames apart for long enough that the LEDs latch each."""

    name = "bitstream"

    def __init__(self, pin: "Pin") -> None:
        self._pin = pin
        self._sent_at_us = ticks_us()

    def send(self, data: "bytes | bytearray") -> None:
        quiet_us = ticks_diff(ticks_us(), self._sent_at_us)
        if 0 <= quiet_us < LATCH_US:
            sleep_us(LATCH_US - quiet_us)
        bitstream(self._pin, 0, TIMING_NS, data)
        self._sent_at_us = ticks_us()

    def blank(self) -> None:
        """Whatever the chain's length and kind."""
        self.send(bytes(LONGEST_CHAIN_BYTES))


class Leds:
    """`frame` has the ring from seat 1's sector on, then the seats. `show` sends it.

    `palette` has a table by index for each of R, G and B, and for their `sum`. `order` is that of
    the bytes that `output` takes. No frame leaves here above the current budget, and nothing here
    allocates.
    """

    def __init__(
        self,
        output: Output,
        order: str,
        palette: "dict[str, Sequence[int]]",
        ring_size: int,
        first: int,
    ) -> None:
        count = ring_size + 8
        self.output = output
        self.frame = bytearray(count)
        self._shown = bytearray(count)
        self._unknown = b"\xff" * count  # as `_shown`, it differs from any frame
        self._data = bytearray(count * len(order))
        self._step = len(order)
        self._channels = [palette[channel] for channel in order[:3]]  # a white LED stays dark
        self._loads = palette["sum"]
        ring = [(first + led) % ring_size for led in range(ring_size)]
        self._positions = bytes(ring + list(range(ring_size, count)))
        self._gain = self._wanted_gain = 0

    def set_brightness(self, percent: int) -> None:
        # The floor keeps the dimmest shade from rounding to dark.
        self._wanted_gain = 32 + (_FULL_GAIN - 32) * percent // 100
        self._shown[WHOLE] = self._unknown

    def show(self) -> bool:
        """Returns False, having sent nothing, if the picture is the same."""
        if self.frame == self._shown:
            return False
        self._limit_current()
        self._convert()
        self.send()
        return True

    def send(self) -> None:
        self.output.send(self._data)

    def _limit_current(self) -> None:
        loads, load = self._loads, 1
        for shade in self.frame:
            load += loads[shade]
        # In steps of 8, so that a small change in the picture seldom changes every LED.
        gain = min(self._wanted_gain, LED_BUDGET * _FULL_GAIN // load & ~7)
        if gain != self._gain:
            self._gain = gain
            self._shown[WHOLE] = self._unknown

    def _convert(self) -> None:
        frame, shown = self.frame, self._shown  # more than three at once would make a tuple
        data, gain = self._data, self._gain
        first, second, third = self._channels
        for led in range(len(frame)):
            shade = frame[led]
            if shade != shown[led]:
                at = self._positions[led] * self._step
                data[at] = first[shade] * gain >> 8
                data[at + 1] = second[shade] * gain >> 8
                data[at + 2] = third[shade] * gain >> 8
        shown[WHOLE] = frame
