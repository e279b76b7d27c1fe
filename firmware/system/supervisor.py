"""Runs the firmware, and decides what happens when it stops."""

import asyncio
import gc
from time import sleep_ms

import machine

from firmware import const, loose
from firmware.drivers import board, chip
from firmware.system.health import GIVE_UP_AFTER, Health

# Importing leaves garbage between what it keeps. Left until the heap is full, that would become
# holes too small to use; collected this often, it is filled by the next imports.
_COLLECT_WHILE_LOADING_BYTES = const(40_000)
_TWO_FRAMES_MS = const(7)  # DMA may be sending one to the longest chain, with another waiting


def run() -> None:
    """Returns to MicroPython's prompt on Ctrl-C. After a crash it saves and resets the chip."""
    health = Health()
    if health.bad_starts >= GIVE_UP_AFTER:  # even safe mode fails: let the installer in
        health.clear_bad_starts()
        return
    if health.safe_mode:  # it has failed several times running, perhaps for a changed line
        loose.take_over_imports(use_loose_files=False)
    loop = None
    try:
        try:
            health.start_watchdog()
            gc.threshold(_COLLECT_WHILE_LOADING_BYTES)
            from firmware.system.loop import (
                Loop,  # here, so that a damaged module counts as a crash
            )

            loop = Loop(health)
            asyncio.run(loop.run())
        finally:
            # Ctrl-C skips the tasks' own clean-up, so it all happens here.
            chip.stop_watchdog()
            if loop:
                loop.stop_answering_presses()
            sleep_ms(_TWO_FRAMES_MS)
            board.make_safe()
    except KeyboardInterrupt:
        health.clear_bad_starts()
        if loop:
            loop.shut_down()
    except Exception as error:
        health.start_watchdog()  # in case the rest hangs
        try:
            health.record_crash(error)
            if loop:
                loop.shut_down()
        finally:
            machine.reset()
