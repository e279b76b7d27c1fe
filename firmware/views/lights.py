"""The ring and the seats' lights. Painting a frame allocates nothing.

The ring alone shows everything, for builds with no other light. No two signals differ only in
colour: YES fills a sector and NO lights its middle; a seat that must act is the brightest.
"""

from binascii import unhexlify

from firmware import WHOLE, const
from firmware.engine.sand import DONE, IDLE, PAUSED, RUNNING, UNDER_WAY, WARNING_MS
from firmware.play.faces import sector_bounds
from firmware.play.rules import COLOURS, SEATS
from firmware.views import colours, reveal
from firmware.views.colours import BLUE, BRIGHT, DARK, DIM, FAINT, FULL, GOLD, MEDIUM, RED, TEAL
from firmware.views.wheel_motion import WheelMotion, face_of_each_led

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.leds import Leds
    from firmware.engine.table import Table
    from firmware.play.faces import Faces

_STILL_AFTER_MS = const(6000)  # every effect ends by then, so that the processor can sleep
_BRIEF_MS = const(1500)
_ALARM_MS = const(3000)
_BLINK_MS = const(150)
_BREATH = const((7, 7, 6, 5, 4, 5, 6, 7))


class Lights:
    def __init__(self, leds: "Leds", table: "Table", motion: WheelMotion) -> None:
        self._leds = leds
        self.frame = frame = leds.frame
        self._table = table
        self._size = len(frame) - SEATS
        self._bounds = sector_bounds([1] * SEATS, self._size)
        self._backdrop = bytearray(len(frame))
        self._motion = motion
        self._dial_of: Faces | None = None
        self._dial = b""

    def moving(self) -> bool:
        table = self._table
        return self._leds.flash_frames > 0 or table.shown_ms < _STILL_AFTER_MS or self._counting()

    def _counting(self) -> bool:
        return bool(self._table.countdown_ms and self._table.prompt["countdown"])

    def flashed_by_seat(self) -> "list[bytes]":
        """The LEDs that a press whitens: a seat's light and the middle of its sector, by seat.

        The shared buttons, at 0, have the ring's four quarters.
        """
        size = self._size
        seats = [bytes([size + seat - 1, self._middle(seat)]) for seat in range(1, SEATS + 1)]
        return [bytes([quarter * size // 4 for quarter in range(4)])] + seats

    def _middle(self, seat: int) -> int:
        return (self._bounds[seat - 1] + self._bounds[seat]) // 2

    def _fill(self, first: int, end: int, shade: int) -> None:
        frame = self.frame
        for led in range(first, end):
            frame[led] = shade

    def _light_seat(self, seat: int, shade: int) -> None:
        self._fill(self._bounds[seat - 1], self._bounds[seat], shade)
        self.frame[self._size + seat - 1] = shade

    def changed(self) -> None:
        """Paints what stays the same until the next change, and keeps it as the backdrop."""
        table, prompt = self._table, self._table.prompt
        self._fill(0, len(self.frame), DARK)
        for seat in prompt["seats"]:
            self.frame[self._size + seat - 1] = colours.WHITE + FAINT
        if not prompt["instruments"]:
            for seat, points in prompt["points"]:
                if points is None:  # a seat that may yet be taken
                    self.frame[self._middle(seat)] = self.frame[self._size + seat - 1] = TEAL + DIM
            for seat in prompt["acting"]:
                self._light_seat(seat, TEAL + MEDIUM)
                self.frame[self._size + seat - 1] = TEAL + FULL
        for seat in prompt["marked"]:
            self._fill(self._bounds[seat - 1], self._bounds[seat], BLUE + DIM)
            self.frame[self._middle(seat)] = self.frame[self._size + seat - 1] = BLUE + BRIGHT
        for seat, colour in prompt["colours"]:
            if colour in COLOURS:
                self._light_seat(seat, colours.hue_named(colour) + BRIGHT)
            else:
                self._leds.set_colour(colours.OWN + seat - 1, unhexlify(colour))
                self._light_seat(seat, colours.OWN + seat - 1)
        for seat in prompt["winners"]:
            self._light_seat(seat, GOLD + BRIGHT)
        if table.wheel.left_ms:
            self._paint_dial(self._motion.faces_by_led, FAINT)
        elif prompt["instruments"] and not prompt["marked"]:
            if self._dial_of is not table.faces:
                self._dial_of, self._dial = table.faces, face_of_each_led(table.faces, self._size)
            self._paint_dial(self._dial, DIM)
        self._backdrop[WHOLE] = self.frame

    def paint(self) -> None:
        self.frame[WHOLE] = self._backdrop
        if self._table.wheel.left_ms:
            self._paint_wheel()
        elif not self._paint_newest():
            self._paint_prompt()

    def _paint_newest(self) -> bool:
        """Returns whether the newest thing has the ring."""
        table = self._table
        showing, age_ms = table.showing, table.shown_ms
        if showing == "wheel" and not (table.timer and age_ms >= _ALARM_MS):
            self._paint_result()
        elif showing == "tally" and (table.prompt["instruments"] or age_ms < _ALARM_MS):
            self._paint_tally()
        elif showing == "announcement" and age_ms < _BRIEF_MS:
            for led in range(self._size):
                self.frame[led] = RED + FULL if (led + age_ms // _BLINK_MS) % 3 == 0 else DARK
        elif showing == "sand" and table.sand.state == DONE and age_ms < _ALARM_MS:
            self._fill(0, self._size, DARK if age_ms // 250 % 2 else RED + FULL)
        elif showing == "sand" and table.sand.state in UNDER_WAY and age_ms < _BRIEF_MS:
            self._paint_sand()
        else:
            return False
        return True

    def _paint_prompt(self) -> None:
        table = self._table
        prompt, age_ms = table.prompt, table.shown_ms
        if prompt["winners"] and age_ms < _STILL_AFTER_MS:
            self._paint_celebration(age_ms)
        elif self._counting():  # an arc that shrinks behind the marked seats
            for led in range(1 + table.countdown_ms // (table.countdown_from_ms // self._size + 1)):
                if self.frame[led] == DARK:
                    self.frame[led] = TEAL + DIM
        elif table.sand.state in UNDER_WAY and not self._marks_have_the_ring():
            self._paint_sand()
        elif prompt["instruments"] and table.showing == "sand" and table.sand.state != IDLE:
            self._fill(0, self._size, RED + DIM)
        if age_ms < _STILL_AFTER_MS and not prompt["instruments"]:
            for seat in prompt["acting"]:
                self.frame[self._size + seat - 1] = TEAL + _BREATH[age_ms // 125 % 8]

    def _marks_have_the_ring(self) -> bool:
        """A stray tap's vote may stay open for good, and must not hide sand that is newer."""
        prompt = self._table.prompt
        sand_is_newer = prompt["instruments"] and self._table.showing == "sand"
        return bool(prompt["marked"] and not (prompt["colours"] or sand_is_newer))

    def _paint_sand(self, level: int = MEDIUM) -> None:
        sand = self._table.sand
        whole = sand.left_ms * self._size // sand.length_ms
        hue = RED if sand.left_ms <= WARNING_MS and sand.length_ms > WARNING_MS else GOLD
        self._fill(0, whole, hue + level)
        self._fill(whole, self._size, DARK)
        if whole < self._size:  # the last LED fades as its share runs out
            part_ms = sand.left_ms * self._size % sand.length_ms
            self.frame[whole] = hue + 1 + part_ms * level // sand.length_ms
        if sand.state == PAUSED:  # dashed
            for led in range(1, whole, 2):
                self.frame[led] = hue + FAINT
        for seat, _ in self._table.prompt["colours"]:  # the ring must still say whose sand it is
            self.frame[self._middle(seat)] = self._backdrop[self._middle(seat)]

    def _paint_celebration(self, age_ms: int) -> None:
        for led in range(self._size):
            self.frame[led] = colours.FACES[(led + age_ms // 64) // 3 % 8] + MEDIUM
        for seat in self._table.prompt["winners"]:
            self._light_seat(seat, GOLD + (DIM if age_ms // 200 % 2 else FULL))

    # The wheel, and a vote's tally.

    def _paint_dial(self, faces_by_led: bytes, level: int) -> None:
        for led in range(self._size):
            self.frame[led] = _hue(faces_by_led[led]) + level

    def _paint_wheel(self) -> None:
        motion = self._motion
        trail = min(FULL - 1, 1 + motion.speed * self._size // 3000)
        ahead = (motion.head + 1) % self._size
        self.frame[ahead] = _hue(motion.faces_by_led[ahead]) + FAINT + motion.creep * 5 // 8
        for behind in range(trail):
            led = (motion.head - behind) % self._size
            level = FULL - behind * (FULL - 1) // trail
            self.frame[led] = _hue(motion.faces_by_led[led]) + level

    def _paint_beneath_result(self) -> None:
        """A result stays up, but after a while the running sand shows round it."""
        if self._table.sand.state == RUNNING and self._table.shown_ms >= _STILL_AFTER_MS:
            self._paint_sand(FAINT)
        else:
            self._fill(0, self._size, DARK)

    def _paint_result(self) -> None:
        self._paint_beneath_result()
        age_ms, face = self._table.shown_ms, self._motion.sector
        dips = age_ms < 6 * _BLINK_MS and age_ms // _BLINK_MS % 2
        faces_by_led = self._motion.faces_by_led
        for led in range(self._size):
            if faces_by_led[led] == face:
                self.frame[led] = _hue(face) + (MEDIUM if dips else BRIGHT)
        self.frame[self._motion.head] = _hue(face) + FULL

    def _paint_tally(self) -> None:
        self._paint_beneath_result()
        tally = self._table.tally
        assert tally
        to_show = reveal.progress(self._table)
        blinks = self._table.shown_ms < _STILL_AFTER_MS and self._table.shown_ms // 300 % 2
        if tally["yes_count"] + tally["no_count"] and not (tally["yes"] or tally["no"]):
            self._paint_totals(tally["yes_count"], tally["no_count"], to_show == reveal.COMPLETE)
        for seat in range(1, SEATS + 1):
            if seat in tally["yes"]:
                self._light_seat(seat, colours.GREEN + BRIGHT if to_show > 0 else BLUE + DIM)
                to_show -= 1
            elif seat in tally["no"] and to_show > 0:
                self.frame[self._middle(seat)] = RED + FULL
                self.frame[self._size + seat - 1] = RED + (FAINT if blinks else MEDIUM)
                to_show -= 1
            elif seat in tally["no"]:
                self._light_seat(seat, BLUE + DIM)

    def _paint_totals(self, yes: int, no: int, complete: bool) -> None:
        """An anonymous ballot shares the ring out: YES is unbroken, and NO is dotted."""
        share = self._size * yes // (yes + no)
        for led in range(self._size):
            shade = colours.GREEN + BRIGHT if led < share else (RED + FULL) * (led % 2)
            self.frame[led] = shade if complete else BLUE + DIM


def _hue(face: int) -> int:
    return colours.FACES[face % len(colours.FACES)]
