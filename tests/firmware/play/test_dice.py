"""Dice against their exact odds."""

import itertools
import random
from collections import Counter

import pytest

from firmware.errors import BadArgument
from firmware.play.faces import Faces
from tests.firmware.play.players import Players

ROLLS = 60_000
# Chi-squared at p = 0.001, by degrees of freedom.
CRITICAL = {1: 10.83, 3: 16.27, 5: 20.52, 7: 24.32, 9: 27.88, 10: 29.59, 11: 31.26, 19: 43.82}
CRITICAL |= {35: 66.62, 99: 148.23}


def is_fair(seen, ways):
    due = {key: seen.total() * count / ways.total() for key, count in ways.items()}
    chi_squared = sum((seen[key] - due[key]) ** 2 / due[key] for key in due)
    return set(seen) == set(due) and chi_squared < CRITICAL[len(due) - 1]


def rolls(text, randrange):
    faces = Faces(text)
    return [tuple(faces.draw(randrange, ())) for _ in range(ROLLS)]


@pytest.mark.parametrize("sides", [2, 4, 6, 8, 10, 12, 20, 100])
def test_each_die_is_fair(sides):
    for die in zip(*rolls(f"3d{sides}", random.Random(sides).randrange), strict=True):
        assert is_fair(Counter(die), Counter(range(1, sides + 1)))


def two_dice_are_fair(randrange):
    seen, pairs = rolls("2d6", randrange), list(itertools.product(range(1, 7), repeat=2))
    return is_fair(Counter(map(sum, seen)), Counter(map(sum, pairs))), is_fair(
        Counter(seen), Counter(pairs)
    )


def test_the_totals_and_the_pairs_of_2d6():
    assert two_dice_are_fair(random.Random(1).randrange) == (True, True)


def test_a_die_that_turns_one_roll_in_fifty_into_a_six_fails():
    chance = random.Random(1)
    assert two_dice_are_fair(lambda n: 5 if chance.random() < 0.02 else chance.randrange(n)) == (
        False,
        False,
    )


@pytest.mark.parametrize(
    ("text", "count", "bonus"), [("d20", 1, 0), ("3d6+2", 3, 2), ("6d2-9", 6, -9)]
)
def test_dice_land_within_one_and_a_half_seconds_with_their_total(text, count, bonus):
    table = Players(options={"spinner.faces": text})
    for _ in range(50):
        [landing] = table.press("spin").wait(1400).events("spin")
        assert (len(landing["dice"]), landing["result"]) == (
            count,
            str(sum(landing["dice"]) + bonus),
        )
        table.has(dice=landing["dice"]).wait(1000).table.take_news()


@pytest.mark.parametrize("text", ["7d6", "0d6", "d1", "d101", "2d6+1000"])
def test_dice_that_are_out_of_range_are_refused_with_the_range(text):
    with pytest.raises(BadArgument, match="1 to 6, of 2 to 100 sides"):
        Faces(text)
