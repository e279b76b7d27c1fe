"""The lights, dots, tune and trials of the screen that the self-test asks the maker about."""

from time import ticks_diff, ticks_ms

from firmware import const
from firmware.drivers.leds import LONGEST_CHAIN_BYTES
from firmware.drivers.matrices import LOWER, UPPER
from firmware.engine.buttons import SPIN
from firmware.play.tunes import TUNES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import Options
    from firmware.views.outputs import Outputs

RING_SIZES = range(12, 61)
SCREEN_CHIPS = const(("ssd1306", "sh1106", "ssd1309"))
_SCREEN_AND_PUMP_OFF = const(b"\x00\xae\x8d\x10")
_LEVEL = const(24)  # of one channel: every LED of the longest chain at this is within the budget
_WALK_MS = const(120)
_TUNE_EVERY_MS = const(2000)


class Patterns:
    def __init__(self, outputs: "Outputs", options: "Options") -> None:
        self._outputs = outputs
        self._options = options

    def begin(self, step: str, channel: int, unpressed: "list[int]") -> None:
        """`channel` is the byte of the first LED that the colour questions light."""
        self._step, self._channel, self._unpressed = step, channel, unpressed
        self._began_ms = ticks_ms()
        self._painted = self._tunes_played = -1

    def paint(self, selected: int) -> None:
        outputs, age_ms = self._outputs, ticks_diff(ticks_ms(), self._began_ms)
        place = selected
        if self._step == "walk":
            place = age_ms // _WALK_MS % (self._options["ring.size"] + 8)
        if place != self._painted:
            self._painted = place
            outputs.leds.send_raw(self._chain_bytes(place))
            self._paint_matrices()
            if self._step == "screen" and place < len(SCREEN_CHIPS):
                self._try_screen(SCREEN_CHIPS[place])
        if self._step == "buzzer" and age_ms // _TUNE_EVERY_MS != self._tunes_played:
            self._tunes_played = age_ms // _TUNE_EVERY_MS
            outputs.buzzer.volume = max(2, self._options["volume"])
            outputs.sounds.play(TUNES["hello"])

    def end(self) -> None:
        self._outputs.leds.send_raw(bytes(LONGEST_CHAIN_BYTES))
        self._outputs.option_changed("")

    def has_screen(self) -> bool:
        return self._outputs.oled.present

    def first_sector(self, place: int) -> "list[int]":
        """The places in the chain of seat 1's LEDs, were its first one at `place`."""
        size, step = self._options["ring.size"], -1 if self._options["ring.reverse"] == "on" else 1
        return [(place + step * led) % size for led in range((size + 4) // 8)]

    def _try_screen(self, chip: str) -> None:
        """As after power-up: an SSD1306 whose pump was left on would pass for an SSD1309."""
        oled, options = self._outputs.oled, self._options
        oled.write(_SCREEN_AND_PUMP_OFF)
        oled.configure(chip, options["screen.flip"] == "on", options["brightness"], False)

    def _chain_bytes(self, place: int) -> bytearray:
        options = self._options
        size, stride = options["ring.size"], len(options["led.order"])
        data = bytearray(LONGEST_CHAIN_BYTES)
        if self._step == "screen":
            # The option's number. Each of these bytes is in another LED, be they RGB or RGBW.
            for at in (0, 4, 8, 12)[: place + 1]:
                data[at] = 4 * _LEVEL
        elif self._step in ("colour", "white"):
            data[self._channel] = 4 * _LEVEL
        elif self._step == "ring_size":
            for led in range(RING_SIZES[place]):
                data[led * stride] = _LEVEL
        elif self._step == "ring_first":
            for led in self.first_sector(place):
                data[led * stride] = 4 * _LEVEL
        elif self._step == "walk":
            led = self._outputs.leds.positions[place]
            data[led * stride : (led + 1) * stride] = bytes([4 * _LEVEL] * stride)
        elif self._step == "buttons":
            for button in self._unpressed:
                if button < SPIN:
                    data[(size + button // 2) * stride + button % 2] = 2 * _LEVEL
        return data

    def _paint_matrices(self) -> None:
        matrices = self._outputs.matrices
        matrices.clear()
        for matrix, name in ((UPPER, "upper"), (LOWER, "lower")):
            corner = (0, 1, 8, 9) if self._step.startswith(name) else ()
            for cell in range(64) if self._step == "dots" else corner:
                matrices.set(matrix, cell, True)
        matrices.show()
