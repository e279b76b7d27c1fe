"""The LED driver `adafruit`: adafruit-circuitpython-neopixel, from /lib.

The library expects three modules of CircuitPython's. The classes below stand in for them.
"""

import sys

from firmware.drivers.leds import Leds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from machine import Pin

    from firmware.drivers.leds import Palette, Wire


class _CircuitPython:
    """Serves as `board`, `digitalio` and `neopixel_write` at once. Its "pin" is our Wire."""

    class Direction:
        OUTPUT = 1

    class DigitalInOut:
        def __init__(self, wire: "Wire") -> None:
            self.wire = wire

    @staticmethod
    def neopixel_write(pin: "DigitalInOut", data: bytearray) -> None:
        pin.wire.send(data)


class AdafruitLeds(Leds):
    """Makes frames as R, G, B, and leaves the order to the library.

    Raises ImportError if the library is not installed.
    """

    name = "adafruit"

    def __init__(self, pin: "Pin", order: str, palette: "Palette", ring: "list[int]") -> None:
        super().__init__(pin, "RGB", palette, ring)
        count = self.count
        modules: Any = sys.modules
        for name in ("board", "digitalio", "neopixel_write"):
            modules[name] = _CircuitPython
        # Installed under another name, since MicroPython's own `neopixel` would win.
        from adafruit_neopixel import NeoPixel  # type: ignore[import-not-found]

        self._strip = NeoPixel(self.wire, count, auto_write=False, pixel_order=order)
        self._sent = [(0, 0, 0)] * count
        # Without a fourth value the library moves greys to the white LED.
        self._white = (0,) if "W" in order else ()

    def send(self) -> None:
        self.convert()
        data = self.data
        for led in range(len(data) // 3):
            colour = (data[3 * led], data[3 * led + 1], data[3 * led + 2])
            if colour != self._sent[led]:  # the library is slow, so spare it the rest
                self._sent[led] = colour
                self._strip[led] = colour + self._white
        self._strip.show()
