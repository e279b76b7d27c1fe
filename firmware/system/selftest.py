"""The self-test. Only the screen can be detected, so it asks the maker about the other parts."""

from firmware.drivers import board
from firmware.drivers.buttons import HELD, PRESSED
from firmware.drivers.leds import LONGEST_CHAIN_BYTES
from firmware.drivers.matrices import LOWER, UPPER
from firmware.engine.buttons import NAMES, SPIN, UNDO
from firmware.errors import BadArgument, Refused, whole_number
from firmware.system.menu import Menu, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from firmware.play.rules import State
    from firmware.system.device import Device

_COLOURS = ("Red", "Green", "Blue")
_CORNERS = ("Top", "Right", "Bottom", "Left")
_SIZES = range(12, 61)
_LEVEL = 24  # of one channel: every LED of the longest chain at this is within the budget
_WALK_MS = 120
_TUNE_EVERY_MS = 2000
_NO_LEDS = f"No LED lights: check 5 V, ground, the level shifter and GP{board.LED_PIN} to DIN."
_MATRIX_WIRES = (
    f"CS (GP{board.MATRIX_CS_PIN}), CLK (GP{board.MATRIX_SCK_PIN}), DIN (GP{board.MATRIX_MOSI_PIN})"
)


class SelfTest(Menu):
    """A chain of one-page menus: each `_ask_...` sets a question, and what follows its answer."""

    timeout_ms = 600_000
    needs_screen = False
    owns_lights = True

    def _begin(self) -> None:
        self._faults: list[str] = []
        self._unpressed: list[int] = []
        self._order = ""
        self._tune_round = -1
        self._undo_was_a_test = False  # so its release is no "back"
        self._ask_colour()

    def _ask(
        self,
        step: str,
        question: str,
        options: "Sequence[str]",
        answered: "Callable[[int], None]",
        selected: int = 0,
    ) -> None:
        self._step = step
        self._painted = -1
        self.pages = [Page(question, options, answered, selected)]

    def _ask_yes(self, step: str, question: str, fault: str, then: "Callable[[], None]") -> None:
        def answered(no: int) -> None:
            self._faults += [fault] * no
            then()

        self._ask(step, question, ("Yes", "No"), answered)

    def _ask_colour(self) -> None:
        """Lights one byte of the first LED at a time; two answers give the order of three."""
        left = [colour for colour in _COLOURS if colour[0] not in self._order]

        def answered(index: int) -> None:
            if index == len(left):
                self._faults.append(_NO_LEDS)
                self._ask_corner(UPPER)
            elif self._order:
                self._order += left[index][0] + left[1 - index][0]
                self._ask_white()
            else:
                self._order = left[index][0]
                self._ask_colour()

        question = "And what colour now?" if self._order else "What colour is the lit LED?"
        self._ask("colour", question, left + ["None is lit"], answered)

    def _ask_white(self) -> None:
        def answered(same: int) -> None:
            self._device.set_option("led.order", self._order + "W" * same)
            self._ask_ring_size()

        self._ask("white", "Which LED is lit now?", ("The next one", "Same, in white"), answered)

    def _ask_ring_size(self) -> None:
        def answered(index: int) -> None:
            self._device.set_option("ring.size", str(_SIZES[index]))
            self._ask_ring_first()

        question = "Step until the lit LEDs just fill the ring."
        current = self._device.options["ring.size"] - _SIZES[0]
        self._ask("ring_size", question, [str(size) for size in _SIZES], answered, current)

    def _ask_ring_first(self) -> None:
        def answered(index: int) -> None:
            self._device.set_option("ring.first", str(index))
            question = "Does the light visit every LED clockwise, then seats 1 to 8?"
            fault = "The light skips or stops: check DOUT to DIN at the last LED that lights."
            self._ask_yes("walk", question, fault, lambda: self._ask_corner(UPPER))

        size, first = self._device.options["ring.size"], self._device.options["ring.first"]
        places = [str(place) for place in range(size)]
        self._ask(
            "ring_first", "Step until the lit LEDs face seat 1.", places, answered, first % size
        )

    def _ask_corner(self, matrix: int, again: bool = False) -> None:
        name = "upper" if matrix == UPPER else "lower"

        def answered(corner: int) -> None:
            if corner > len(_CORNERS):  # the starter build
                self._ask_buzzer()
                return
            if corner < len(_CORNERS):
                key = f"matrix.{name}.rotation"
                # The dot should be on top. Seen through a mirror, turns go the other way.
                mirrored = self._device.options[f"matrix.{name}.mirror"] == "on"
                turn = 90 * corner if mirrored else -90 * corner
                self._device.set_option(key, str((self._device.options[key] + turn) % 360))
            else:
                wires = _MATRIX_WIRES if matrix == UPPER else "the wires from the upper one"
                self._faults.append(f"The {name} matrix is dark: check 5 V, {wires}.")
            if corner % 2 and not again:  # a module that is wired mirrored now shows Bottom
                self._ask_corner(matrix, again=True)
            elif matrix == UPPER:
                self._ask_corner(LOWER)
            else:
                fault = "Some dots of a matrix are dark: press it into its socket, or replace it."
                self._ask_yes("dots", "Is every dot of both matrices lit?", fault, self._ask_buzzer)

        question = (
            "And which corner now?" if again else f"Which corner of the {name} matrix is lit?"
        )
        self._ask(name + "_again" * again, question, _CORNERS + ("None", "Not fitted"), answered)

    def _ask_buzzer(self) -> None:
        fault = (
            f"No sound: check GP{board.BUZZER_PIN}, the transistor, and that the buzzer is passive."
        )
        self._ask_yes("buzzer", "Do you hear a tune?", fault, self._ask_buttons)

    def _ask_buttons(self) -> None:
        self._unpressed = list(range(len(NAMES)))
        self._ask_remaining_buttons()

    def _ask_remaining_buttons(self) -> None:
        def answered(_: int) -> None:
            for button in self._unpressed:
                pin = board.BUTTON_PINS[button]
                self._faults.append(f"No press of {NAMES[button]}: check GP{pin} and its ground.")
            self._finish()

        if self._unpressed:
            following = NAMES[self._unpressed[0]].upper()
            question = f"Press every button: {len(self._unpressed)} to go, such as {following}. "
            self._ask("buttons", question + "To give up, press SPIN twice.", ("Done",), answered)
        else:
            self._finish()

    def _finish(self) -> None:
        self._unpressed = []
        count = len(self._faults)
        verdict = f"Faults: {count}" if count else "Self-test"
        self._ask("done", verdict, self._faults or ["All is well."], lambda _: self._close())
        self.pages[0].prose = True

    def handle(self, gesture: int, button: int) -> None:
        if self._step == "buttons" and gesture == PRESSED and button in self._unpressed:
            self._unpressed.remove(button)
            self._device.table.sound = "point"
            self._ask_remaining_buttons()
            self._undo_was_a_test |= button == UNDO
        elif button == UNDO and gesture != HELD and self._undo_was_a_test:
            self._undo_was_a_test = False
        elif self._step != "buttons" or button == SPIN or gesture == HELD:
            super().handle(gesture, button)

    def paint(self) -> None:
        device, outputs = self._device, self._device.outputs
        moment = self.pages[0].selected
        if self._step == "walk":
            moment = device.uptime_ms() // _WALK_MS % (device.options["ring.size"] + 8)
        if moment != self._painted:
            self._painted = moment
            outputs.probe_chain(self._chain_bytes(moment))
            self._paint_matrices()
        if self._step == "buzzer" and device.uptime_ms() // _TUNE_EVERY_MS != self._tune_round:
            self._tune_round = device.uptime_ms() // _TUNE_EVERY_MS
            outputs.buzzer.volume = max(2, device.options["volume"])
            outputs.sounds.play("hello")

    def _chain_bytes(self, moment: int) -> bytearray:
        options = self._device.options
        size, stride = options["ring.size"], len(options["led.order"])
        data = bytearray(LONGEST_CHAIN_BYTES)
        if self._step in ("colour", "white"):
            data[len(self._order)] = 4 * _LEVEL
        elif self._step == "ring_size":
            for led in range(_SIZES[moment]):
                data[led * stride] = _LEVEL
        elif self._step == "ring_first":
            for led in range(moment, moment + (size + 4) // 8):
                data[led % size * stride] = 4 * _LEVEL
        elif self._step == "walk":
            led = (moment + options["ring.first"]) % size if moment < size else moment
            data[led * stride : (led + 1) * stride] = bytes([4 * _LEVEL] * stride)
        elif self._step == "buttons":
            for button in self._unpressed:
                if button < SPIN:
                    data[(size + button // 2) * stride + button % 2] = 2 * _LEVEL
        return data

    def _paint_matrices(self) -> None:
        matrices = self._device.outputs.matrices
        matrices.clear()
        for matrix, name in ((UPPER, "upper"), (LOWER, "lower")):
            corner = (0, 1, 8, 9) if self._step.startswith(name) else ()
            for cell in range(64) if self._step == "dots" else corner:
                matrices.set(matrix, cell, True)
        matrices.show()

    def closed(self) -> None:
        self._device.outputs.option_changed("")

    def report(self) -> "State":
        page = self.pages[0]
        return {
            "step": self._step,
            "question": page.title,
            "options": page.options,
            "selected": page.selected,
            "unpressed": [NAMES[button] for button in self._unpressed],
            "faults": self._faults[:],
        }


def command(device: "Device", words: "list[str]") -> "State | None":
    """The protocol's `selftest`."""
    test = device.menu if isinstance(device.menu, SelfTest) else None
    if words == ["start"]:
        device.table.require_still_wheel()
        device.show_menu(SelfTest(device))
    elif words == ["stop"]:
        if test:
            device.show_menu(None)
    elif len(words) == 2 and words[0] in ("show", "choose"):
        if not test:
            raise Refused("selftest start comes first")
        page = test.pages[0]
        index = whole_number(words[1], 0, len(page.options) - 1, "the option")
        if words[0] == "choose":
            page.choose(index)
        page.selected = index
        device.publish()
    elif words:
        raise BadArgument("selftest takes start, stop, show N or choose N")
    return device.menu.report() if isinstance(device.menu, SelfTest) else None
