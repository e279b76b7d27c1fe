"""People at a `Table`, with no hardware in between: the quick way to drive the rules."""

import copy
import random
import sys

import pytest

from firmware.engine.buttons import NAMES
from firmware.engine.table import Table
from firmware.errors import Refused
from firmware.store import settings

CONTACT_FACES = ["1", "2", "3", "smile"]
LONGEST_SPIN_MS = 4000
GUARD_MS = 1000


class Players:
    """`state` is the protocol's, so tests do not depend on how a game keeps its own."""

    def __init__(self, mode="free", *seats, options=None, seed=0, deal=None):
        self.options = settings.defaults() | (options or {})
        self.chance = random.Random(seed)
        self._rigged = []
        self._cards = 0
        self.table = Table(self.options, self._randrange, deal or self._deal)
        self.table.new(mode, list(seats))
        self.table.events.clear()

    def _randrange(self, stop):
        return self._rigged.pop() if self._rigged else self.chance.randrange(stop)

    def _deal(self, kind):
        self._cards += 1
        word = f"word{self._cards}"
        return [word] if kind == "scratch" else [word, f"_ {word}", f"{word} _", f"{word}_"]

    def clone(self):
        modules = [module for name, module in sys.modules.items() if name.startswith("firmware.")]
        return copy.deepcopy(self, {id(module): module for module in modules})

    def reseed(self):
        """Two tables that are reseeded get the same spins and cards from then on."""
        self.chance.seed(0)
        self._cards = 0

    @property
    def state(self):
        return copy.deepcopy(self.table.report())

    def has(self, **expected):
        state = self.state
        assert {key: state[key] for key in expected} == expected
        return self

    def press(self, buttons):
        """One after another, with no time between."""
        for button in buttons.split():
            self.table.press(NAMES.index(button))
        return self

    def slowly(self, buttons):
        """One after another, each once the guard against late presses has run out."""
        for button in buttons.split():
            self.wait(GUARD_MS).press(button)
        return self

    def wait(self, duration_ms):
        self.table.advance(duration_ms)
        return self

    def spin(self, face):
        """Presses SPIN on a wheel that is rigged to land on `face`, and waits until it is free."""
        self._rigged.append(CONTACT_FACES.index(str(face)))
        return self.press("spin").wait(LONGEST_SPIN_MS).wait(GUARD_MS)

    def adjust(self, deltas):
        for seat, delta in deltas.items():
            self.table.adjust(seat, delta)
        return self

    def refuses(self, buttons):
        """Each must change nothing, and get a hint. Returns the last hint."""
        for button in buttons.split():
            before = self.state, len(self.table.events), len(self.table.history.steps)
            with pytest.raises(Refused, match=r"\w") as refusal:
                self.press(button)
            assert (self.state, len(self.table.events), len(self.table.history.steps)) == before
        return str(refusal.value)

    def accepts_only(self, buttons):
        """Every other button but UNDO is refused."""
        self.refuses(" ".join(sorted(set(NAMES) - {"undo", *buttons.split()})))
        for button in buttons.split():
            self.clone().press(button)

    def events(self, name):
        return [fields for event, fields in self.table.events if event == name]

    def says(self):
        prompt = self.state["prompt"]
        return " ".join([prompt["headline"], prompt["text"], *map(": ".join, prompt["hints"])])


def by_seat(seats, *numbers):
    """As the protocol has hands and scores."""
    return dict(zip(map(str, seats), numbers, strict=True))
