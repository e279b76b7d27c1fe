"""The one path for a real button and for its twin on the serial port."""

from random import randrange
from time import ticks_diff, ticks_us

from firmware.drivers.buttons import HELD, PRESSED, RELEASED, TAPPED
from firmware.engine import fingers
from firmware.engine.buttons import NAMES, UNDO, seat_of
from firmware.engine.mode import ModeFault
from firmware.errors import Refused
from firmware.play.tunes import TUNES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from _mpy_shed.time_mp import _TicksUs as Ticks

    from firmware.engine.runner import Engine
    from firmware.play.rules import State, Words
    from firmware.system.actions import Actions
    from firmware.system.publisher import Publisher
    from firmware.system.uptime import Uptime
    from firmware.views.outputs import Outputs

    Gesture = tuple[int, int, Ticks]  # which one, its button, and when


class Controls:
    def __init__(
        self,
        engine: "Engine",
        actions: "Actions",
        outputs: "Outputs",
        publisher: "Publisher",
        uptime: "Uptime",
        open_menu: "Callable[[], None]",
    ) -> None:
        self._engine = engine
        self._actions = actions
        self._outputs = outputs
        self._publisher = publisher
        self._uptime = uptime
        self._open_menu = open_menu
        self._moved_on = 0  # a bit for each button whose last press moved play on
        self._for_panel: list[tuple[int, int, bool]] = []

    def catch_up(self) -> None:
        """Brings the table to the present. Everything that reads or moves it calls this first."""
        engine = self._engine
        if not (engine.game.mode.has_code or (self._actions.panel and engine.is_still())):
            self._actions.restore_rules()
        elapsed_ms = self._uptime.tick()
        if elapsed_ms:
            self._publisher.advance(elapsed_ms)
            if engine.advance(elapsed_ms):
                self._publisher.publish()

    def in_order(self, gestures: "Sequence[Gesture]") -> "Iterator[Gesture]":
        """Those of one instant, sorted so that all can count.

        The rest are sorted again after each, since it may have opened a secret vote. A mode that
        tells presses apart gets them as they were made, and exact ties in an order drawn by lot.
        """
        table, left = self._engine.table, list(gestures)
        while left:
            if self._engine.game.mode.hears_press_times:
                left.sort(key=lambda g: (g[0] == PRESSED, ticks_diff(g[2], gestures[0][2])))
                tied = len([g for g in left if left[0][0] == PRESSED and g[2] == left[0][2]])
                yield left.pop(randrange(tied) if tied > 1 else 0)
            else:
                left.sort(key=lambda g: (g[0] == PRESSED, fingers.order_of(table, g[1])))
                yield left.pop(0)

    def from_pin(self, gesture: int, button: int, at_us: "Ticks") -> None:
        self.catch_up()
        try:
            self._handle(gesture, button, self._uptime.us_at(at_us), finger=True)
        except ModeFault as fault:
            self._publisher.show_fault(fault)
            self._publisher.publish()

    def from_host(self, button: int, hold: bool = False, finger: bool = False) -> None:
        """Raises ModeFault, so that the reply can tell of it."""
        self._outputs.acknowledge(button)
        press_us = self._uptime.us_at(ticks_us())
        self.catch_up()
        for gesture in (PRESSED, HELD, RELEASED) if hold else (PRESSED, TAPPED):
            self._handle(gesture, button, press_us, finger)

    def _handle(self, gesture: int, button: int, press_us: int, finger: bool) -> None:
        engine, in_panel, sounds = self._engine, bool(self._actions.panel), self._outputs.sounds
        if gesture == PRESSED:
            resting = finger and not in_panel and fingers.is_resting(engine.table, button)
            if resting and sounds.playing:
                sounds.restore_note()  # a stutter does not cut its own press's tune short
            else:
                sounds.play(TUNES["click"])
            fields: State = {"button": NAMES[button]}
            if fingers.is_secret(engine.table, button):
                fields["secret"] = True
                if engine.table.prompt["anonymous"]:
                    fields["button"] = f"seat{seat_of(button)}"
            self._publisher.send("press", fields)
            if resting:
                self._publisher.publish()
                return
        elif not fingers.means_something(engine, button, gesture == HELD, gesture == TAPPED):
            return
        if gesture == PRESSED or not seat_of(button):
            self._publisher.clear_notice()
        try:
            if gesture == RELEASED:
                if engine.game.mode.has_code:
                    fingers.release(engine, button)
            elif in_panel:
                self._for_panel.append((gesture, button, finger))
                return
            elif (gesture, button) == (HELD, UNDO):
                engine.require_still_wheel()
                if not self._outputs.oled.present:
                    raise Refused("The menu needs a screen")
                self._open_menu()
            elif gesture == HELD:
                # A seat's button that was still down from the turn before is not being held now.
                if not (seat_of(button) and self._moved_on >> button & 1):
                    fingers.hold(engine, button)
            elif (gesture, button) != (PRESSED, UNDO):  # which waits to tell a tap from a hold
                late_ms = max(0, self._uptime.ms() - press_us // 1000)
                press = fingers.finger_press if finger else fingers.press
                self._moved_on &= ~(1 << button)
                self._moved_on |= int(press(engine, button, late_ms, press_us)) << button
        except Refused as refusal:
            self._refuse(refusal.args[0] if refusal.args else "")
        self._publisher.publish()

    def work_panel(self) -> None:
        """Gives the menu or the self-test the presses that were meant for it.

        Their work goes deep, so the loop calls this itself, after each press and each command.
        """
        actions = self._actions
        while self._for_panel:
            gesture, button, finger = self._for_panel.pop(0)
            try:
                if actions.panel:
                    actions.panel.handle(gesture, button)
                while step := actions.take_step():
                    step[0](*step[1:])
                if actions.panel and len(actions.panel.pages) == 1:
                    actions.restore_rules(close_panel=False)  # from here, an entry may need them
                elif finger and button != UNDO and not actions.panel:
                    fingers.moved_on(self._engine.table, button)
            except Refused as refusal:
                self._refuse(refusal.args[0] if refusal.args else "")
            except MemoryError:
                self._refuse("Short of memory. Replug: the game is saved")
            except ModeFault as fault:
                self._publisher.show_fault(fault)
            self._publisher.publish()

    def _refuse(self, hint: "Words") -> None:
        self._publisher.play("refuse")
        self._publisher.hint(hint)
