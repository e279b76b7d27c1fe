"""What the commands of play do, once `serial.protocol` has read them.

The others are seldom used, so `rare_commands` loads their modules on demand.
"""

from firmware import const
from firmware.engine.mode import ModeFault
from firmware.errors import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.engine.runner import Engine
    from firmware.play.rules import State
    from firmware.serial.link import Link
    from firmware.system.actions import Actions
    from firmware.system.controls import Controls
    from firmware.system.publisher import Publisher
    from firmware.system.rare_commands import RareCommands
    from firmware.system.stall import Stall
    from firmware.system.status import Status

# Like the rare commands, these change nothing until they say so.
_SAFE_TO_REPEAT = const(("hello", "stats", "state", "new"))


class FaultInMode(Refused):
    code = "fault"


class Commands:
    """The command `tap` is the method `_tap`, and so on. Each returns its reply's fields."""

    def __init__(
        self,
        engine: "Engine",
        link: "Link",
        actions: "Actions",
        controls: "Controls",
        publisher: "Publisher",
        status: "Status",
        rare: "RareCommands",
        stall: "Stall",
    ) -> None:
        self._engine = engine
        self._link = link
        self._actions = actions
        self._controls = controls
        self._publisher = publisher
        self._status = status
        self._stall = stall
        self._rare = rare

    def carry_out(self, name: str, values: "Any") -> "State | None":
        method = getattr(self, "_" + name, None)
        self._publisher.committed = bool(method) and name not in _SAFE_TO_REPEAT
        while True:
            try:
                return method(*values) if method else self._rare.carry_out(name, values)
            except ModeFault as fault:
                message = self._publisher.show_fault(fault)
                self._publisher.publish()
                raise FaultInMode(message)
            except MemoryError:
                if self._publisher.committed:  # it is half done, but a restart has a whole save
                    raise
                if not self._stall.make_way():
                    raise Refused("short of memory: close the menu or the game")

    def _hello(self) -> "State":
        return self._status.hello()

    def _stats(self, brief: str = "") -> "State":
        if brief:
            return self._status.brief()
        with self._stall:
            if not self._engine.table.timing_matters():
                self._stall.collect()
            return self._status.full() | {"last_fault": self._publisher.last_fault}

    def _watch(self, how: str) -> None:
        self._link.watching, self._link.public = how != "off", how == "public"

    def _state(self, seat: int = 0) -> "State":
        reply = {"state": self._engine.report(), "menu": bool(self._actions.panel)}
        if seat:
            self._actions.restore_rules()
            reply["private"] = self._engine.game.private_to(seat)
        return reply

    def _tap(self, button: int) -> None:
        self._controls.from_host(button)

    def _press(self, button: int) -> None:
        self._controls.from_host(button, finger=True)

    def _hold(self, button: int) -> None:
        self._controls.from_host(button, hold=True)

    def _new(self, mode: str, seats: "list[int]") -> None:
        self._actions.modes().new_game(mode, seats)

    def _seat(self, kind: str, seat: int) -> None:
        self._actions.reseat(kind, seat)

    def _answers(self, step: int, facts: "list[tuple[int, str]]") -> None:
        game = self._engine.game
        if "answers" not in game.mode.hears or game.step != step:
            raise Refused("the game takes no answers, or is at another step")
        self._actions.restore_rules()
        self._engine.act(("answers", facts))  # with no name, since it is no step to undo
        self._publisher.publish()

    def _finish(self) -> None:
        self._actions.request("finish")

    def _show(self, *words: str) -> None:
        self._actions.request("show", " ".join(words))

    def _light(self, seat: int, colour: str) -> None:
        self._actions.request("light", (seat, colour))

    def _beep(self, tune: str) -> None:
        self._actions.request("beep", tune)

    def _adjust(self, seat: int, delta: int) -> None:
        self._actions.adjust(seat, delta)
