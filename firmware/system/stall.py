"""For work that holds the loop up: using flash, importing, and collecting garbage."""

import gc
import sys

from micropython import stack_use

from firmware import const, pack, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.buttons import Buttons
    from firmware.views.outputs import Outputs

_DEEP_STACK_BYTES = const(
    6200
)  # of 7,936. Beyond this, lighting the LEDs from an interrupt may not fit
# These are imported where they are needed, and forgotten again at the next collection.
_ON_DEMAND = (
    "engine.loader",
    "engine.restore",
    "store.deck_library",
    "store.decks",
    "store.index",
    "system.cards",
    "system.device",
    "system.menu",
    "system.panel",
    "system.selftest",
    "system.setup_commands",
    "views.overlay",
    "views.patterns",
)


class Stall:
    """Put `with stall:` around such work.

    Meanwhile a tune pauses, and a press gets its light and click straight from its interrupt.
    """

    def __init__(self, buttons: "Buttons", outputs: "Outputs") -> None:
        self._buttons = buttons
        self._outputs = outputs
        self._depth = 0
        self._acknowledge = self._from_interrupt  # binding allocates, so do it once

    def __enter__(self) -> None:
        if not self._depth:
            self._outputs.sounds.pause()
            self._buttons.block(self._acknowledge)
        self._depth += 1

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._buttons.block(None)
            self._outputs.sounds.resume()
        if not self._outputs.motion.speed:  # none should come while the wheel turns
            self._outputs.excuse_next_frame()

    def _from_interrupt(self, button: int) -> None:
        self._outputs.acknowledge_in_interrupt(button, stack_use() <= _DEEP_STACK_BYTES)

    def collect(self) -> None:
        with self:
            for name in _ON_DEMAND:
                unload(name)
            pack.close_file()
            gc.collect()

    def loading(self, module: str) -> "Stall":
        """Put `with stall.loading("system.menu"):` around an import.

        That may need 9 KB in one piece, for MicroPython's table of names, so this collects first.
        """
        if "firmware." + module not in sys.modules:
            self.collect()
        return self
