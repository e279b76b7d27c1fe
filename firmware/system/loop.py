"""The asyncio tasks. Each waits, does one short job, and waits again."""

import asyncio
import gc
import sys
from asyncio import sleep_ms

from firmware import const
from firmware.drivers import board, chip
from firmware.drivers.usb import UsbPort
from firmware.play.tunes import TUNES
from firmware.serial.link import Link

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.system.chores import Chores
    from firmware.system.health import Health

_BUTTON_POLL_MS = const(3)
_SCREEN_POLL_MS = const(32)
_BLOCKED_HOST_POLL_MS = const(50)
_CHORES_EVERY_MS = const(200)
_BYTES_A_JOB = const(24)
# Each before those that import it, so that a press never waits for more than one.
_LOADED_LAST = const("system.chores views.font_data views.text views.canvas views.layout")
_FOR_A_HOST = const(
    "serial.lines serial.protocol system.status system.rare_commands system.commands system.host"
)


class Loop:
    def __init__(self, health: "Health") -> None:
        self._pin_moved = asyncio.ThreadSafeFlag()
        # Waiting on an event allocates, so while anything moves the tasks sleep by the clock.
        self._lights_dirty = asyncio.Event()
        self._screen_dirty = asyncio.Event()
        self._has_output = asyncio.Event()
        self._buttons = board.buttons(self._pin_moved)  # first, so that no early press is missed
        self._link = Link(UsbPort(sys.stdin.buffer, sys.stdout.buffer, chip.usb_frame_number))
        from firmware.system.device import Device

        device = Device(self._buttons, self._link, health, self._on_change)
        self._engine, self._controls, self._outputs = device.engine, device.controls, device.outputs
        self._saves, self._save, self._stall = device.saves, device.save, device.stall
        self._unfinished: Device | None = device
        device.publisher.publish()

    async def run(self) -> None:
        """Ends only with an exception: one in any task comes out here."""
        self._buttons.on_press = self._outputs.acknowledge
        await asyncio.gather(self._play(), self._animate(), self._start_the_rest())

    def stop_answering_presses(self) -> None:
        self._buttons.on_press = None

    def shut_down(self) -> None:
        self._outputs.oled.switch_off()
        self._saves.write_before_stopping(self._engine)

    async def _start_the_rest(self) -> None:
        await asyncio.gather(*await self._load_the_rest())

    async def _load_the_rest(self) -> "tuple[Any, ...]":
        """Buttons, rules and lights come first at power-up; the screen loads now."""
        device, self._unfinished = self._unfinished, None
        assert device
        device.make_room()
        for module in _LOADED_LAST.split():
            await sleep_ms(_BUTTON_POLL_MS + 1)
            __import__("firmware." + module)
            self._outputs.excuse_stall()
        self._outputs.screen.load()
        self._stall.keep_what_is_loaded()
        self._outputs.load = self._stall.load
        device.publisher.publish()
        gc.threshold(-1)  # from here on, `Stall` chooses the moments
        self._outputs.sounds.play_if_silent(TUNES["hello"])
        tasks = self._read_host(device.parts_for_a_host()), self._do_chores(device.chores())
        return tasks + (self._draw_screen(), self._write_host())

    def _on_change(self) -> None:
        self._stall.jobs += 1
        self._lights_dirty.set()
        self._screen_dirty.set()
        if not self._link.idle():
            self._has_output.set()

    async def _play(self) -> None:
        buttons = self._buttons
        while True:
            await self._pin_moved.wait()
            while buttons.unsettled:
                buttons.poll()
                gestures = buttons.take_instant()
                if not gestures:
                    await sleep_ms(_BUTTON_POLL_MS)
                    continue
                for gesture, button, at_us in self._controls.in_order(gestures):
                    self._controls.from_pin(gesture, button, at_us)
                    self._controls.work_panel()
                    await sleep_ms(0)

    async def _animate(self) -> None:
        while True:
            self._controls.catch_up()
            wait_ms = self._outputs.animate(keep_going=self._engine.waiting())
            if self._saves.asked_for and self._outputs.tune_is_over():
                if self._saves.take_request(self._engine):
                    self._save()
                continue
            if self._outputs.just_drew and self._stall.collect_if_due(quiet=False):
                continue  # the next frame is due by now
            if wait_ms is None:
                self._lights_dirty.clear()
                await self._lights_dirty.wait()
            else:
                await sleep_ms(wait_ms)

    async def _draw_screen(self) -> None:
        while True:
            if self._outputs.screen.work():
                await sleep_ms(0)
            elif self._outputs.moving():
                await sleep_ms(_SCREEN_POLL_MS)
            else:
                self._screen_dirty.clear()
                await self._screen_dirty.wait()

    async def _read_host(self, parts: "tuple[Any, ...]") -> None:
        port, byte = self._link.port, bytearray(1)
        stream = asyncio.StreamReader(port.stdin)
        await stream.readinto(byte)
        if self._stall.heap_is_small:
            self._outputs.make_room()
        reader, answer, carry_out = self._stall.load(*_FOR_A_HOST.split()).connect(*parts)
        self._on_change()
        while True:
            port.heard()
            line = reader.take(byte[0])
            for _ in range(_BYTES_A_JOB):
                if line is not None or not port.read_byte(byte):
                    break
                line = reader.take(byte[0])
            if line is not None:
                self._controls.catch_up()
                reply = answer(line, carry_out)
                self._controls.work_panel()
                self._link.reply(reply)
                del reply  # or it would take up the heap until the next line
                self._stall.jobs += 1
                self._has_output.set()
                while self._link.backed_up():
                    await sleep_ms(1)
                self._lights_dirty.set()  # `_animate` is also the one to collect garbage
            await stream.readinto(byte)

    async def _write_host(self) -> None:
        link = self._link
        while True:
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
            self._controls.catch_up()
            chores.do_one_round()
            if self._outputs.screen.out_of_date():
                self._screen_dirty.set()
