import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.play.faces import Faces, sector_bounds
from spinglass.sim.parts import Parts
from tests.helpers import tones

# Chi-squared values that a fair wheel exceeds once in 1,000 trials, by degrees of freedom.
CRITICAL = {1: 10.83, 2: 13.82, 3: 16.27, 5: 20.52, 7: 24.32}
PEG_HZ = 1900


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("contact", [1] * 4),
        ("die", [1] * 6),
        ("coin", [1] * 2),
        ("seat", [1] * 8),
        ("red,blue*2,gold*97", [1, 2, 97]),
    ],
)
def test_100_000_draws_follow_the_weights(text, weights):
    faces, randrange = Faces(text), random.Random(1).randrange
    seen = Counter(faces.draw(randrange, range(len(weights)))[0] for _ in range(100_000))
    expected = [100_000 * weight / sum(weights) for weight in weights]
    chi_squared = sum((seen[face] - due) ** 2 / due for face, due in enumerate(expected))
    assert chi_squared < CRITICAL[len(weights) - 1]


def test_each_face_holds_exactly_its_weight_in_tickets():
    faces = Faces("a*3,b,c*2")
    assert [faces.draw(lambda _, t=ticket: t, range(3))[0] for ticket in range(6)] == [
        0,
        0,
        0,
        1,
        2,
        2,
    ]


@given(st.lists(st.integers(1, 1000), min_size=2, max_size=12), st.integers(12, 60))
def test_sectors_cover_the_ring_and_none_is_empty(weights, ring_size):
    bounds = sector_bounds(weights, ring_size)
    assert (bounds[0], bounds[-1]) == (0, ring_size)
    assert all(first < end for first, end in itertools.pairwise(bounds))


@pytest.mark.parametrize(
    ("faces", "ring_size", "first", "sectors"),
    [
        ("contact", 24, 0, {"1": (0, 6), "2": (6, 12), "3": (12, 18), "smile": (18, 24)}),
        ("coin", 12, 5, {"heads": (0, 6), "tails": (6, 12)}),
        ("red,blue*2", 60, 0, {"red": (0, 20), "blue": (20, 60)}),
    ],
)
def test_the_lit_sector_is_the_reported_face(boot, runtime, faces, ring_size, first, sectors):
    device = boot(runtime=runtime, parts=Parts(ring_size=ring_size))
    for line in (f"spinner.faces {faces}", f"ring.size {ring_size}", f"ring.first {first}"):
        assert device.command(f"set {line}")["ok"]
    unseen = set(sectors)
    while unseen:
        device.tap("spin")
        device.wait(5000)
        face = device.state()["spin"]
        lit = {led for led, colour in enumerate(device.parts.ring()) if any(colour)}
        assert lit == {(first + led) % ring_size for led in range(*sectors[face])}
        unseen.discard(face)


def test_it_lands_in_two_to_four_seconds_with_clicks_that_slow(device):
    for _ in range(10):
        began_us = device.now_us
        device.tap("spin")
        device.wait(5000)
        assert 2000 <= device.events("spin")[-1]["ms"] - device.events("press")[-1]["ms"] <= 4000
        clicks = tones(device, PEG_HZ, began_us)
        gaps = [later - earlier for earlier, later in itertools.pairwise(clicks)]
        assert min(gaps[-3:]) > gaps[len(gaps) // 2] > max(gaps[:3])


def test_the_light_runs_clockwise_without_a_jump_and_has_a_trail(device):
    device.tap("spin")
    heads, trails = [], []
    while device.state()["spinning"]:
        ring = [max(colour) for colour in device.parts.ring()]
        heads.append(ring.index(max(ring)))
        trails.append(sum(level > 10 for level in ring))
        device.wait(14)
    steps = [(later - earlier) % 24 for earlier, later in itertools.pairwise(heads)]
    assert max(steps) <= 3
    assert sum(steps) > 3 * 24
    assert trails[0] >= 3


def test_the_same_seed_gives_the_same_faces_on_both_interpreters(boot, micropython):
    results = []
    for runtime in ("cpython", "micropython"):
        device = boot(runtime=runtime, seed=7)
        device.command("watch on")
        for _ in range(4):
            device.tap("spin")
            device.wait(4600)
        results.append([event["result"] for event in device.events("spin")])
    assert results[0] == results[1]
    assert len(results[0]) == 4
