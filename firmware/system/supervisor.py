"""Runs the firmware, and decides what happens when it stops."""

import asyncio
import sys
from time import sleep_ms

import machine

from firmware import const, loose
from firmware.drivers import chip, safety
from firmware.system.health import GIVE_UP_AFTER, Health

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.system import device, loop

_TWO_FRAMES_MS = const(7)  # DMA may be sending one to the longest chain, with another waiting


def run() -> None:
    """Returns to MicroPython's prompt on Ctrl-C. After a crash it saves and resets the chip."""
    health = Health()
    if health.bad_starts >= GIVE_UP_AFTER:  # even safe mode fails: let the installer in
        health.clear_bad_starts()
        return
    if health.safe_mode:  # it has failed several times running, perhaps for a changed line
        loose.find(use_loose_files=False)
    device = None
    try:
        try:
            health.start_watchdog()
            Device, Loop = _import_the_rest()
            device = Device(health)
            asyncio.run(Loop(device).run())
        finally:
            # Ctrl-C skips the tasks' own clean-up, so it all happens here.
            chip.stop_watchdog()
            if device:
                device.buttons.on_press = None
            sleep_ms(_TWO_FRAMES_MS)
            safety.make_safe()
    except KeyboardInterrupt:
        health.clear_bad_starts()
        if device:
            device.shut_down()
    except Exception as error:
        health.start_watchdog()  # in case the rest hangs
        try:
            health.record_crash(error)
            if device:
                device.shut_down()
        finally:
            machine.reset()


def _import_the_rest() -> "tuple[type[device.Device], type[loop.Loop]]":
    """Not at the top, so that a damaged module counts as a crash, and safe mode can help."""
    # Each `import os` or `time` would first look for such a file, which takes 6 ms.
    path, sys.path[:] = sys.path[:], [".frozen"]
    try:
        loose.run_all()
        from firmware.system.device import Device
        from firmware.system.loop import Loop
    finally:
        sys.path[:] = path
    return Device, Loop
