"""Decks to test with, and a player who draws from them."""

from spinglass.decks.cards import Card
from spinglass.decks.packing import pack


def numbered(scratch, match=0, word="word"):
    cards = [Card("scratch", f"{word} {n}") for n in range(scratch)]
    return pack(cards + [Card("match", "", f"_ {n}", "b _", "c _") for n in range(match)])


def use(simulator, name):
    assert simulator.command(f"set cards {name}")["ok"]


def draw(simulator, kind="scratch"):
    """The first card of a new game."""
    simulator.command("new phrases 1 2")
    simulator.command("tap timer" if kind == "scratch" else "tap spin")
    return simulator.state()["card"]


def words(simulator, count):
    drawn = [draw(simulator)["word"]]
    for _ in range(count - 1):
        simulator.command("tap no1")
        drawn.append(simulator.state()["card"]["word"])
    return drawn


def listed(simulator):
    decks = simulator.command("deck list")["decks"]
    return {deck["name"]: (deck["scratch"], deck["match"]) for deck in decks}
