"""Loads the module for a command that is seldom used, and passes the command on to it."""

from firmware import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.engine.runner import Engine
    from firmware.play.rules import State
    from firmware.store.saves import Saves
    from firmware.store.settings import Settings
    from firmware.system.actions import Actions
    from firmware.system.extras import Extras
    from firmware.system.file_commands import FileCommands
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall

_SETTING_COMMANDS = const(("get", "allowed", "check", "set"))
_FILE_COMMANDS = const(("deck", "wheel", "game"))


class RareCommands:
    def __init__(
        self,
        engine: "Engine",
        saves: "Saves",
        publisher: "Publisher",
        actions: "Actions",
        extras: "Extras",
        stall: "Stall",
    ) -> None:
        self._engine = engine
        self._options = engine.options
        self._saves = saves
        self._publisher = publisher
        self._actions = actions
        self._extras = extras
        self._stall = stall
        self._files: FileCommands | None = None  # kept only while a file is on its way

    def _settings(self) -> "Settings":
        names = (
            "engine.declared",
            "play.games",
            "store.index",
            "store.any_mode",
            "system.modes",
            "store.settings",
        )
        settings: Settings = self._stall.load(*names).Settings()
        self._actions.modes().collect(settings.add)
        return settings

    def _game_changed(self, name: str) -> None:
        engine, actions = self._engine, self._actions
        actions.close_panel()
        in_play = name == engine.game.mode.name
        changes = self._stall.load("system.game_changes")
        try:
            settings = self._settings()
        except MemoryError:  # the file has changed, so the whole command cannot be tried again
            self._stall.make_way()
            settings = self._settings()
        changes.renew_options(name, self._options, settings, self._saves)
        del settings  # to make room for the rules
        if in_play:
            changes.go_on(engine, actions.modes(), self._saves, self._publisher, self._stall)

    def carry_out(self, name: str, values: "Any") -> "State | None":
        # What makes way comes straight back, and there must be room for that beside an upload.
        if not (self._files or self._actions.panel or name == "selftest" or "begin" in values[:1]):
            self._actions.make_room()
        if name in _FILE_COMMANDS:
            reply, changed_game = self._file_command(name, values)
            if changed_game:
                self._game_changed(changed_game)
        else:
            reply = getattr(self._owner_of(name), name)(*values)
        if self._actions.panel and not self._files:
            self._stall.collect()  # beside the menu, those modules leave no room for a long reply
        return reply

    def _owner_of(self, name: str) -> "Any":
        load, actions = self._stall.load, self._actions
        if name in _SETTING_COMMANDS:
            module = load("system.setting_commands")
            return module.SettingCommands(self._options, actions, self._settings)
        parts = self._engine, actions, self._publisher, self._stall
        if name in _FILE_COMMANDS:
            module = load("store.library", "system.file_commands")
            return module.FileCommands(*parts)
        module = load("engine.declared", "system.setup_commands")
        return module.SetupCommands(*parts, self._extras.open_selftest)

    def _file_command(self, name: str, values: "Any") -> "tuple[State | None, str]":
        files = self._files or self._owner_of(name)
        try:
            reply: State | None = getattr(files, name)(*values)
        finally:
            self._files = files if files.receiving_a_file() else None
        return reply, files.changed_game
