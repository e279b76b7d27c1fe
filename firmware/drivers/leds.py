"""The WS2812 chain. Views paint one palette index for each LED, and a driver sends the colours."""

from time import sleep_us, ticks_diff, ticks_us

from machine import bitstream

from firmware import WHOLE, const
from firmware.drivers.power import LED_BUDGET, MOST_LEDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

    Palette = dict[str, bytes]

# High and low for a 0, then for a 1. MicroPython's default of 400 ns for a 0 is too long for newer
# LEDs (micropython/micropython#18295), and it rounds these to whole loops, so 300 leaves room.
TIMING_NS = (300, 950, 800, 450)
LATCH_US = 300
LONGEST_CHAIN_BYTES = MOST_LEDS * 4
FULL_GAIN = 256
_FLASH_FRAMES = const(7)


class Wire:
    """Sends bytes by `bitstream`, and keeps frames far enough apart for the LEDs to latch."""

    def __init__(self, pin: "Pin") -> None:
        self._pin = pin
        self._sent_at_us = ticks_us()

    def send(self, data: "bytes | bytearray") -> None:
        quiet_us = ticks_diff(ticks_us(), self._sent_at_us)
        if 0 <= quiet_us < LATCH_US:
            sleep_us(LATCH_US - quiet_us)
        bitstream(self._pin, 0, TIMING_NS, data)
        self._sent_at_us = ticks_us()


class Leds:
    """The driver `bitstream`, which works anywhere but turns interrupts off. Others build on it.

    `frame` has the ring clockwise from seat 1, then the seats; `ring` has each one's place in the
    chain. `palette` has a table by index for each of R, G and B, and `order` is that of the bytes
    that the driver makes. No driver's frame may add up to more than `power.LED_BUDGET`.
    """

    name = "bitstream"  # as the setting `led.driver` has it
    sends_from_interrupts = False

    def __init__(self, pin: "Pin", order: str, palette: "Palette", ring: "list[int]") -> None:
        self.wire = Wire(pin)
        self.count = count = len(ring) + 8
        self.frame = bytearray(count)
        # A driver reads these. An interrupt may send them while `frame` is half painted.
        self.picture = bytearray(count)  # the last whole frame
        self.flashes = bytearray(count)  # where not 0, the shade that covers the picture
        self.frame_with_flashes = bytearray(count)  # a driver's scratch copy of the two together
        self.data = bytearray(count * len(order))
        self.stride = len(order)  # a fourth byte is the white LED's, which stays dark
        self._order = order[:3]
        shades = range(len(palette["R"]))
        self.colours = bytearray([palette[part][shade] for shade in shades for part in self._order])
        self.positions = bytes(ring + list(range(len(ring), count)))
        self.gain = 0
        self.flash_frames = 0
        self._dark = bytes(count)
        self._stale = True

    def set_brightness(self, percent: int) -> None:
        # The floor keeps the dimmest shade from rounding to dark.
        self.gain = 32 + (FULL_GAIN - 32) * percent // 100
        self._stale = True

    def set_colour(self, shade: int, red_green_blue: bytes) -> None:
        for at, part in enumerate(self._order):
            self.colours[3 * shade + at] = red_green_blue["RGB".index(part)]
        self._stale = True

    def flash(self, leds: bytes, shade: int) -> None:
        """Covers those LEDs for the next few frames. Safe in an interrupt."""
        for led in leds:
            self.flashes[led] = shade
        self.flash_frames = _FLASH_FRAMES
        self._stale = True

    def show(self) -> bool:
        """Call it once a frame. Returns False, having sent nothing, if nothing has changed."""
        if self.flash_frames:
            self.flash_frames -= 1
            if not self.flash_frames:
                self.flashes[WHOLE] = self._dark
                self._stale = True
        if not self._stale and self.frame == self.picture:
            return False
        self._stale = False
        self.picture[WHOLE] = self.frame
        self.send()
        return True

    def show_after(self, delay_ms: int) -> None:
        """Sends `frame` then, although the loop is held up; if the driver can."""

    def send(self) -> None:
        """Sends the picture with its flashes."""
        self.convert()
        self.wire.send(self.data)

    def send_raw(self, data: "bytes | bytearray") -> None:
        """For the self-test and for blanking: these bytes, whatever the settings say."""
        self.wire.send(data)

    def convert(self) -> None:
        """`leds_pio` has the same steps in viper."""
        shades, colours, data = self.frame_with_flashes, self.colours, self.data
        load = 1
        for led in range(len(shades)):
            shades[led] = self.flashes[led] or self.picture[led]  # once, as an interrupt may flash
            at = 3 * shades[led]
            load += colours[at] + colours[at + 1] + colours[at + 2]
        # In steps of 8, so that a small change in the picture seldom changes every LED.
        gain = min(self.gain, LED_BUDGET * FULL_GAIN // load & ~7)
        for led in range(len(shades)):
            at, to = 3 * shades[led], self.positions[led] * self.stride
            data[to] = colours[at] * gain >> 8
            data[to + 1] = colours[at + 1] * gain >> 8
            data[to + 2] = colours[at + 2] * gain >> 8

    def close(self) -> None:
        """Lets the last frame end, and frees the pin."""
