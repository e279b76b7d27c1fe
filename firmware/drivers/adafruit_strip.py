"""The LED driver `adafruit`: adafruit-circuitpython-neopixel, from /lib.

The library expects three modules of CircuitPython's. The classes below stand in for them.
"""

import sys

from firmware.drivers.leds import Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.drivers.leds import Wire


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


class AdafruitStrip(Output):
    """Takes frames as R, G, B, and leaves the order to the library.

    Raises ImportError if the library is not installed.
    """

    name = "adafruit"
    allocates = True

    def __init__(self, wire: "Wire", count: int, order: str) -> None:
        modules: Any = sys.modules
        for name in ("board", "digitalio", "neopixel_write"):
            modules[name] = _CircuitPython
        # Installed under another name, since MicroPython's own `neopixel` would win.
        sys.path.append("/lib")
        try:
            library = __import__("adafruit_neopixel")
        finally:
            sys.path.pop()
        self._strip = library.NeoPixel(wire, count, auto_write=False, pixel_order=order)
        self._colours = [(0, 0, 0)] * count
        # Without a fourth value the library moves greys to the white LED.
        self._white = (0,) if "W" in order else ()

    def send(self, data: bytearray) -> None:
        for led in range(len(data) // 3):
            colour = (data[3 * led], data[3 * led + 1], data[3 * led + 2])
            if colour != self._colours[led]:  # the library is slow, so spare it the rest
                self._colours[led] = colour
                self._strip[led] = colour + self._white
        self._strip.show()
