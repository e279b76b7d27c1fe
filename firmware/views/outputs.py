"""Joins each view to its driver, and sets both up as the settings say."""

from time import sleep_us, ticks_add, ticks_diff, ticks_ms

from micropython import stack_use

from firmware.drivers import board
from firmware.drivers.leds import Leds
from firmware.drivers.matrices import LOWER, UPPER
from firmware.engine.sand import RUNNING
from firmware.views import colours
from firmware.views.hourglass import Hourglass
from firmware.views.lights import Lights
from firmware.views.screen import Screen
from firmware.views.sounds import CLICK_HZ, Sounds
from firmware.views.wheel_motion import WheelMotion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksMs as Ticks

    from firmware.drivers.buttons import Buttons
    from firmware.drivers.leds import Output
    from firmware.engine.table import Table
    from firmware.play.rules import Options
    from firmware.system.menu import Menu

FRAME_MS = 16
LATE_MS = 25
_DEEP_STACK_BYTES = 6200  # of 7,936. Beyond this, lighting the LEDs from an interrupt may not fit
AWAKE, DIMMED, BLANKED = range(3)


class Outputs:
    def __init__(self, table: "Table", options: "Options") -> None:
        self._table = table
        self._options = options
        self.matrices = board.matrices()
        self._wire = board.led_wire()
        self.oled = board.oled()
        self.buzzer = board.buzzer()
        self.motion = WheelMotion(table.wheel)
        self.sounds = Sounds(self.buzzer, table, options, self.motion)
        self.hourglass = Hourglass(self.matrices)
        self.screen = Screen(self.oled, table, self.motion)
        self.menu: Menu | None = None
        self.drowsiness = AWAKE
        self.late_frames = 0
        self._frame_at_ms: Ticks | None = None  # None while nothing moves
        self._stale = True
        self.option_changed("")

    def option_changed(self, key: str) -> None:
        """With "", sets everything up."""
        options = self._options
        part = key.partition(".")[0]
        if part in ("", "ring", "led"):
            self._build_leds()
        if part in ("", "matrix"):
            for matrix, name in ((UPPER, "matrix.upper."), (LOWER, "matrix.lower.")):
                mirrored = options[name + "mirror"] == "on"
                self.matrices.orient(matrix, options[name + "rotation"], mirrored)
            self.hourglass.start_over()
        if part in ("", "ring", "led", "brightness", "screen"):
            self.set_drowsiness(AWAKE)
        self.buzzer.volume = options["volume"]

    def _build_leds(self) -> None:
        size, order = self._options["ring.size"], self._options["led.order"]
        output: Output = self._wire
        if self._options["led.driver"] == "adafruit":
            from firmware.drivers.adafruit_strip import AdafruitStrip

            try:
                output, order = AdafruitStrip(self._wire, size + 8, order), "RGB"
            except ImportError:
                pass  # `stats` shows which driver is in use
        self._wire.blank()
        self.motion.plan(size)
        self.leds = Leds(output, order, colours.PALETTE, size, self._options["ring.first"])
        self.lights = Lights(self.leds.frame, self._table, self._options, self.motion)

    def set_drowsiness(self, drowsiness: int) -> None:
        options = self._options
        self.drowsiness = drowsiness
        percent = options["brightness"] if drowsiness == AWAKE else 1
        self.leds.set_brightness(percent)
        self.matrices.set_brightness(percent)
        self.matrices.refresh()
        flipped = options["screen.flip"] == "on"
        self.oled.configure(options["screen.chip"], flipped, percent, drowsiness == BLANKED)
        if drowsiness != AWAKE:  # no frame will follow
            self.leds.show()

    def probe_chain(self, data: bytearray) -> None:
        """For the self-test: bytes straight to the LEDs, whatever the settings say."""
        self._wire.send(data)

    def changed(self) -> None:
        """The table or the menu has changed."""
        self.sounds.changed()
        self.motion.plan(self._options["ring.size"])
        self.screen.changed(self.menu)
        self._stale = True

    def acknowledge(self, buttons: "list[int]") -> None:
        """Light and sound for presses, before the rules have seen them."""
        if not buttons:
            return
        self.sounds.play("click")
        for button in buttons:
            self.lights.flash(button)
        if not self._testing():
            self.leds.show()

    def _testing(self) -> bool:
        return self.menu is not None and self.menu.owns_lights

    def moving(self) -> bool:
        table = self._table
        return bool(
            table.sand.state == RUNNING
            or table.countdown_ms
            or self.lights.moving()
            or self.sounds.playing
            or self._stale
            or self._testing()
        )

    def animate(self) -> "int | None":
        """Draws a frame if one is due. Returns the ms until the next job, or None if at rest."""
        now_ms = ticks_ms()
        since_ms = FRAME_MS if self._frame_at_ms is None else ticks_diff(now_ms, self._frame_at_ms)
        if since_ms >= FRAME_MS:
            if since_ms > LATE_MS:
                self.late_frames += 1
            # Counting from when it was due, so that a little lateness does not slow the rate.
            since_ms = min(since_ms - FRAME_MS, 4)
            self._frame_at_ms = ticks_add(now_ms, -since_ms)
            self._draw_frame()
            if not self.moving():
                self._frame_at_ms = None
                return None
        wait_ms = FRAME_MS - since_ms
        if self.sounds.playing:
            wait_ms = min(wait_ms, self.sounds.carry_on() or wait_ms)
        if self._table.sand.state == RUNNING:
            wait_ms = min(wait_ms, self._table.sand.left_ms)
        return max(0, wait_ms - ticks_diff(ticks_ms(), now_ms))

    def frame_is_fresh(self) -> bool:
        frame_at_ms = self._frame_at_ms
        return frame_at_ms is None or ticks_diff(ticks_ms(), frame_at_ms) < FRAME_MS // 2

    def excuse_next_frame(self) -> None:
        """After a stall that was meant."""
        self._frame_at_ms = None

    def _draw_frame(self) -> None:
        if self._stale:
            self._stale = False
            if self.drowsiness != AWAKE:
                self.set_drowsiness(AWAKE)
            self.lights.changed()
        self.motion.move()
        self.sounds.follow()
        if self.menu and self.menu.owns_lights:
            self.menu.paint()
            return
        self.lights.paint()
        if not self.leds.show() and self._table.wheel.left_ms:
            self.leds.send()  # an even rate, though the last creep repeats some pictures
        self.hourglass.pour(self._table.sand)

    def mend_lights(self) -> None:
        self.matrices.refresh()
        if not self._testing() and self._frame_at_ms is None:
            self.leds.send()  # again, for an LED that noise has upset


class Stall:
    """Put `with stall:` around work that holds the loop: flash, and collecting garbage.

    Meanwhile a tune pauses, and a press gets its light and click straight from its
    interrupt. That is safe only here, where the loop is known not to be using either.
    """

    def __init__(self, buttons: "Buttons", outputs: Outputs) -> None:
        self._buttons = buttons
        self._outputs = outputs
        self._depth = 0
        self._acknowledge = self._from_interrupt  # binding allocates, so do it once

    def __enter__(self) -> None:
        if not self._depth:
            self._outputs.sounds.pause()
            self._buttons.block(self._acknowledge)
        self._depth += 1

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._buttons.block(None)
            self._outputs.sounds.resume()
        if not self._outputs.motion.speed:  # none should come while the wheel turns
            self._outputs.excuse_next_frame()

    def _from_interrupt(self, button: int) -> None:
        outputs = self._outputs
        outputs.buzzer.sound(CLICK_HZ)
        if outputs.leds.output.allocates or outputs.menu or stack_use() > _DEEP_STACK_BYTES:
            sleep_us(1000)
        else:
            outputs.lights.flash(button)
            outputs.leds.show()  # takes about 1 ms, which is also the length of the click
        outputs.buzzer.sound(0)
