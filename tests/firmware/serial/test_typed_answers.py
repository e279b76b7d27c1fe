"""The command `answers`. The expected points are worked out from the printed rules."""

import itertools
import random

import pytest

from tests.firmware.play.players import Players, by_seat


def state(device):
    return device.command("state")["state"]


def tell(device, facts):
    return device.command(f"answers {state(device)['step']} {facts}")


def tap(device, buttons):
    for button in buttons.split():
        device.wait(1100)
        device.command(f"tap {button}")


def reading(device, kind, seats="1 2 3"):
    device.command("set timer.seconds 5")
    device.command(f"new phrases {seats}")
    tap(device, "timer" if kind == "scratch" else "spin spin")
    device.wait(5000)
    return device


def test_scratch_counts_join_the_scores_in_one_step_beside_those_on_paper(either_device):
    device = reading(either_device, "scratch")
    tell(device, "1 12 3 9")
    tell(device, "1 11")
    tell(device, "1 11")
    tap(device, "no1 yes2 yes2 no2 no3")
    assert (state(device)["scores"], state(device)["cards_played"]) == (
        {"1": 11, "2": 2, "3": 9},
        1,
    )
    tap(device, "undo")
    assert (state(device)["scores"], state(device)["cards_played"]) == ({"1": 0, "2": 0, "3": 0}, 0)
    tell(device, "3 8")
    tap(device, "no3")
    assert state(device)["scores"] == {"1": 11, "2": 2, "3": 8}


def test_with_every_word_typed_one_yes_settles_a_match_card(either_device):
    device = reading(either_device, "match")
    tell(device, "1 111 2 121 3 321")
    assert state(device)["group"] == [1, 2]
    tap(device, "yes1")
    assert state(device)["scores"] == {"1": 2 + 3, "2": 2 + 2 + 3, "3": 2 + 3}
    tap(device, "undo")
    assert (state(device)["phase"], state(device)["scores"]["2"]) == ("match_read", 0)


def test_the_facts_outlast_a_power_cut(device):
    tell(reading(device, "match"), "1 111 2 111 3 333")
    device.wait(3000)
    device.power_cycle()
    tap(device, "yes1")
    assert state(device)["scores"] == {"1": 6, "2": 6, "3": 0}


def test_a_late_yes_from_paper_still_joins_a_typed_group(device):
    tell(reading(device, "match"), "1 111 2 122")
    device.command("press yes1")
    device.wait(300)
    device.command("press yes3")
    assert state(device)["card_points"] == {"1": 3, "2": 3, "3": 3}


def test_scratches_are_counted_and_undone(device):
    tap(reading(device, "scratch"), "no2 no3")
    assert state(device)["scratches"] == 1
    tell(device, "1 4")
    tap(device, "undo")
    assert (state(device)["scratches"], state(device)["objectors"]) == (0, [2])


def test_two_players_tries_are_numbered(device):
    reading(device, "match", "1 2")
    attempts = []
    for button in ("no1", "no2", "no2"):
        attempts.append(state(device)["attempt"])
        tap(device, button)
    assert [*attempts, state(device)["attempt"]] == [1, 2, 3, None]


@pytest.mark.parametrize(
    ("kind", "bad"),
    [
        ("scratch", ["1 100", "1 -1", "1 2 4 2", "9 1", "1 2 3", "1 x", "1 \u0663", "1"]),
        ("match", ["1 11", "1 1111", "1 1a1", "1 111 5 111"]),
    ],
)
def test_bad_facts_change_nothing(either_device, kind, bad):
    before = state(reading(either_device, kind))
    for facts in bad:
        assert either_device.command(f"answers {before['step']} {facts}")["error"] == "bad_argument"
    assert either_device.command(f"answers {before['step'] - 1} 1 1")["error"] == "not_now"
    assert state(either_device) == before


@pytest.mark.parametrize("game", ["free", "contact 1 2", "phrases", "phrases 1 2"])
def test_answers_are_refused_unless_some_are_being_read(device, game):
    device.command(f"new {game}")
    assert device.command("answers 0 1 1")["error"] == "not_now"


@pytest.mark.parametrize("players", [3, 5, 8])
def test_any_mix_of_phones_and_paper_scores_as_the_rules_say(players):
    chance, seats = random.Random(players), range(1, players + 1)
    for _ in range(25):
        words = {seat: "".join(chance.choices("123", k=3)) for seat in seats}
        typed = [seat for seat in seats if chance.random() < 0.7]
        table = Players("phrases", *chance.sample(seats, players)).press("spin spin")
        table.engine.act(("answers", [(seat, words[seat]) for seat in typed]))
        while table.state["phase"] == "match_read":
            reader, at = table.state["reader"], table.state["blank"] - 1
            for seat in seats:
                alike = words[seat][at] == words[reader][at]
                if alike and seat not in table.state["group"]:
                    assert not {seat, reader} <= set(typed)
                    table.slowly(f"yes{seat}")
            table.slowly(f"yes{reader}")
        expected = [0] * players
        for seat, at in itertools.product(seats, range(3)):
            size = sum(words[other][at] == words[seat][at] for other in seats)
            expected[seat - 1] += size if size > 1 else 0
        table.has(scores=by_seat(seats, *expected))
