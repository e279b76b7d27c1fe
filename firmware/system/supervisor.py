"""Runs the firmware, and decides what happens when it stops."""

import machine

from firmware.drivers import board, chip
from firmware.system.health import GIVE_UP_AFTER, Health

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.system.device import Device


def run() -> None:
    """Returns to MicroPython's prompt on Ctrl-C. After a crash it saves and resets the chip."""
    health = Health()
    if health.bad_starts >= GIVE_UP_AFTER:  # even safe mode fails: let the installer in
        health.proven()
        return
    device = None
    try:
        try:
            health.start_watchdog()
            from firmware.system.loop import (
                Loop,  # here, so that a damaged module counts as a crash
            )

            loop = Loop(health)
            device = loop.device
            loop.run()
        finally:
            # Ctrl-C skips the tasks' own clean-up, so it all happens here.
            chip.stop_watchdog()
            board.make_safe()
    except KeyboardInterrupt:
        health.proven()
        _wind_down(device)
    except Exception as error:
        health.start_watchdog()  # in case the rest hangs
        try:
            health.record_crash(error)
            _wind_down(device)
        finally:
            machine.reset()


def _wind_down(device: "Device | None") -> None:
    if device:
        device.outputs.oled.switch_off()
        if device.table.events or device.table.sand.state == "running":
            device.saves.game_changed()
        device.saves.write(device.table)
