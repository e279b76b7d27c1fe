"""The asyncio tasks. Each does a short slice of work, and looks for a press before every slice."""

import asyncio
import sys
from asyncio import sleep_ms

from firmware.drivers import board, chip
from firmware.drivers.buttons import PRESSED
from firmware.drivers.usb import UsbPort
from firmware.serial.link import Link
from firmware.system import chores
from firmware.system.device import Device

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.serial.lines import LineReader
    from firmware.serial.protocol import Protocol
    from firmware.system.health import Health

_SCREEN_POLL_MS = 32
_BLOCKED_HOST_POLL_MS = 50
_BYTES_A_SLICE = 24
# Each before those that import it, so that a press never waits for more than one.
_LOADED_LAST = (
    "serial.lines",
    "serial.protocol",
    "views.font_data",
    "views.text",
    "views.canvas",
    "views.pages",
)


class Loop:
    def __init__(self, health: "Health") -> None:
        self._pin_moved = asyncio.ThreadSafeFlag()
        # Waiting on an event allocates, so while anything moves the tasks sleep by the clock.
        self._news = asyncio.Event()  # for `_animate`
        self._sights = asyncio.Event()  # for `_draw_screen`
        self._mail = asyncio.Event()  # for `_write_host`
        self._buttons = board.buttons(self._pin_moved)
        self._gestures: list[tuple[int, int]] = []  # acknowledged, and waiting for the rules
        self._port = UsbPort(sys.stdin.buffer, sys.stdout.buffer, chip.usb_frame_number)
        self._link = Link(self._port)
        self.device = Device(self._buttons, self._link, health, self._wake, self._begin_slice)
        self._chores = chores.Chores(self.device)

    def run(self) -> None:
        """Ends only with an exception: one in any task comes out here."""
        self.device.greet()
        asyncio.run(self._run_tasks())

    async def _run_tasks(self) -> None:
        await asyncio.gather(self._play(), self._animate(), self._start_the_rest())

    async def _start_the_rest(self) -> None:
        """Buttons, rules and lights come first at power-up; the screen and the port load now."""
        for module in _LOADED_LAST:
            await sleep_ms(1)
            while self._gestures:
                await sleep_ms(1)
            self.device.preload(module, collect=module == _LOADED_LAST[0])
        from firmware.serial.lines import LineReader
        from firmware.serial.protocol import Protocol

        self.device.outputs.screen.load()
        self.device.outputs.sounds.play_if_silent("hello")
        await asyncio.gather(
            self._draw_screen(),
            self._read_host(LineReader(), Protocol(self.device)),
            self._write_host(),
            self._keep_house(),
        )

    def _wake(self) -> None:
        self._news.set()
        self._sights.set()
        if not self._link.idle():
            self._mail.set()

    def _acknowledge_presses(self) -> None:
        """Gives new presses their light and sound, and queues them for `_play`."""
        buttons = self._buttons
        buttons.scan()
        if buttons.found:
            self.device.outputs.acknowledge([b for kind, b in buttons.found if kind == PRESSED])
            self._gestures += buttons.found
            buttons.found.clear()
            self._pin_moved.set()
        if buttons.unsettled:
            self._news.set()

    def _begin_slice(self) -> None:
        if self._buttons.disturbed:
            self._acknowledge_presses()

    async def _play(self) -> None:
        device = self.device
        while True:
            await self._pin_moved.wait()
            self._begin_slice()
            while self._gestures:
                await sleep_ms(0)
                self._begin_slice()  # presses made while the first was lit are the same instant
                batch, self._gestures = self._gestures, []
                if len(batch) > 1:
                    batch.sort(key=lambda found: (found[0], device.table.order_of(found[1])))
                for gesture, button in batch:
                    device.catch_up()
                    device.handle(gesture, button, self._buttons.since_press_ms(button))
                    await sleep_ms(0)
                    self._begin_slice()

    async def _animate(self) -> None:
        device, buttons = self.device, self._buttons
        while True:
            if buttons.disturbed or buttons.unsettled:
                self._acknowledge_presses()
            device.catch_up()
            self._chores.collect_before_spin()
            wait_ms = device.outputs.animate()
            if self._chores.collect_if_pressing():
                wait_ms = 0
            if wait_ms is None and not buttons.unsettled:
                self._news.clear()
                await self._news.wait()
            else:
                await sleep_ms(10 if wait_ms is None else wait_ms)

    async def _draw_screen(self) -> None:
        outputs = self.device.outputs
        while True:
            self._begin_slice()
            if outputs.screen.work():
                await sleep_ms(0)
            elif outputs.moving():
                await sleep_ms(_SCREEN_POLL_MS)
            else:
                self._sights.clear()
                await self._sights.wait()

    async def _read_host(self, reader: "LineReader", protocol: "Protocol") -> None:
        port = self._port
        stream = asyncio.StreamReader(port.stdin)
        byte = bytearray(1)
        while True:
            await stream.readinto(byte)
            self._begin_slice()
            port.heard()
            line = reader.take(byte[0])
            for _ in range(_BYTES_A_SLICE):
                if line is not None or not port.read_byte(byte):
                    break
                line = reader.take(byte[0])
            if line is not None:
                self._begin_slice()
                self.device.catch_up()
                self._link.reply(protocol.answer(line))
                self._mail.set()
                while self._link.crowded():
                    await sleep_ms(1)
                self._news.set()  # `_animate` is also the one to collect garbage

    async def _write_host(self) -> None:
        link = self._link
        while True:
            self._begin_slice()
            if link.idle():
                self._mail.clear()
                await self._mail.wait()
            elif link.work():
                await sleep_ms(0)
            else:
                await sleep_ms(_BLOCKED_HOST_POLL_MS if link.port.blocked() else 1)

    async def _keep_house(self) -> None:
        while True:
            await sleep_ms(chores.PERIOD_MS)
            self._begin_slice()
            self.device.catch_up()
            self._chores.do_one_round()
            if self.device.outputs.screen.out_of_date():
                self._sights.set()
