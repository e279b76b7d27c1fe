"""Changes of settings, for the menu and a host alike. Loaded on demand.

Each raises, or is done whole and published.
"""

from firmware import const
from firmware.errors import BadArgument
from firmware.play.faces import DEFAULT as DEFAULT_FACES
from firmware.play.faces import Faces, is_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.engine.runner import Engine
    from firmware.play.rules import Options
    from firmware.store.saves import Saves
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall
    from firmware.views.outputs import Outputs

_OWN_FACES = const("spinner.own")  # kept with the settings, though it is none


class Setup:
    def __init__(
        self,
        engine: "Engine",
        saves: "Saves",
        outputs: "Outputs",
        publisher: "Publisher",
        stall: "Stall",
    ) -> None:
        self._engine = engine
        self._options = engine.options
        self._saves = saves
        self._outputs = outputs
        self._publisher = publisher
        self._stall = stall

    def deck_names(self) -> "list[str]":
        """What the setting `cards` can be."""
        names: list[str] = self._stall.load("store.decks").all_names()
        return ["box"] + names

    def wheel_names(self) -> "list[str]":
        return list(self._stall.load("store.wheels").names())

    def load_wheel(self) -> None:
        """Puts the wheel that the settings name on the table."""
        table, text = self._engine.table, self._options["spinner.faces"]
        repeats = self._options["spinner.repeat"] == "on"
        if repeats and not is_name(text):
            table.faces, table.round = Faces(text), None
            return
        wheels = self._stall.load("store.wheels")
        with self._stall:
            try:
                table.faces = wheels.load(text) if is_name(text) else Faces(text)
            except (BadArgument, MemoryError, OSError, ValueError):
                self._options["spinner.faces"], table.faces = DEFAULT_FACES, Faces(DEFAULT_FACES)
                self._publisher.warn(f"Cannot read the wheel {text}")
            table.round = (
                None if repeats or table.faces.count else wheels.Round(table.faces, self._stall)
            )

    def was_chosen(self, key: str) -> bool:
        return self._saves.stored(key) is not None

    def own_faces(self) -> "str | None":
        """The last faces that the owner typed, which choosing a preset does not lose."""
        faces = self._options["spinner.faces"]
        return str(faces) if "," in faces else self._saves.stored(_OWN_FACES)

    def set_option(
        self, key: str, value: "Any", save_later: bool = False, set_next: "Options | None" = None
    ) -> None:
        """The value must be one that the setting allows.

        `set_next` has settings that belong with this one, and so are stored in the same write.
        """
        stored = {key: value} | (set_next or {})
        if key == "spinner.faces" and self.own_faces():
            stored[_OWN_FACES] = self.own_faces()
        if save_later or self._engine.table.timing_matters():
            self._saves.store_settings(stored, at_once=False)
        else:
            with self._stall:
                # Those that wait may be a set-up's, which must not be stored without its game.
                if self._saves.settings_changed and (warning := self._saves.write(self._engine)):
                    self._publisher.warn(warning)
                self._saves.store_settings(stored, at_once=True)
        self._publisher.committed = True
        self._options[key] = value
        if key.startswith("spinner."):
            self.load_wheel()
        self._engine.options_changed()
        while True:
            try:
                self._outputs.option_changed(key)
                break
            except MemoryError:  # which the menu would take for a refusal, and play on
                if not self._stall.make_way():
                    raise RuntimeError("out of memory for the LEDs' driver")
        self._publisher.publish()
