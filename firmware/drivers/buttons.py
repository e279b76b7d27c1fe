"""Buttons that close to ground.

A hard interrupt notes that a pin moved, and when; during a stall it also acknowledges the press.
So a tap made while flash holds the interrupts off still counts, and bounces have no queue to
overflow. A press counts on its first edge, and the next once it has been up for _SETTLE_MS.
"""

from time import ticks_diff, ticks_ms, ticks_us

from machine import Pin

from firmware import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import ThreadSafeFlag
    from collections.abc import Callable

    from _mpy_shed.time_mp import _TicksMs as Ticks

_SETTLE_MS = const(25)
_HOLD_MS = const(1000)
_STUCK_MS = const(5000)

# What `scan` finds. TAPPED is a release that came before the hold, and RELEASED one after it.
PRESSED, HELD, TAPPED, RELEASED = range(4)
_UP = const(0)
_DOWN = const(1)
_DOWN_LONG = const(2)
_STUCK = const(3)


class Buttons:
    def __init__(self, pins: "list[Pin]", wake: "ThreadSafeFlag") -> None:
        self._pins = pins
        self._wake = wake
        self._moved = bytearray(len(pins))  # the handlers set these; `scan` clears them
        self._state = bytearray([_UP if pin.value() else _STUCK for pin in pins])
        self._pressed_at_ms = [ticks_ms()] * len(pins)
        self.pressed_at_us = [ticks_us()] * len(pins)
        self._moved_at_ms = self._pressed_at_ms[:]
        self._low_at_ms = self._pressed_at_ms[:]
        self.pin_moved = False  # a pin has moved since the last scan
        self.unsettled = True  # time alone will give the next scan something to find
        self.found: list[tuple[int, int]] = []  # (PRESSED or the like, button)
        self._while_blocked: Callable[[int], None] | None = None
        for button, pin in enumerate(pins):
            pin.irq(self._handler(button), Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _handler(self, button: int) -> "Callable[[Pin], None]":
        def on_edge(pin: Pin) -> None:
            if self._state[button] == _UP and not self._moved[button]:
                self.pressed_at_us[button] = ticks_us()
                self._pressed_at_ms[button] = ticks_ms()
                if self._while_blocked:
                    self._while_blocked(button)
                elif pin.value():
                    return  # a spike from a neighbouring wire: a real press would end low
            self._moved[button] = 1
            self.pin_moved = True
            self._wake.set()

        return on_edge

    def block(self, acknowledge: "Callable[[int], None] | None") -> None:
        """While the loop cannot run, has the interrupt call `acknowledge` for each new press."""
        if acknowledge and self.pin_moved:  # one that came too late for the last scan
            for button in range(len(self._moved)):
                if self._moved[button] and self._state[button] == _UP:
                    acknowledge(button)
        self._while_blocked = acknowledge

    def scan(self) -> None:
        self.pin_moved = self.unsettled = False
        moved, state = self._moved, self._state
        for button in range(len(moved)):
            if moved[button] or state[button]:
                self._follow(button, ticks_ms())

    def _follow(self, button: int, now_ms: "Ticks") -> None:
        if self._moved[button]:
            self._moved[button] = 0
            self._moved_at_ms[button] = now_ms
            if self._state[button] == _UP:
                self._state[button] = _DOWN
                self._low_at_ms[button] = now_ms
                self.found.append((PRESSED, button))
        if not self._pins[button].value():
            self._low_at_ms[button] = now_ms
            self._note_time_down(button, now_ms)
        elif ticks_diff(now_ms, self._moved_at_ms[button]) < _SETTLE_MS or self._moved[button]:
            self.unsettled = True
        else:
            # After a stall, the release may have come long before it was noticed.
            if ticks_diff(self._moved_at_ms[button], self._low_at_ms[button]) < 2 * _SETTLE_MS:
                self._note_time_down(button, self._moved_at_ms[button])
            self.found.append((TAPPED if self._state[button] == _DOWN else RELEASED, button))
            self._state[button] = _UP

    def _note_time_down(self, button: int, until_ms: "Ticks") -> None:
        if self._state[button] == _STUCK:
            return
        self.unsettled = True
        down_ms = ticks_diff(until_ms, self._pressed_at_ms[button])
        if self._state[button] == _DOWN and down_ms >= _HOLD_MS:
            self._state[button] = _DOWN_LONG
            self.found.append((HELD, button))
        elif down_ms >= _STUCK_MS:
            self._state[button] = _STUCK

    def stuck(self) -> "list[int]":
        return [button for button, state in enumerate(self._state) if state == _STUCK]
