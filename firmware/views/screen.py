"""Chooses what the screen shows, and draws and sends it a slice at a time."""

from firmware.engine.sand import DONE, RUNNING, TEN_MINUTES_S, UNDER_WAY, WARNING_MS
from firmware.views import reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.drivers.oled import Oled
    from firmware.engine.table import Table
    from firmware.system.menu import Menu
    from firmware.views.wheel_motion import WheelMotion

# In a game, how long each of these covers the prompt. In free play they stay.
_WHEEL_MS, _TALLY_MS, _ANNOUNCEMENT_MS, _BUZZER_MS = 1200, 3000, 1500, 1000
_YIELD_TO_SAND_MS = 4000
_TURN_ABOUT_MS = 3000

# Scenes. A tally adds the number of votes on show.
_MENU, _PROMPT, _PROMPT_OVERLEAF, _WHEEL, _SAND, _ANNOUNCEMENT, _TALLY = range(7)


class Screen:
    def __init__(self, oled: "Oled", table: "Table", motion: "WheelMotion") -> None:
        self._oled = oled
        self._table = table
        self._motion = motion
        self._menu: Menu | None = None
        self._scene = -1  # as last drawn
        self.pages_drawn = 0
        self._long_clock = False
        self._drawing: Iterator[None] | None = None
        self._notice = ""
        self._notice_ms = 0

    def load(self) -> None:
        """Call it before `work`. Layouts and fonts load slowly, so the first press goes ahead."""
        from firmware.views.canvas import Canvas
        from firmware.views.pages import Pages

        self._pages = Pages(Canvas(self._oled.buffer), self._table, self._motion)

    def changed(self, menu: "Menu | None") -> None:
        self._menu = menu
        self._scene = -1

    def show_notice(self, text: str, duration_ms: int) -> None:
        self._notice, self._notice_ms = text, duration_ms
        self._scene = -1

    def clear_notice(self) -> None:
        self.show_notice("", 0)

    def advance(self, elapsed_ms: int) -> None:
        if self._notice_ms > elapsed_ms:
            self._notice_ms -= elapsed_ms
        elif self._notice_ms:
            self.clear_notice()

    def out_of_date(self) -> bool:
        return self._scene != self._current_scene() or self._oled.behind()

    def work(self) -> bool:
        """Does one short job. Returns False if there was none."""
        if not self._oled.present:
            return False
        scene = self._current_scene()
        long_clock = self._table.sand.left_s() >= TEN_MINUTES_S
        if scene != self._scene or long_clock != self._long_clock:
            self._scene, self._long_clock = scene, long_clock
            self._drawing = self._draw(scene)
            self.pages_drawn += 1
        if self._drawing:
            for _ in self._drawing:
                return True
            self._drawing = None
        elif not self._pages.update():
            return self._oled.send_piece()
        self._oled.drawn()
        return True

    def _current_scene(self) -> int:
        table = self._table
        if self._menu:
            return _MENU
        if table.wheel.left_ms:
            return _WHEEL
        if table.mode == "free":
            return self._free_play_scene()
        if table.showing == "wheel" and table.shown_ms < _WHEEL_MS:
            return _WHEEL
        if table.showing == "tally" and table.shown_ms < _TALLY_MS:
            return _TALLY + reveal.progress(table)
        if table.showing == "announcement" and table.shown_ms < _ANNOUNCEMENT_MS:
            return _ANNOUNCEMENT
        if table.showing == "sand" and table.sand.state == DONE and table.shown_ms < _BUZZER_MS:
            return _SAND
        overleaf = self._pages.two_sided and table.shown_ms // _TURN_ABOUT_MS % 2
        return _PROMPT_OVERLEAF if overleaf else _PROMPT

    def _free_play_scene(self) -> int:
        table, sand = self._table, self._table.sand
        if table.voted:
            return _PROMPT
        ending = sand.state == RUNNING and sand.left_ms <= WARNING_MS
        if table.showing == "sand" or (ending and table.shown_ms >= _YIELD_TO_SAND_MS):
            return _SAND
        if table.showing == "wheel":
            return _WHEEL
        if table.showing == "tally":
            return _TALLY + reveal.progress(table)
        return _SAND if sand.state in UNDER_WAY else _PROMPT

    def _draw(self, scene: int) -> "Iterator[None]":
        pages = self._pages
        pages.begin(self._notice)
        yield
        if self._menu:
            yield from pages.menu(self._menu.pages[-1])
        elif scene == _WHEEL:
            yield from pages.wheel()
        elif scene == _SAND:
            yield from pages.sand()
        elif scene == _ANNOUNCEMENT:
            yield from pages.announcement()
        elif scene >= _TALLY:
            yield from pages.tally(scene - _TALLY)
        else:
            yield from pages.prompt(scene == _PROMPT_OVERLEAF)
        yield from pages.notice()
