"""What the menu and a host can both ask for. Each action raises, or is done whole and published."""

from firmware.engine.mode import DEFAULT
from firmware.errors import BadArgument
from firmware.play import games
from firmware.play.faces import DEFAULT as DEFAULT_FACES
from firmware.play.faces import Faces, is_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.engine.mode import Mode
    from firmware.engine.runner import Engine
    from firmware.play.rules import Options, State
    from firmware.store.saves import Saves
    from firmware.system.panel import Panel
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall
    from firmware.views.outputs import Outputs

_OWN_FACES = "spinner.own"  # kept with the settings, though it is none


class Actions:
    def __init__(
        self,
        engine: "Engine",
        options: "Options",
        saves: "Saves",
        outputs: "Outputs",
        publisher: "Publisher",
        stall: "Stall",
    ) -> None:
        self._engine = engine
        self._options = options
        self._saves = saves
        self._outputs = outputs
        self._publisher = publisher
        self._stall = stall
        self.panel: Panel | None = None

    # Games.

    def modes(self) -> "list[State]":
        self._stall.load("engine.loader", "store.index")
        from firmware.store import index

        with self._stall:
            return index.summaries()

    def load_mode(self, name: str) -> "Mode":
        names = [DEFAULT] + games.NAMES
        if name not in names:
            raise BadArgument("the mode must be one of " + ", ".join(names))
        if name == self._engine.game.mode.name:
            return self._engine.game.mode
        self._stall.load("engine.loader")
        from firmware.engine import loader

        with self._stall:
            return loader.load(name)

    def would_set_aside_a_save(self) -> bool:
        return self._saves.holds_other_game

    def new_game(self, name: str, seats: "list[int]") -> None:
        game = self._engine.new_game(self.load_mode(name), seats)
        self.close_panel()
        self._publisher.clear_notice()
        self._saves.game_begun()
        self._engine.begin(game)
        self._outputs.excuse_stall()  # loading it may have held up a wheel that is now gone
        self._publisher.publish()
        if game.position.prompt["racing"]:  # or it would not be saved until someone had buzzed
            self.save()

    def save(self) -> None:
        with self._stall:
            warning = self._saves.write(self._engine)
        self._stall.jobs += 1
        if warning:
            self._publisher.warn(warning)
            self._publisher.play("refuse")
            self._publisher.publish()

    def request(self, kind: str, value: "Any" = 0) -> None:
        self._engine.request(kind, value)
        self._publisher.publish()

    def adjust(self, seat: int, delta: int) -> None:
        self._engine.adjust(seat, delta)
        self._publisher.publish()

    def reseat(self, kind: str, seat: int) -> None:
        self._engine.reseat(kind, seat)
        self._publisher.publish()

    # Settings.

    def deck_names(self) -> "list[str]":
        """What the setting `cards` can be."""
        self._stall.load("store.decks")
        from firmware.store import decks

        return ["box"] + decks.all_names()

    def wheel_names(self) -> "list[str]":
        self._stall.load("store.wheels")
        from firmware.store import wheels

        return wheels.names()

    def load_wheel(self) -> None:
        """Puts the wheel that the settings name on the table."""
        table, text = self._engine.table, self._options["spinner.faces"]
        repeats = self._options["spinner.repeat"] == "on"
        if repeats and not is_name(text):
            table.faces, table.round = Faces(text), None
            return
        self._stall.load("store.wheels")
        from firmware.store import wheels

        with self._stall:
            try:
                table.faces = wheels.load(text) if is_name(text) else Faces(text)
            except (BadArgument, OSError, ValueError):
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

    def set_option(self, key: str, value: "Any", save_later: bool = False) -> None:
        """The value must be one that the setting allows."""
        stored = {key: value}
        if key == "spinner.faces" and self.own_faces():
            stored[_OWN_FACES] = self.own_faces()
        if save_later or self._engine.table.timing_matters():
            self._saves.store_settings(stored, at_once=False)
        else:
            with self._stall:
                self._saves.store_settings(stored, at_once=True)
        self._options[key] = value
        if key.startswith("spinner."):
            self.load_wheel()
        self._engine.options_changed()
        self._outputs.option_changed(key)
        self._publisher.publish()

    # The menu and the self-test.

    def play(self, tune: str) -> None:
        self._publisher.play(tune)

    def confirm(self, text: str) -> None:
        self._publisher.hint(text)

    def open_panel(self, panel: "Panel") -> None:
        if self.panel:
            self.panel.closed()
        self.panel = self._outputs.overlay = panel
        self._engine.interrupt()
        self.play("next")
        self._publisher.publish()

    def close_panel(self) -> None:
        if self.panel:
            self.panel.closed()
            self.panel = self._outputs.overlay = None
            self.play("undo")
            self._publisher.publish()
