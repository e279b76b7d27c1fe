"""Builds the device out of its parts, and hands each the others that it needs.

Nothing but the loop sees this object, and the loop lets go of it once everything has started.
"""

from random import randrange

from firmware import const, keep_room_for_a_file, unload
from firmware.drivers import chip
from firmware.engine.buttons import UNDO
from firmware.engine.mode import DEFAULT, ModeFault
from firmware.engine.restore import NewerState, restore
from firmware.engine.runner import Engine
from firmware.engine.sand import IDLE
from firmware.play import faces
from firmware.store import any_mode, index, records
from firmware.store.records import DAMAGED, FELL_BACK, LEFT_IN_PLACE, LeaveInPlace
from firmware.store.saves import DECK_DRAFT, Saves
from firmware.store.settings import Settings
from firmware.system.actions import Actions
from firmware.system.controls import Controls
from firmware.system.extras import Extras
from firmware.system.publisher import Publisher
from firmware.system.stall import Stall
from firmware.system.uptime import Uptime
from firmware.views.outputs import Outputs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.drivers.buttons import Buttons
    from firmware.engine.mode import Mode
    from firmware.serial.link import Link
    from firmware.system.chores import Chores
    from firmware.system.health import Health

# What the start may have imported, and play has no use for.
_ONLY_FOR_THE_START = const(
    "drivers.power engine.declared engine.loader engine.restore engine.summaries play.games "
    "play.teams store.decks store.drafts store.game_code store.game_files store.index "
    "store.settings store.wheels store.any_mode system.cards system.device system.faults "
    "system.setup"
)
_GAME_PROBLEMS = {
    DAMAGED: "The saved game was damaged: free play",
    FELL_BACK: "Save damaged: back to the one before",
    LEFT_IN_PLACE: "Saved game is from newer firmware: kept",
}
_SETTINGS_PROBLEMS = {
    DAMAGED: "Settings were damaged: using defaults",
    FELL_BACK: "Settings damaged: back to the ones before",
    LEFT_IN_PLACE: "Settings are from newer firmware: kept",
}


class Device:
    def __init__(
        self,
        buttons: "Buttons",
        link: "Link",
        health: "Health",
        wake: "Callable[[], None]",
    ) -> None:
        self._buttons, self._link, self._health = buttons, link, health
        health.safe_mode = health.safe_mode or UNDO in buttons.stuck()
        keep_room_for_a_file()
        records.discard(DECK_DRAFT)
        if any([records.exists(path) for path in ("game.tmp", "settings.tmp", "settings.next")]):
            from firmware.store import drafts

            drafts.settle()
        settings, names = Settings(), index.names()
        any_mode.collect(settings.add, names)
        options = self._options = settings.defaults()
        saves = self.saves = Saves()
        stored, problem = saves.load_settings()
        saves.trouble = _SETTINGS_PROBLEMS.get(problem)
        if not health.safe_mode:
            options.update(settings.usable(stored))
            self._stop_using_what_is_gone()

        engine = self.engine = Engine(options, randrange, chip.random_name)
        outputs = self.outputs = Outputs(engine.table, options)
        stall = self.stall = Stall(buttons, outputs, engine)
        if stall.heap_is_small:
            link.shorten_queue()
        uptime = self._uptime = Uptime()
        publisher = Publisher(engine, outputs, link, saves, uptime, stall, wake)
        actions = Actions(engine, saves, outputs, publisher, stall)
        extras = Extras(engine, outputs, publisher, actions, stall)
        engine.deal = extras.deal
        self.controls = Controls(engine, actions, outputs, publisher, uptime, extras.open_menu)
        self.publisher, self._actions, self._extras = publisher, actions, extras
        self.save = actions.save
        self._take_up_saved_game(names)
        if (options["spinner.faces"], options["spinner.repeat"]) != (engine.table.faces.text, "on"):
            actions.setup().load_wheel()
        uptime.tick()  # the time that loading took is not the game's

    def _stop_using_what_is_gone(self) -> None:
        """The power may have failed just after a deck or a wheel was removed."""
        deck, wheel, defaults = self._options["cards"], self._options["spinner.faces"], {}
        if deck != "box" and not (
            records.exists(f"builtin/{deck}.deck") or records.exists(f"decks/{deck}.deck")
        ):
            defaults["cards"] = "box"
        if faces.is_name(wheel) and not records.exists(f"wheels/{wheel}.wheel"):
            defaults["spinner.faces"] = faces.DEFAULT
        if defaults:
            self._options.update(defaults)
            self.saves.store_settings(defaults, at_once=False)

    def _take_up_saved_game(self, names: "list[str]") -> None:
        """Or else begins the default mode; and tells the players how that went."""
        engine, saves, publisher = self.engine, self.saves, self.publisher
        faults, reasons = [], []

        def load(name: str) -> "Mode":
            if name not in names:
                reasons.append("The saved game's rules are missing: kept")
            elif self._health.bad_starts and not index.is_built_in(name):
                # The last start ended badly, and this game may have been looping.
                reasons.append(f"{name} may have hung: its game is kept")
            else:
                return any_mode.load(name)
            raise LeaveInPlace

        def accept(saved: "Any") -> None:
            if "ends_with_file" in saved and saved["mode"] not in names:  # it has been removed
                saved = {"mode": DEFAULT, "sand": [IDLE, 1, 1], "last": saved["mode"]}
                saves.game_changed()
            try:
                restore(engine, saved, load)
            except NewerState:
                raise LeaveInPlace
            except ModeFault as fault:  # the game is back once its mode has been mended
                faults.append(fault)
                raise LeaveInPlace

        found, problem = (False, "") if self._health.safe_mode else saves.load_game(accept)
        saves.trouble = reasons[0] if reasons else _GAME_PROBLEMS.get(problem, saves.trouble)
        if not found:
            engine.take_up(engine.new_game(any_mode.load(DEFAULT), []))
        if self._health.safe_mode:
            saves.leave_game_alone()
            publisher.warn("Safe mode: saved game and settings not used")
        elif faults:
            saves.trouble = "The saved game's rules have a fault: kept"
            publisher.show_fault(faults[0])
        elif saves.trouble:
            publisher.warn(saves.trouble)
        elif engine.game.mode.is_game:
            publisher.hint("Your game is back")

    def make_room(self) -> None:
        for name in _ONLY_FOR_THE_START.split():
            unload(name)

    # These come later, so that the first press need not wait for their imports.

    def chores(self) -> "Chores":
        from firmware.system.chores import Chores

        return Chores(
            self.engine,
            self._options,
            self._buttons,
            self.outputs,
            self._link,
            self.saves,
            self._health,
            self._actions,
            self.publisher,
            self.stall,
        )

    def parts_for_a_host(self) -> "tuple[Any, ...]":
        """What `host.connect` takes."""
        status = self._buttons, self.outputs, self._link, self.saves, self._health, self._uptime
        shared = self.engine, self.saves, self.publisher, self._actions, self._extras, self.stall
        return self._link, self.controls, status, shared
