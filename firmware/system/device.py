"""Where presses and commands meet the rules, and their results go to views, host and flash."""

import gc
import sys
from random import randrange
from time import ticks_diff, ticks_ms

from firmware.drivers.buttons import HELD, PRESSED, TAPPED
from firmware.engine.buttons import NAMES, TIMER, UNDO
from firmware.engine.table import LONG_AGO_MS, Table
from firmware.errors import Refused, StorageTrouble
from firmware.store import records, settings
from firmware.store.saves import Saves, timing_matters
from firmware.system.health import SAFE_MODE_AFTER
from firmware.views.outputs import Outputs, Stall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.drivers.buttons import Buttons
    from firmware.play.rules import State
    from firmware.serial.link import Link
    from firmware.store.decks import Dealer
    from firmware.system.health import Health
    from firmware.system.menu import Menu

HINT_MS = 2500
WARNING_MS = 8000


class Device:
    """`wake` tells the loop that there is something new to show or send. `look_up` lets it
    acknowledge a press in the middle of a long job.
    """

    def __init__(
        self,
        buttons: "Buttons",
        link: "Link",
        health: "Health",
        wake: "Callable[[], None]",
        look_up: "Callable[[], None]",
    ) -> None:
        self.buttons = buttons
        self.link = link
        self.health = health
        self._wake = wake
        self._look_up = look_up
        self._uptime_laps = self._uptime_ms = 0  # two small integers, where one would grow large
        self.untouched_ms = 0
        self.changes = 0
        self._clock_ms = ticks_ms()
        self._dealer: Dealer | None = None
        self.menu: Menu | None = None
        self.safe_mode = UNDO in buttons.stuck() or health.bad_starts >= SAFE_MODE_AFTER
        self.saves = Saves()
        self.options = settings.defaults()
        stored = self.saves.load_settings()
        if not self.safe_mode:
            self.options.update(stored)
        self.table = Table(self.options, randrange, self._deal)
        if self.safe_mode:
            self.saves.leave_game_alone()
        else:
            self.saves.load_game(self.table)
        records.discard("deck.tmp")
        self.outputs = Outputs(self.table, self.options)
        self.stall = Stall(buttons, self.outputs)

    def greet(self) -> None:
        if self.safe_mode:
            self.warn("Safe mode: saved game and settings not used")
        elif self.saves.trouble:
            self.warn(self.saves.trouble)
        elif self.table.mode != "free":
            self._notice("Your game is back", HINT_MS)
        self.publish()

    def preload(self, module: str, collect: bool = True) -> None:
        """Call it before importing a part that is loaded on first use.

        An import may need 8 KB in one piece, for MicroPython's table of names, and what it loads
        stays for good. Collecting first keeps that low in the heap, and the top in one piece.
        """
        if "firmware." + module not in sys.modules:
            with self.stall:
                if collect:
                    gc.collect()
                __import__("firmware." + module)

    def uptime_ms(self) -> int:
        return self._uptime_laps * LONG_AGO_MS + self._uptime_ms

    def catch_up(self) -> None:
        """Brings the table to the present. Everything that reads or moves it calls this first."""
        now_ms = ticks_ms()
        elapsed_ms = ticks_diff(now_ms, self._clock_ms)
        if elapsed_ms:
            self._clock_ms = now_ms
            self._uptime_ms += elapsed_ms
            if self._uptime_ms >= LONG_AGO_MS:
                self._uptime_ms -= LONG_AGO_MS
                self._uptime_laps += 1
            if self.untouched_ms < LONG_AGO_MS:
                self.untouched_ms += elapsed_ms
            self.outputs.screen.advance(elapsed_ms)
            self.table.advance(elapsed_ms)
            if self.table.events:
                self.publish()

    # Presses.

    def handle(self, gesture: int, button: int, late_ms: int = 0) -> None:
        """The one path for a real button and for its twin on the serial port."""
        if gesture == PRESSED:
            self._send("press", {"button": NAMES[button]})
        elif button != UNDO and (gesture, button) != (HELD, TIMER):
            return
        self.outputs.screen.clear_notice()
        try:
            if self.menu:
                self.menu.handle(gesture, button)
            elif (gesture, button) == (HELD, UNDO):
                self._open_menu()
            elif gesture == HELD:
                self.table.hold_timer()
            elif (gesture, button) != (PRESSED, UNDO):  # which waits to tell a tap from a hold
                self.table.press(button, late_ms)
        except Refused as refusal:
            self.table.sound = "refuse"
            self._notice(str(refusal), HINT_MS)
        self.publish()

    def press_for_host(self, button: int, hold: bool) -> None:
        self.outputs.acknowledge([button])
        self.handle(PRESSED, button)
        self.handle(HELD if hold else TAPPED, button)

    def _open_menu(self) -> None:
        self.table.require_still_wheel()
        if not self.outputs.oled.present:
            raise Refused("The menu needs a screen")
        self.preload("system.menu")
        from firmware.system.menu import Menu

        self.show_menu(Menu(self))

    def show_menu(self, menu: "Menu | None") -> None:
        """Opens a menu or the self-test or, with None, closes it."""
        if self.menu:
            self.menu.closed()
        self.menu = self.outputs.menu = menu
        if menu:
            self.table.pause_sand()
        self.table.sound = "next" if menu else "undo"
        self.publish()

    # What the menu and the protocol can do. Each raises Refused, or does all of it.

    def new_game(self, mode: str, seats: "list[int]") -> None:
        if self.menu:
            self.show_menu(None)
        self.outputs.screen.clear_notice()
        self.saves.game_begun()
        self.preload("play." + mode)
        self.table.new(mode, seats)
        self.publish()

    def adjust(self, seat: int, delta: int) -> None:
        self.table.adjust(seat, delta)
        self.publish()

    def check_option(self, key: str, text: str) -> "Any":
        value = settings.parse(key, text)
        if key == "cards" and value != "box":
            self.preload("store.decks")
            from firmware.store import decks

            decks.path_of(value)
        return value

    def set_option(self, key: str, text: str, save_later: bool = False) -> None:
        value = self.check_option(key, text)
        if save_later or timing_matters(self.table):
            self.saves.store_setting(key, value, at_once=False)
        else:
            with self.stall:
                self.saves.store_setting(key, value, at_once=True)
        self.options[key] = value
        self.table.options_changed()
        self.outputs.option_changed(key)
        self.publish()

    def dealer(self) -> "Dealer":
        self.preload("store.decks")
        from firmware.store.decks import Dealer

        self._dealer = self._dealer or Dealer(randrange)
        return self._dealer

    def _deal(self, kind: str) -> "list[str]":
        card: list[str] = []
        with self.stall:
            try:
                card = self.dealer().deal(self.options["cards"], kind)
                self.dealer().save()  # before the card is seen, or a power cut could repeat it
            except StorageTrouble as trouble:
                self.warn(f"Cards may repeat: {trouble}")
            except (Refused, OSError, ValueError):
                self.warn("Cannot read the deck: use a printed card")
            else:
                if not card:
                    self.warn("None in this deck: use a printed card")
        return card

    # Results.

    def warn(self, text: str) -> None:
        self._notice(text, WARNING_MS)

    def _notice(self, text: str, duration_ms: int) -> None:
        self.outputs.screen.show_notice(text, duration_ms)
        self._send("notice", {"text": text})

    def _send(self, name: str, fields: "State") -> None:
        if self.link.watching:
            fields = {"state": self.table.report()} if name == "game" else fields
            self.link.event(name, self.uptime_ms(), fields)

    def publish(self) -> None:
        """Passes on what the table has to tell. The sound goes first, since ears are quickest."""
        table = self.table
        self.outputs.changed()
        self._look_up()
        for name, fields in table.events:
            if name == "notice":
                self._notice(fields["text"], HINT_MS)
            else:
                self._send(name, fields)
            if name in ("game", "timer"):
                self.saves.game_changed()
        table.events.clear()
        self.changes += 1
        self.untouched_ms = 0
        self._wake()
