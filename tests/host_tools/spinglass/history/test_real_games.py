"""The recorder, fed by the firmware's rules while random presses play, undo, and start again."""

import random
import sqlite3
from contextlib import suppress

import pytest

from spinglass import device_code
from spinglass.history import Recorder, Store

NAMES = device_code.load("engine.buttons").NAMES
Refused = device_code.load("errors").Refused


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    def connect(*arguments, real=sqlite3.connect, **options):
        database = real(*arguments, **options)
        database.execute("PRAGMA synchronous = OFF")
        return database

    monkeypatch.setattr(sqlite3, "connect", connect)


def random_evening(mode, seats, rng):
    """Every state that a watching host would be sent."""
    options = device_code.load("store.settings").defaults()
    table = device_code.load("engine.table").Table(options, rng.randrange, None)
    table.new(mode, seats)
    while True:
        state = table.report()
        if any(name == "game" for name, _ in table.events):
            yield state
        table.events.clear()
        seat, anyone = state.get("reader") or state["turn"], rng.choice(seats)
        buttons = ["spin", "undo"]
        if state["phase"] not in ("over", "join"):
            buttons += ["timer", f"no{seat}", f"no{anyone}", f"yes{anyone}", *[f"yes{seat}"] * 5]
        with suppress(Refused):
            if state["spinning"] or state["phase"] == "scratch_write":
                table.advance(61_000)
            elif rng.random() < 0.002:
                table.new(mode, seats)
            elif rng.random() < 0.01:
                table.adjust(anyone, rng.choice([1, -1, 5, -5]))
            else:
                table.advance(1100)
                table.press(NAMES.index(rng.choice(buttons)))


def play(mode, seats, seed, restart_chance, wins_wanted=3):
    """Returns the wins that stood, and those that were recorded."""
    rng, recorder = random.Random(seed), Recorder()
    phase, wins, undone = None, [], False
    for state in random_evening(mode, seats, rng):
        before, phase = phase, state["phase"]
        result = state["winners"], state.get("hands") or state.get("scores")
        if phase == "over" and before not in ("over", "join"):
            wins.append(result)
        # A rematch goes through `join`, and `new` starts level: what is left is an undo.
        elif before == "over" and phase not in ("over", "join") and not is_deal(state):
            wins.pop()
            undone = True
        if rng.random() < restart_chance:
            recorder = Recorder()
        recorder.observe(state)
        if len(wins) >= wins_wanted and undone:
            break
    finished = [game for game in Store().games() if game.winners]
    return wins, [([*g.winners], {str(s): n for s, n in g.points.items()}) for g in finished]


def is_deal(state):
    if state["mode"] == "contact":
        return set(state["hands"].values()) == {10} and state["pile"] > 100
    return not any([*state["scores"].values(), *state["card_points"].values()])


@pytest.mark.parametrize("restart_chance", [0, 0.2])
@pytest.mark.parametrize(("mode", "seats"), [("contact", [1, 3, 4]), ("phrases", [2, 5])])
def test_exactly_the_wins_that_stood_are_recorded(mode, seats, restart_chance):
    wins, recorded = play(mode, seats, 1, restart_chance)
    assert recorded == wins
