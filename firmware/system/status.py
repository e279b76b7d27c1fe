"""What the device says about itself, in reply to `hello` and `stats`."""

import gc

from firmware import __version__, loose
from firmware.drivers import chip
from firmware.engine.buttons import NAMES
from firmware.serial.protocol import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.rules import State
    from firmware.system.device import Device


def hello(device: "Device") -> "State":
    return {
        "name": "spinglass",
        "protocol": VERSION,
        "version": __version__,
        "screen": device.outputs.oled.present,
        "board": chip.NAME,
        "micropython": chip.MICROPYTHON,
        "safe_mode": device.health.safe_mode,
    }


def brief(device: "Device") -> "State":
    return {"uptime_ms": device.uptime.ms(), "dropped_events": device.link.dropped}


def full(device: "Device") -> "State":
    with device.actions.stall:
        if not device.engine.table.timing_matters():
            gc.collect()  # or the free heap would mean little
        free_bytes = gc.mem_free()
        return brief(device) | {
            "free_bytes": free_bytes,
            "late_frames": device.outputs.late_frames,
            "reset_cause": device.health.reset_cause,
            "last_crash": device.health.last_crash(),
            "last_fault": device.publisher.last_fault,
            "stuck": [NAMES[button] for button in device.buttons.stuck()],
            "storage": device.saves.trouble,
            "loose": loose.files(),
            "led_driver": device.outputs.leds.name,
        }
