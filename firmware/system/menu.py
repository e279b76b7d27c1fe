"""The menu: pages of options, worked with TIMER, SPIN and UNDO."""

from firmware.drivers.buttons import HELD, PRESSED, TAPPED
from firmware.engine.buttons import SPIN, TIMER, UNDO
from firmware.errors import Refused
from firmware.play import games
from firmware.play.faces import PRESETS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from firmware.system.device import Device

_SECONDS = (15, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800, 3600)
_FACES = {"contact": "1, 2, 3, smile", "die": "Die", "coin": "Coin", "seat": "Pick a seat"}
_VOLUMES = ("Mute", "Quiet", "Normal", "Loud")
_PERCENTS = (5, 10, 20, 40, 60, 80, 100)
_CORRECTIONS = (1, -1, 5, -5)


class Page:
    """`choose(index)` acts. With `prose`, the options are paragraphs to read, not choices."""

    def __init__(
        self,
        title: str,
        options: "Sequence[str]",
        choose: "Callable[[int], None]",
        selected: int = 0,
        prose: bool = False,
    ) -> None:
        self.title = title
        self.options = options
        self.choose = choose
        self.selected = selected
        self.prose = prose

    def step(self) -> None:
        self.selected = (self.selected + 1) % len(self.options)


def _duration(seconds: int) -> str:
    return f"{seconds // 60} min" if seconds % 60 == 0 else f"{seconds} s"


class Menu:
    timeout_ms = 30_000
    needs_screen = True
    owns_lights = False

    def __init__(self, device: "Device") -> None:
        self._device = device
        self.pages: list[Page] = []  # the one on show is last
        self._begin()

    def handle(self, gesture: int, button: int) -> None:
        page = self.pages[-1]
        if (gesture, button) == (PRESSED, TIMER):
            page.step()
        elif (gesture, button) == (PRESSED, SPIN):
            self._device.table.sound = "point"
            page.choose(page.selected)
        elif (gesture, button) == (TAPPED, UNDO) and len(self.pages) > 1:
            self.pages.pop()
        elif button == UNDO and gesture != PRESSED:
            self._close()
        elif gesture != HELD and button != UNDO:
            raise Refused("Use TIMER, SPIN or UNDO")

    def paint(self) -> None:
        """Called for each frame if `owns_lights`."""

    def closed(self) -> None:
        """Called when the device takes the menu down."""

    def _close(self) -> None:
        self._device.show_menu(None)

    def _rules(self, mode: str) -> "Any":
        self._device.preload("play." + mode)
        return games.load(mode)

    def _playing(self) -> bool:
        table = self._device.table
        return table.mode != "free" and table.state["phase"] not in ("join", "over")

    def _begin(self) -> None:
        entries = [
            ("New game", self._new_game),
            ("Timer", self._timer),
            ("Spinner", self._spinner),
            ("Volume", self._volume),
            ("Brightness", self._brightness),
            ("Correct", self._correct),
            ("Rules", self._help),
            ("Cards", self._cards),
            ("Self-test", self._selftest),
        ]
        names = [name for name, _ in entries]
        self.pages.append(Page("Menu", names, lambda index: entries[index][1]()))

    def _new_game(self) -> None:
        modes = games.NAMES + ["free"]

        def choose(index: int) -> None:
            def confirm(answer: int) -> None:
                if answer:
                    self._device.new_game(modes[index], [])
                else:
                    self._close()

            if self._playing() or self._device.saves.holds_other_game():
                title = "End this game?" if self._playing() else "Set the saved game aside?"
                self.pages.append(Page(title, ("No, keep it", "Yes"), confirm))
            else:
                confirm(True)

        self.pages.append(Page("New game", [self._rules(mode).TITLE for mode in modes], choose))

    def _setting(
        self, title: str, key: str, values: "Sequence[Any]", name: "Callable[[Any], str]"
    ) -> None:
        current = self._device.options[key]
        choices = list(values) if current in values else [current] + list(values)

        def choose(index: int) -> None:
            self._device.set_option(key, str(choices[index]))
            self.pages.pop()

        names = [name(value) for value in choices]
        self.pages.append(Page(title, names, choose, choices.index(current)))

    def _timer(self) -> None:
        self._setting("Timer length", "timer.seconds", _SECONDS, _duration)

    def _spinner(self) -> None:
        title = "Faces in free play"
        self._setting(title, "spinner.faces", sorted(PRESETS), lambda f: _FACES.get(f, "Your own"))

    def _volume(self) -> None:
        self._setting("Volume", "volume", range(len(_VOLUMES)), lambda level: _VOLUMES[level])

    def _brightness(self) -> None:
        self._setting("Brightness", "brightness", _PERCENTS, lambda percent: f"{percent} %")

    def _cards(self) -> None:
        self._device.preload("store.decks")
        from firmware.store import decks

        names = ["box"] + decks.all_names()
        title = "Match & Scratch cards"
        self._setting(title, "cards", names, lambda name: "Printed" if name == "box" else name)

    def _correct(self) -> None:
        if not self._playing():
            raise Refused("No game to correct")
        table = self._device.table

        def labels() -> "list[str]":
            return [f"Seat {seat}: {points}" for seat, points in table.prompt["points"]]

        def choose_seat(place: int) -> None:
            def choose_amount(index: int) -> None:
                try:
                    self._device.adjust(table.prompt["points"][place][0], _CORRECTIONS[index])
                except Refused:
                    raise Refused("Only 0 to 999 will do")
                seats.options = labels()
                amounts.title = labels()[place]

            names = [f"{amount:+d}" for amount in _CORRECTIONS]
            amounts = Page(labels()[place], names, choose_amount)
            self.pages.append(amounts)

        seats = Page("Correct which seat?", labels(), choose_seat)
        self.pages.append(seats)

    def _help(self) -> None:
        modes = games.NAMES + ["free"]

        def choose(index: int) -> None:
            rules = self._rules(modes[index])
            page = Page(rules.TITLE, rules.HELP, lambda _: self.pages[-1].step(), prose=True)
            self.pages.append(page)

        titles = [self._rules(mode).TITLE for mode in modes]
        self.pages.append(Page("Rules", titles, choose, modes.index(self._device.table.mode)))

    def _selftest(self) -> None:
        self._device.preload("system.selftest")
        from firmware.system.selftest import SelfTest

        self._device.show_menu(SelfTest(self._device))
