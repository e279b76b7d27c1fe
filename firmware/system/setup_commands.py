"""What the commands `modes`, `setup` and `selftest` do. Loaded on demand."""

from firmware.engine.declared import for_a_host
from firmware.errors import BadArgument, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.engine.runner import Engine
    from firmware.play.rules import State
    from firmware.system.actions import Actions
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall


class SetupCommands:
    """The command `modes` is the method `modes`, and so on. Each returns its reply's fields."""

    def __init__(
        self,
        engine: "Engine",
        actions: "Actions",
        publisher: "Publisher",
        stall: "Stall",
        open_selftest: "Callable[[bool, bool], None]",
    ) -> None:
        self._engine = engine
        self._actions = actions
        self._publisher = publisher
        self._stall = stall
        self._open_selftest = open_selftest

    def modes(self) -> "State":
        return {"modes": self._actions.modes().collect(for_a_host)}

    def setup(self, name: str) -> "State":
        summary, setup = self._actions.modes().summary(name), self._actions.setup()
        choices = self._stall.load("engine.declared", "system.choices")
        return {"setup": choices.Choices(setup, self._engine.options, summary).set_up()}

    def selftest(self, verb: str = "", option: str = "") -> "State":
        self._engine.table.require_time_to_spare()
        actions = self._actions
        if verb in ("start", "screen") and not option:
            self._open_selftest(verb == "screen", verb == "start")
        elif (verb, option) == ("stop", ""):
            if actions.panel and actions.panel.report():
                actions.close_panel()
        elif verb in ("show", "choose") and option:
            if not (actions.panel and actions.panel.report()):
                raise Refused("selftest start comes first")
            self._publisher.committed = verb == "choose"  # again, it would answer the next question
            actions.panel.go_to(option, choose=verb == "choose")
            self._publisher.publish()
        elif verb:
            raise BadArgument("selftest takes start, screen, stop, show N or choose N")
        return {"selftest": actions.panel and actions.panel.report()}
