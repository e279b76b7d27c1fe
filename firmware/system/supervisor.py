"""Runs the firmware, and decides what happens when it stops."""

from time import sleep_ms

import machine

from firmware import const, loose
from firmware.drivers import chip, safety
from firmware.system.health import GIVE_UP_AFTER, Health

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
            with loose.Importing():  # here, so that a damaged module counts as a crash
                from firmware.system.device import Device
                from firmware.system.loop import run_tasks
            device = Device(health)
            run_tasks(device)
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
