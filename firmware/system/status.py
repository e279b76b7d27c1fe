"""What the device says about itself, in reply to `hello` and `stats`."""

import gc

from firmware import __version__, loose
from firmware.drivers import chip
from firmware.engine.buttons import NAMES
from firmware.serial.protocol import VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.buttons import Buttons
    from firmware.play.rules import State
    from firmware.serial.link import Link
    from firmware.store.saves import Saves
    from firmware.system.health import Health
    from firmware.system.uptime import Uptime
    from firmware.views.outputs import Outputs


class Status:
    def __init__(
        self,
        buttons: "Buttons",
        outputs: "Outputs",
        link: "Link",
        saves: "Saves",
        health: "Health",
        uptime: "Uptime",
    ) -> None:
        self._buttons = buttons
        self._outputs = outputs
        self._link = link
        self._saves = saves
        self._health = health
        self._uptime = uptime

    def hello(self) -> "State":
        return {
            "name": "spinglass",
            "protocol": VERSION,
            "version": __version__,
            "screen": self._outputs.oled.present,
            "board": chip.NAME,
            "micropython": chip.MICROPYTHON,
            "safe_mode": self._health.safe_mode,
        }

    def brief(self) -> "State":
        return {"uptime_ms": self._uptime.ms(), "dropped_events": self._link.dropped}

    def full(self) -> "State":
        """Reads the flash."""
        free_bytes = gc.mem_free()
        return self.brief() | {
            "free_bytes": free_bytes,
            "late_frames": self._outputs.late_frames,
            "reset_cause": self._health.reset_cause,
            "last_crash": self._health.last_crash(),
            "stuck": [NAMES[button] for button in self._buttons.stuck()],
            "storage": self._saves.trouble,
            "loose": loose.files(),
            "led_driver": self._outputs.leds.name,
        }
