"""Goes around work that holds the loop up, such as writing to flash."""

from time import ticks_diff, ticks_us

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksUs as Ticks

    from firmware.drivers.buttons import Buttons
    from firmware.views.outputs import Outputs


class Stall:
    """Within `with stall:` a tune pauses, and a tap whose edges come late still counts."""

    def __init__(self, buttons: "Buttons", outputs: "Outputs") -> None:
        self._buttons, self._outputs = buttons, outputs
        self._began_us = self._ended_us = ticks_us()

    def __enter__(self) -> None:
        self._outputs.sounds.pause()
        self._began_us = ticks_us()
        self._buttons.edges_may_be_late = True

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._buttons.edges_may_be_late = False
        self._ended_us = ticks_us()
        self._outputs.sounds.resume()
        self._outputs.excuse_stall()

    def covers(self, stamp_us: "Ticks") -> bool:
        """Whether a press with this stamp came during the last stall, and may be stamped late."""
        return ticks_diff(stamp_us, self._began_us) >= 0 >= ticks_diff(stamp_us, self._ended_us)
