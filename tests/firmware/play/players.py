"""People at an `Engine`, with no hardware in between: the quick way to drive the rules."""

import copy
import random
from contextlib import suppress

import pytest

from firmware.engine import fingers, loader
from firmware.engine.buttons import NAMES
from firmware.engine.runner import Engine
from firmware.errors import Refused
from firmware.play.faces import Faces
from firmware.store.settings import Settings
from tests.helpers import as_played

CONTACT_FACES = ["1", "2", "3", "smile"]
LONGEST_SPIN_MS = 4000
GUARD_MS = 1000
MODES = loader.summaries({})


class Players:
    """`state` is the protocol's, so tests do not depend on how a game keeps its own."""

    def __init__(self, mode="free", *seats, options=None, seed=0, deal=None):
        self.options = Settings(loader.summaries({each["name"]: each for each in MODES})).defaults()
        self.options.update(options or {})
        self.chance = random.Random(seed)
        self._rigged = []
        self._cards = 0
        self._games = self.now_us = 0
        self.engine = Engine(self.options, self._randrange, self._new_id)
        self.engine.deal = deal or self._deal
        self.table = self.engine.table
        self.table.faces = Faces(self.options["spinner.faces"])
        self.new(mode, *seats).table.take_news()

    def new(self, mode, *seats):
        self.engine.begin(self.engine.new_game(loader.load(mode), list(seats)))
        return self

    def _new_id(self):
        self._games += 1
        return f"game {self._games}"

    def _randrange(self, stop):
        return self._rigged.pop() if self._rigged else self.chance.randrange(stop)

    def _deal(self, kind):
        self._cards += 1
        word = f"word{self._cards}"
        return [word] if kind == "scratch" else [word, f"_ {word}", f"{word} _", f"{word}_"]

    def clone(self):
        return copy.deepcopy(self)

    def reseed(self):
        """Two tables that are reseeded get the same spins and cards from then on."""
        self.chance.seed(0)
        self._cards = 0

    @property
    def state(self):
        return as_played(copy.deepcopy(self.engine.report()))

    def has(self, **expected):
        state = self.engine.report()
        assert {key: state[key] for key in expected} == expected
        return self

    def press(self, buttons):
        """One after another, with no time between."""
        for button in buttons.split():
            fingers.press(self.engine, NAMES.index(button), 0, self.now_us)
        return self

    def fingers(self, moves):
        """Buttons, pressed as by fingers, and milliseconds to wait. A refusal is let pass."""
        for move in moves.split():
            if move.isdigit():
                self.wait(int(move))
            elif not fingers.is_resting(self.table, NAMES.index(move)):
                with suppress(Refused):
                    fingers.finger_press(self.engine, NAMES.index(move), 0, self.now_us)
        return self

    def hold(self, button):
        """The button, already pressed, has now been down for a second."""
        fingers.hold(self.engine, NAMES.index(button))
        return self

    def slowly(self, buttons):
        """One after another, each once the guard against late presses has run out."""
        for button in buttons.split():
            self.wait(GUARD_MS).press(button)
        return self

    def wait(self, duration_ms):
        self.now_us += 1000 * duration_ms
        self.engine.advance(duration_ms)
        if fault := self.table.news.fault:
            self.table.news.fault = None
            raise fault
        return self

    def spin(self, face):
        """Presses SPIN on a wheel that is rigged to land on `face`, and waits until it is free."""
        self._rigged.append(CONTACT_FACES.index(str(face)))
        return self.press("spin").wait(LONGEST_SPIN_MS).wait(GUARD_MS)

    def adjust(self, deltas):
        for seat, delta in deltas.items():
            self.engine.adjust(seat, delta)
        return self

    def release(self, button):
        fingers.release(self.engine, NAMES.index(button))
        return self

    def finish(self):
        self.engine.request("finish")
        return self

    def refuses(self, buttons):
        """Each must change nothing, and get a hint. Returns the last hint."""
        for button in buttons.split():
            before = self._everything()
            with pytest.raises(Refused, match=r"\w") as refusal:
                self.press(button)
            assert self._everything() == before
        return str(refusal.value)

    def _everything(self):
        return (
            self.engine.report(),
            len(self.table.news.events),
            len(self.engine.game.history.steps),
        )

    def accepts_only(self, buttons):
        """Every other button but UNDO is refused."""
        self.refuses(" ".join(sorted(set(NAMES) - {"undo", *buttons.split()})))
        for button in buttons.split():
            self.clone().press(button)

    def events(self, name):
        return [fields for event, fields in self.table.news.events if event == name]

    def tallies(self):
        return [{key: vote[key] for key in ("yes", "no", "result")} for vote in self.events("vote")]

    def says(self):
        prompt = self.state["prompt"]
        return " ".join([prompt["headline"], prompt["text"], *map(": ".join, prompt["hints"])])


def by_seat(seats, *numbers):
    """As the protocol has hands and scores."""
    return dict(zip(map(str, seats), numbers, strict=True))
