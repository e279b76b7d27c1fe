"""The asyncio tasks. Each does a short slice of work, and looks for a press before every slice."""

import asyncio
import gc
import sys
from asyncio import sleep_ms

from firmware import const
from firmware.drivers import board, chip
from firmware.drivers.buttons import PRESSED
from firmware.drivers.usb import UsbPort
from firmware.engine import fingers
from firmware.play.tunes import TUNES
from firmware.serial.link import Link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.system.chores import Chores
    from firmware.system.commands import Commands
    from firmware.system.health import Health

_CHORES_EVERY_MS = const(200)
_SCREEN_POLL_MS = const(32)
_BLOCKED_HOST_POLL_MS = const(50)
_BYTES_A_SLICE = const(24)
# Each before those that import it, so that a press never waits for more than one.
_LOADED_LAST = (
    "serial.lines",
    "serial.protocol",
    "system.status",
    "system.commands",
    "system.chores",
    "views.font_data",
    "views.text",
    "views.canvas",
    "views.pages",
)


class Loop:
    def __init__(self, health: "Health") -> None:
        self._pin_moved = asyncio.ThreadSafeFlag()
        # Waiting on an event allocates, so while anything moves the tasks sleep by the clock.
        self._lights_dirty = asyncio.Event()
        self._screen_dirty = asyncio.Event()
        self._has_output = asyncio.Event()
        self._buttons = board.buttons(self._pin_moved)
        self._gestures: list[tuple[int, int]] = []  # acknowledged, and waiting for the rules
        self._port = UsbPort(sys.stdin.buffer, sys.stdout.buffer, chip.usb_frame_number)
        self._link = Link(self._port)
        from firmware.system.device import Device

        device = Device(self._buttons, self._link, health, self._wake, self._poll_buttons)
        self._engine, self._controls, self._outputs = device.engine, device.controls, device.outputs
        self._saves, self._garbage = device.saves, device.garbage
        self._unfinished: Device | None = device
        device.publisher.publish()

    def run(self) -> None:
        """Ends only with an exception: one in any task comes out here."""
        asyncio.run(self._run_tasks())

    def shut_down(self) -> None:
        self._outputs.oled.switch_off()
        self._saves.write_before_stopping(self._engine)

    async def _run_tasks(self) -> None:
        await asyncio.gather(self._play(), self._animate(), self._start_the_rest())

    async def _start_the_rest(self) -> None:
        await asyncio.gather(*await self._load_the_rest())

    async def _load_the_rest(self) -> "tuple[Any, ...]":
        """Buttons, rules and lights come first at power-up; the screen and the port load now."""
        device, self._unfinished = self._unfinished, None
        assert device
        for module in _LOADED_LAST:
            await sleep_ms(1)
            while self._gestures:
                await sleep_ms(1)
            with device.stall:
                __import__("firmware." + module)
        self._outputs.screen.load()
        gc.threshold(-1)  # from here on, `Garbage` chooses the moments
        self._outputs.sounds.play_if_silent(TUNES["hello"])
        tasks = self._read_host(device.commands()), self._do_chores(device.chores())
        return tasks + (self._draw_screen(), self._write_host())

    def _wake(self) -> None:
        self._lights_dirty.set()
        self._screen_dirty.set()
        if not self._link.idle():
            self._has_output.set()

    def _acknowledge_presses(self) -> None:
        """Gives new presses their light and sound, and queues them for `_play`."""
        buttons = self._buttons
        buttons.scan()
        if buttons.found:
            self._outputs.acknowledge([b for kind, b in buttons.found if kind == PRESSED])
            self._gestures += buttons.found
            buttons.found.clear()
            self._pin_moved.set()
        if buttons.unsettled:
            self._lights_dirty.set()

    def _poll_buttons(self) -> None:
        if self._buttons.pin_moved:
            self._acknowledge_presses()

    async def _play(self) -> None:
        while True:
            await self._pin_moved.wait()
            self._poll_buttons()
            while self._gestures:
                await sleep_ms(0)
                self._poll_buttons()  # presses made while the first was lit are the same instant
                batch, self._gestures = self._gestures, []
                if len(batch) > 1:
                    table = self._engine.table
                    batch.sort(key=lambda found: (found[0], fingers.order_of(table, found[1])))
                for gesture, button in batch:
                    self._controls.catch_up()
                    self._controls.from_pin(gesture, button, self._buttons.pressed_at_us[button])
                    await sleep_ms(0)
                    self._poll_buttons()

    async def _animate(self) -> None:
        buttons = self._buttons
        while True:
            if buttons.pin_moved or buttons.unsettled:
                self._acknowledge_presses()
            self._controls.catch_up()
            if self._garbage.collect_before_spin():
                self._controls.catch_up()
            wait_ms = self._outputs.animate(keep_going=self._engine.waiting())
            if self._garbage.collect_if_low():
                wait_ms = 0
            if wait_ms is None and not buttons.unsettled:
                self._lights_dirty.clear()
                await self._lights_dirty.wait()
            else:
                await sleep_ms(10 if wait_ms is None else wait_ms)

    async def _draw_screen(self) -> None:
        outputs = self._outputs
        while True:
            self._poll_buttons()
            if outputs.screen.work():
                await sleep_ms(0)
            elif outputs.moving():
                await sleep_ms(_SCREEN_POLL_MS)
            else:
                self._screen_dirty.clear()
                await self._screen_dirty.wait()

    async def _read_host(self, commands: "Commands") -> None:
        from firmware.serial import lines, protocol

        port, reader = self._port, lines.LineReader()
        stream = asyncio.StreamReader(port.stdin)
        byte = bytearray(1)
        while True:
            await stream.readinto(byte)
            self._poll_buttons()
            port.heard()
            line = reader.take(byte[0])
            for _ in range(_BYTES_A_SLICE):
                if line is not None or not port.read_byte(byte):
                    break
                line = reader.take(byte[0])
            if line is not None:
                self._poll_buttons()
                self._controls.catch_up()
                self._link.reply(protocol.answer(line, commands.carry_out))
                self._has_output.set()
                while self._link.backed_up():
                    await sleep_ms(1)
                self._lights_dirty.set()  # `_animate` is also the one to collect garbage

    async def _write_host(self) -> None:
        link = self._link
        while True:
            self._poll_buttons()
            if link.idle():
                self._has_output.clear()
                await self._has_output.wait()
            elif link.work():
                await sleep_ms(0)
            else:
                await sleep_ms(_BLOCKED_HOST_POLL_MS if link.port.blocked() else 1)

    async def _do_chores(self, chores: "Chores") -> None:
        while True:
            await sleep_ms(_CHORES_EVERY_MS)
            self._poll_buttons()
            self._controls.catch_up()
            chores.do_one_round()
            if self._outputs.screen.out_of_date():
                self._screen_dirty.set()
