"""Loads the parts that are used only now and then: the menu, the self-test and the cards."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.engine.runner import Engine
    from firmware.system.actions import Actions
    from firmware.system.cards import Cards
    from firmware.system.publisher import Publisher
    from firmware.system.stall import Stall
    from firmware.views.outputs import Outputs


class Extras:
    def __init__(
        self,
        engine: "Engine",
        outputs: "Outputs",
        publisher: "Publisher",
        actions: "Actions",
        stall: "Stall",
    ) -> None:
        self._engine = engine
        self._options = engine.options
        self._outputs = outputs
        self._publisher = publisher
        self._actions = actions
        self._stall = stall
        self._cards: Cards | None = None  # kept only while it knows something that flash does not

    def open_menu(self) -> None:
        if not self._engine.table.prompt["instruments"]:  # whose results stay up behind it
            self._outputs.make_room()
        parts = self._actions, self._engine, self._stall.load, self.open_selftest
        self._actions.open_panel(
            self._stall.load("views.overlay", "system.panel", "system.menu").Menu(*parts)
        )

    def open_selftest(self, screen: bool = True, rest: bool = True) -> None:
        self._actions.close_panel()  # or there would be two copies of a self-test's code
        self._outputs.make_room()
        load = self._stall.load
        patterns = load("views.patterns").Patterns(self._outputs, self._options)
        selftest = load("views.overlay", "system.panel", "system.setup", "system.selftest")
        panel = selftest.SelfTest(self._actions, self._options, patterns, screen, rest)
        self._publisher.committed = True
        self._actions.open_panel(panel)

    def _load_cards(self) -> "Cards":
        return self._cards or self._stall.load("store.decks", "system.cards").Cards(self._publisher)

    def deal(self, kind: str) -> "list[str]":
        with self._stall:
            cards = self._load_cards()
            card = cards.deal(self._options["cards"], kind)
        self._cards = cards if cards.unsaved else None
        return card
