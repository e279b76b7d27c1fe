"""The wheel and a vote's tally on the ring. Painting a frame allocates nothing."""

from firmware.engine.sand import RUNNING
from firmware.play.rules import SEATS
from firmware.views import reveal
from firmware.views.colours import BLUE, BRIGHT, DARK, DIM, FACES, FAINT, FULL, GREEN, MEDIUM, RED
from firmware.views.lights import BLINK_MS, STILL_AFTER_MS
from firmware.views.wheel_motion import face_of_each_led

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.engine.table import Table
    from firmware.play.faces import Faces
    from firmware.views.lights import Lights
    from firmware.views.wheel_motion import WheelMotion


def _hue(face: int) -> int:
    return FACES[face % len(FACES)]


class ResultLights:
    def __init__(self, lights: "Lights", table: "Table", motion: "WheelMotion") -> None:
        self._lights = lights
        self._frame = lights.frame
        self._size = len(lights.frame) - SEATS
        self._table = table
        self._motion = motion
        self._dial_of: Faces | None = None
        self._dial = b""

    def paint_backdrop(self) -> None:
        table = self._table
        if table.wheel.left_ms:
            self._paint_dial(self._motion.faces_by_led, FAINT)
        elif table.prompt["instruments"] and not table.prompt["marked"]:
            if self._dial_of is not table.faces:
                self._dial_of, self._dial = table.faces, face_of_each_led(table.faces, self._size)
            self._paint_dial(self._dial, DIM)

    def _paint_dial(self, faces_by_led: bytes, level: int) -> None:
        for led in range(self._size):
            self._frame[led] = _hue(faces_by_led[led]) + level

    def paint_wheel(self) -> None:
        motion = self._motion
        trail = min(FULL - 1, 1 + motion.speed * self._size // 3000)
        ahead = (motion.head + 1) % self._size
        self._frame[ahead] = _hue(motion.faces_by_led[ahead]) + FAINT + motion.creep * 5 // 8
        for behind in range(trail):
            led = (motion.head - behind) % self._size
            level = FULL - behind * (FULL - 1) // trail
            self._frame[led] = _hue(motion.faces_by_led[led]) + level

    def _paint_beneath_result(self) -> None:
        """A result stays up, but after a while the running sand shows round it."""
        if self._table.sand.state == RUNNING and self._table.shown_ms >= STILL_AFTER_MS:
            self._lights.paint_sand(FAINT)
        else:
            self._lights.fill(0, self._size, DARK)

    def paint_result(self) -> None:
        self._paint_beneath_result()
        age_ms, face = self._table.shown_ms, self._motion.sector
        dips = age_ms < 6 * BLINK_MS and age_ms // BLINK_MS % 2
        faces_by_led = self._motion.faces_by_led
        for led in range(self._size):
            if faces_by_led[led] == face:
                self._frame[led] = _hue(face) + (MEDIUM if dips else BRIGHT)
        self._frame[self._motion.head] = _hue(face) + FULL

    def paint_tally(self) -> None:
        self._paint_beneath_result()
        tally = self._table.tally
        assert tally
        to_show = reveal.progress(self._table)
        blinks = self._table.shown_ms < STILL_AFTER_MS and self._table.shown_ms // 300 % 2
        if tally["yes_count"] + tally["no_count"] and not (tally["yes"] or tally["no"]):
            self._paint_totals(tally["yes_count"], tally["no_count"], to_show == reveal.COMPLETE)
        for seat in range(1, SEATS + 1):
            if seat in tally["yes"]:
                self._lights.light_seat(seat, GREEN + BRIGHT if to_show > 0 else BLUE + DIM)
                to_show -= 1
            elif seat in tally["no"] and to_show > 0:
                self._frame[self._lights.middle(seat)] = RED + FULL
                self._frame[self._size + seat - 1] = RED + (FAINT if blinks else MEDIUM)
                to_show -= 1
            elif seat in tally["no"]:
                self._lights.light_seat(seat, BLUE + DIM)

    def _paint_totals(self, yes: int, no: int, complete: bool) -> None:
        """An anonymous ballot shares the ring out: YES is unbroken, and NO is dotted."""
        share = self._size * yes // (yes + no)
        for led in range(self._size):
            shade = GREEN + BRIGHT if led < share else (RED + FULL) * (led % 2)
            self._frame[led] = shade if complete else BLUE + DIM
