"""The tunes, and the clicks and ticks that follow the wheel, the sand and a tally."""

from time import ticks_add, ticks_diff, ticks_ms

from firmware.engine.sand import RUNNING, TICKING_MS, WARNING_MS
from firmware.views import reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.buzzer import Buzzer
    from firmware.engine.table import Table
    from firmware.play.rules import Options
    from firmware.views.wheel_motion import WheelMotion

CLICK_HZ = 3000
_C, _D, _E, _G, _A, _HIGH_C, _HIGH_E, _HIGH_G = 1047, 1175, 1319, 1568, 1760, 2093, 2637, 3136
_PEG_GAP_MS = 40  # at full speed; with a click for every LED, the slowing would not be heard

# Hertz and milliseconds by turns; 0 Hz is a rest.
TUNES = {
    "click": (CLICK_HZ, 12),
    "peg": (1900, 7),
    "hello": (_C, 70, _E, 70, _G, 70, _HIGH_C, 140),
    "begin": (_G, 80, 0, 20, _G, 80, _HIGH_C, 180),
    "refuse": (330, 50, 0, 30, 262, 80),
    "vote": (_A, 50),
    "point": (1976, 50, _HIGH_E, 100),
    "next": (_E, 50, _G, 70),
    "undo": (_G, 50, _C, 80),
    "object": (587, 70, 0, 30, 587, 70),
    "announce": (2400, 40, 1900, 40, 1500, 40, 1100, 40, 800, 40, 500, 40, 0, 40, 220, 350),
    "land": (_G, 70, _HIGH_C, 70, _HIGH_E, 200),
    "running": (_D, 50, _A, 80),
    "paused": (_A, 50, _D, 80),
    "warning": (_HIGH_C, 110, 0, 70, _HIGH_C, 110),
    "tick": (2500, 25),
    "buzzer": (2800, 180, 0, 70, 2800, 180, 0, 70, 2800, 180, 0, 70, 2800, 600),
    "drum": (440, 35),
    "yes": (_C, 80, _E, 80, _G, 80, _HIGH_C, 260),
    "no": (784, 140, 740, 140, 587, 320),
    "tie": (_E, 140, 0, 70, _E, 140),
    "win": (
        _C,
        110,
        _E,
        110,
        _G,
        110,
        _HIGH_C,
        220,
        _G,
        110,
        _HIGH_C,
        110,
        _HIGH_E,
        110,
        _HIGH_G,
        450,
    ),
}


class Sounds:
    def __init__(
        self, buzzer: "Buzzer", table: "Table", options: "Options", motion: "WheelMotion"
    ) -> None:
        self._buzzer = buzzer
        self._table = table
        self._options = options
        self._motion = motion
        self.playing = ""
        self._next_note = self._paused_left_ms = 0
        self._note_ends_ms = ticks_ms()
        self._head = self._peg_left_ms = 0
        self._left_s = 0
        self._revealed = 0
        self._after_tally = ""

    def play(self, name: str) -> None:
        self.playing = name
        self._next_note = 0
        self._note_ends_ms = ticks_ms()
        self.carry_on()

    def play_if_silent(self, name: str) -> None:
        if not self.playing:
            self.play(name)

    def carry_on(self) -> int:
        """Starts the next note if it is due. Returns the ms until the one after, or 0 if silent."""
        if not self.playing:
            return 0
        now_ms = ticks_ms()
        left_ms = ticks_diff(self._note_ends_ms, now_ms)
        if left_ms > 0:
            return left_ms
        tune, note = TUNES[self.playing], self._next_note
        if note == len(tune):
            self.playing = ""
            self._buzzer.sound(0)
            return 0
        self._buzzer.sound(tune[note])
        self._next_note += 2
        self._note_ends_ms = ticks_add(now_ms, tune[note + 1])
        return tune[note + 1]

    def pause(self) -> None:
        """For a stall, which would otherwise draw one note out and swallow others."""
        self._buzzer.sound(0)
        self._paused_left_ms = ticks_diff(self._note_ends_ms, ticks_ms())

    def resume(self) -> None:
        if self.playing and self._paused_left_ms > 0:
            self._buzzer.sound(TUNES[self.playing][self._next_note - 2])
            self._note_ends_ms = ticks_add(ticks_ms(), self._paused_left_ms)

    def changed(self) -> None:
        table = self._table
        name, table.sound = table.sound, ""
        if table.showing == "tally" and not table.shown_ms:
            self._revealed = 0
            self._after_tally = "win" if table.prompt["winners"] else ""
        elif name and (name, self.playing) != ("land", "buzzer"):
            self.play(name)
        if table.showing == "sand" and not table.shown_ms:
            self._left_s = table.sand.left_s()

    def follow(self) -> None:
        """Called for each frame."""
        table = self._table
        if table.wheel.left_ms and self._motion.head != self._head:
            self._head = self._motion.head
            gap_ms = _PEG_GAP_MS + (1024 - self._motion.speed) // 10
            if abs(self._peg_left_ms - table.wheel.left_ms) >= gap_ms:
                self._peg_left_ms = table.wheel.left_ms
                self.play_if_silent("peg")
        if table.sand.state == RUNNING and table.sand.left_s() != self._left_s:
            self._count_down(table.sand.left_s())
        if table.showing == "tally" and reveal.progress(table) != self._revealed:
            self._revealed = reveal.progress(table)
            assert table.tally
            if self._revealed == reveal.COMPLETE:
                self.play(self._after_tally or table.tally["result"])
            else:
                self.play_if_silent("drum")

    def _count_down(self, left_s: int) -> None:
        counted_down, self._left_s = left_s == self._left_s - 1, left_s
        if not counted_down:
            return
        if left_s * 1000 == WARNING_MS and self._options["timer.warning"] == "on":
            self.play("warning")
        elif left_s * 1000 <= TICKING_MS and self._options["timer.ticks"] == "on":
            self.play("tick")
