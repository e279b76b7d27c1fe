"""The asyncio tasks. Each waits, does one short job, and waits again.

A pass that may change the table starts with `_begin_pass`, and ends with `_publish`.
"""

import asyncio
from asyncio import sleep_ms

from firmware import const
from firmware.play.tunes import TUNES
from firmware.serial.lines import LineReader
from firmware.serial.protocol import answer
from firmware.system.chores import Chores
from firmware.system.commands import Commands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.system.device import Device

_BUTTON_POLL_MS = const(3)
_SCREEN_POLL_MS = const(32)
_BLOCKED_HOST_POLL_MS = const(50)
_CHORES_EVERY_MS = const(200)
_BYTES_A_JOB = const(24)


def run_tasks(device: "Device") -> None:
    """Ends only with an exception: one in any task comes out here."""
    while True:
        try:
            asyncio.run(Loop(device).run())
        except MemoryError as error:
            asyncio.new_event_loop()  # without the tasks that are left
            device.actions.out_of_memory(error)


class Loop:
    def __init__(self, device: "Device") -> None:
        self._device, self._engine = device, device.engine
        self._outputs, self._link = device.outputs, device.link
        self._chores = Chores(device)
        self._commands = Commands(device, self._chores)
        # Waiting on an event allocates, so while anything moves the tasks sleep by the clock.
        self._lights_dirty = asyncio.Event()
        self._screen_dirty = asyncio.Event()
        self._has_output = asyncio.Event()

    async def run(self) -> None:
        self._device.buttons.on_press = self._outputs.acknowledge
        self._publish()
        self._outputs.sounds.play_if_silent(TUNES["hello"])
        await asyncio.gather(
            self._play(), self._animate(), self._draw(), self._read(), self._write(), self._tidy()
        )

    def _catch_up(self) -> None:
        """Brings the table to the present, in a pass of its own."""
        elapsed_ms = self._device.uptime.tick()
        if elapsed_ms:
            self._chores.advance(elapsed_ms)
            self._outputs.screen.advance(elapsed_ms)
            self._engine.advance(elapsed_ms)
            self._publish()

    def _frame(self, early: bool) -> "int | None":
        """Returns what `Outputs.animate` does."""
        while True:
            self._catch_up()
            wait_ms = self._outputs.animate(self._engine.waiting(), early)
            if not (self._outputs.just_drew and self._chores.collect_if_due(after_a_frame=True)):
                return wait_ms

    def _let_the_wheel_go_first(self) -> None:
        """Tasks take turns, so a frame that was left to `_animate` could wait for all the rest."""
        if self._outputs.frame_is_near():
            self._frame(early=True)

    def _begin_pass(self) -> None:
        self._let_the_wheel_go_first()
        self._catch_up()

    def _publish(self) -> None:
        if self._engine.table.changed:
            self._device.publisher.publish()
            self._chores.jobs += 1
            self._chores.untouched_ms = 0
            self._lights_dirty.set()
            self._screen_dirty.set()
            if not self._link.idle():
                self._has_output.set()
        saves = self._device.saves
        if saves.asked_for or saves.urgent:  # which cannot wait for the chores
            self._chores.save_if_due()

    async def _play(self) -> None:
        buttons, controls = self._device.buttons, self._device.controls
        while True:
            while buttons.unsettled:
                buttons.poll()
                gestures = buttons.take_instant()
                if not gestures:
                    await sleep_ms(_BUTTON_POLL_MS)
                    continue
                for gesture, button, at_us in controls.in_order(gestures):
                    self._begin_pass()
                    controls.handle(gesture, button, at_us, finger=True)
                    self._publish()
                    await sleep_ms(0)
            await self._device.pin_moved.wait()

    async def _animate(self) -> None:
        while True:
            wait_ms = self._frame(early=False)
            if wait_ms is None:
                self._lights_dirty.clear()
                await self._lights_dirty.wait()
            else:
                await sleep_ms(wait_ms)

    async def _draw(self) -> None:
        while True:
            self._let_the_wheel_go_first()
            if self._outputs.screen.work():
                await sleep_ms(0)
            elif self._outputs.moving():
                await sleep_ms(_SCREEN_POLL_MS)
            else:
                self._screen_dirty.clear()
                await self._screen_dirty.wait()

    async def _read(self) -> None:
        port, reader, byte = self._link.port, LineReader(), bytearray(1)
        stream = asyncio.StreamReader(port.stdin)
        while True:
            await stream.readinto(byte)
            port.heard()
            line = reader.take(byte[0])
            for _ in range(_BYTES_A_JOB):
                if line is not None or not port.read_byte(byte):
                    break
                line = reader.take(byte[0])
            if line is not None:
                self._begin_pass()
                reply = answer(line, self._commands.table, self._commands.blame)
                self._publish()
                self._link.reply(reply)
                self._let_the_wheel_go_first()
                self._link.work()  # or the reply would wait for every other task
                self._chores.jobs += 1
                self._has_output.set()
                while self._link.backed_up():
                    await sleep_ms(1)
                self._lights_dirty.set()  # `_animate` is also the one to collect garbage

    async def _write(self) -> None:
        link = self._link
        while True:
            self._let_the_wheel_go_first()
            if link.idle():
                self._has_output.clear()
                await self._has_output.wait()
            elif link.work():
                await sleep_ms(0)
            else:
                await sleep_ms(_BLOCKED_HOST_POLL_MS if link.port.blocked() else 1)

    async def _tidy(self) -> None:
        while True:
            await sleep_ms(_CHORES_EVERY_MS)
            self._begin_pass()
            self._chores.do_one_round()
            self._publish()
            if self._outputs.screen.out_of_date():
                self._screen_dirty.set()
