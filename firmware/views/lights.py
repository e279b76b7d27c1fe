"""The ring and the seats' lights. Painting a frame allocates nothing.

The ring alone shows everything, for builds with no other light. No two signals differ only in
colour: YES fills a sector and NO lights its middle; a seat that must act is the brightest.
"""

from binascii import unhexlify

from firmware import WHOLE, const
from firmware.engine.sand import DONE, IDLE, PAUSED, UNDER_WAY, WARNING_MS
from firmware.play.faces import sector_bounds
from firmware.play.rules import COLOURS, SEATS
from firmware.views.colours import (
    BLUE,
    BRIGHT,
    DARK,
    DIM,
    FACES,
    FAINT,
    FULL,
    GOLD,
    MEDIUM,
    OWN,
    RED,
    TEAL,
    WHITE,
    hue_named,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.drivers.leds import Leds
    from firmware.engine.table import Table

STILL_AFTER_MS = const(6000)  # every effect ends by then, so that the processor can sleep
_BRIEF_MS = const(1500)
_ALARM_MS = const(3000)
BLINK_MS = const(150)
_BREATH = const((7, 7, 6, 5, 4, 5, 6, 7))


class Lights:
    def __init__(self, leds: "Leds", table: "Table") -> None:
        self._leds = leds
        self.frame = frame = leds.frame
        self._table = table
        self._size = len(frame) - SEATS
        self._bounds = sector_bounds([1] * SEATS, self._size)
        self._backdrop = bytearray(len(frame))
        self.results: Any = None  # the ResultLights, whenever the table has a result to show

    def moving(self) -> bool:
        table = self._table
        return self._leds.flash_frames > 0 or table.shown_ms < STILL_AFTER_MS or self._counting()

    def _counting(self) -> bool:
        return bool(self._table.countdown_ms and self._table.prompt["countdown"])

    def flashed_by_seat(self) -> "list[bytes]":
        """The LEDs that a press whitens: a seat's light and the middle of its sector, by seat.

        The shared buttons, at 0, have the ring's four quarters.
        """
        size = self._size
        seats = [bytes([size + seat - 1, self.middle(seat)]) for seat in range(1, SEATS + 1)]
        return [bytes([quarter * size // 4 for quarter in range(4)])] + seats

    def middle(self, seat: int) -> int:
        return (self._bounds[seat - 1] + self._bounds[seat]) // 2

    def fill(self, first: int, end: int, shade: int) -> None:
        frame = self.frame
        for led in range(first, end):
            frame[led] = shade

    def light_seat(self, seat: int, shade: int) -> None:
        self.fill(self._bounds[seat - 1], self._bounds[seat], shade)
        self.frame[self._size + seat - 1] = shade

    def changed(self) -> None:
        """Paints what stays the same until the next change, and keeps it as the backdrop."""
        prompt = self._table.prompt
        self.fill(0, len(self.frame), DARK)
        for seat in prompt["seats"]:
            self.frame[self._size + seat - 1] = WHITE + FAINT
        if not prompt["instruments"]:
            for seat, points in prompt["points"]:
                if points is None:  # a seat that may yet be taken
                    self.frame[self.middle(seat)] = self.frame[self._size + seat - 1] = TEAL + DIM
            for seat in prompt["acting"]:
                self.light_seat(seat, TEAL + MEDIUM)
                self.frame[self._size + seat - 1] = TEAL + FULL
        for seat in prompt["marked"]:
            self.fill(self._bounds[seat - 1], self._bounds[seat], BLUE + DIM)
            self.frame[self.middle(seat)] = self.frame[self._size + seat - 1] = BLUE + BRIGHT
        for seat, colour in prompt["colours"]:
            if colour in COLOURS:
                self.light_seat(seat, hue_named(colour) + BRIGHT)
            else:
                self._leds.set_colour(OWN + seat - 1, unhexlify(colour))
                self.light_seat(seat, OWN + seat - 1)
        for seat in prompt["winners"]:
            self.light_seat(seat, GOLD + BRIGHT)
        if self.results:
            self.results.paint_backdrop()
        self._backdrop[WHOLE] = self.frame

    def paint(self) -> None:
        self.frame[WHOLE] = self._backdrop
        if self.results and self._table.wheel.left_ms:
            self.results.paint_wheel()
        elif not self._paint_newest():
            self._paint_prompt()

    def _paint_newest(self) -> bool:
        """Returns whether the newest thing has the ring."""
        table, results = self._table, self.results
        showing, age_ms = table.showing, table.shown_ms
        if results and showing == "wheel" and not (table.timer and age_ms >= _ALARM_MS):
            results.paint_result()
        elif results and showing == "tally" and (table.prompt["instruments"] or age_ms < _ALARM_MS):
            results.paint_tally()
        elif showing == "announcement" and age_ms < _BRIEF_MS:
            for led in range(self._size):
                self.frame[led] = RED + FULL if (led + age_ms // BLINK_MS) % 3 == 0 else DARK
        elif showing == "sand" and table.sand.state == DONE and age_ms < _ALARM_MS:
            self.fill(0, self._size, DARK if age_ms // 250 % 2 else RED + FULL)
        elif showing == "sand" and table.sand.state in UNDER_WAY and age_ms < _BRIEF_MS:
            self.paint_sand()
        else:
            return False
        return True

    def _paint_prompt(self) -> None:
        table = self._table
        prompt, age_ms = table.prompt, table.shown_ms
        if prompt["winners"] and age_ms < STILL_AFTER_MS:
            self._paint_celebration(age_ms)
        elif self._counting():  # an arc that shrinks behind the marked seats
            for led in range(1 + table.countdown_ms // (table.countdown_from_ms // self._size + 1)):
                if self.frame[led] == DARK:
                    self.frame[led] = TEAL + DIM
        elif table.sand.state in UNDER_WAY and (prompt["colours"] or not prompt["marked"]):
            self.paint_sand()
        elif prompt["instruments"] and table.showing == "sand" and table.sand.state != IDLE:
            self.fill(0, self._size, RED + DIM)
        if age_ms < STILL_AFTER_MS and not prompt["instruments"]:
            for seat in prompt["acting"]:
                self.frame[self._size + seat - 1] = TEAL + _BREATH[age_ms // 125 % 8]

    def paint_sand(self, level: int = MEDIUM) -> None:
        sand = self._table.sand
        whole = sand.left_ms * self._size // sand.length_ms
        hue = RED if sand.left_ms <= WARNING_MS and sand.length_ms > WARNING_MS else GOLD
        self.fill(0, whole, hue + level)
        self.fill(whole, self._size, DARK)
        if whole < self._size:  # the last LED fades as its share runs out
            part_ms = sand.left_ms * self._size % sand.length_ms
            self.frame[whole] = hue + 1 + part_ms * level // sand.length_ms
        if sand.state == PAUSED:  # dashed
            for led in range(1, whole, 2):
                self.frame[led] = hue + FAINT
        for seat, _ in self._table.prompt["colours"]:  # the ring must still say whose sand it is
            self.frame[self.middle(seat)] = self._backdrop[self.middle(seat)]

    def _paint_celebration(self, age_ms: int) -> None:
        for led in range(self._size):
            self.frame[led] = FACES[(led + age_ms // 64) // 3 % 8] + MEDIUM
        for seat in self._table.prompt["winners"]:
            self.light_seat(seat, GOLD + (DIM if age_ms // 200 % 2 else FULL))
