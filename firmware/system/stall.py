"""Goes around work that holds the loop up, such as writing to flash."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.buttons import Buttons
    from firmware.views.outputs import Outputs


class Stall:
    """Within `with stall:` a tune pauses, and a tap whose edges come late still counts."""

    def __init__(self, buttons: "Buttons", outputs: "Outputs") -> None:
        self._buttons, self._outputs = buttons, outputs

    def __enter__(self) -> None:
        self._outputs.sounds.pause()
        self._buttons.edges_may_be_late = True

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._buttons.edges_may_be_late = False
        self._outputs.sounds.resume()
        self._outputs.excuse_stall()
