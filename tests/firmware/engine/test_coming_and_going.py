"""Players who join or leave between turns."""

import pytest

from firmware.errors import Refused
from tests.firmware.engine.test_properties import reloaded
from tests.firmware.play.players import Players


def reseat(table, *changes):
    """5 joins; -5 leaves."""
    for seat in changes:
        table.engine.correct("joined" if seat > 0 else "left", abs(seat))
    return table


def test_in_contact_a_newcomer_takes_ten_from_the_pile_and_a_leaver_puts_theirs_back():
    table = Players("contact", 1, 3).spin(2).press("no1").has(pile=139)
    table.hold("yes2").has(seats=[1, 2, 3], turn=3, pile=129, hands={"1": 12, "2": 10, "3": 10})
    assert str(table.table.take_news().notice) == "Seat 2 joins: take 10 tiles from the pile"
    reseat(table, -1).has(seats=[2, 3], pile=141, hands={"2": 10, "3": 10})


@pytest.mark.parametrize(("pile", "joins"), [(11, True), (10, False)])
def test_a_newcomer_needs_a_pile_of_more_than_ten(pile, joins):
    table = Players("contact", 1, 2)
    while left := table.state["pile"] - pile:
        table.spin(min(3, left)).press(f"no{table.state['turn']}")
    if joins:
        reseat(table, 3).has(pile=1)
    else:
        with pytest.raises(Refused, match="pile"):
            reseat(table, 3)


def test_in_match_and_scratch_a_newcomer_is_level_with_the_lowest_and_the_target_follows():
    table = Players("phrases", 1, 2, 3, 4).adjust({1: 30, 2: 12, 3: 17, 4: 45}).has(target=40)
    assert table.hold("yes8").has(target=50).state["scores"]["8"] == 12
    reseat(table, -4).has(target=40, phase="choose")
    assert reseat(table, 4).state["scores"]["4"] == 12


def test_a_leavers_score_keeps_nobody_from_winning():
    table = reseat(Players("phrases", 1, 2, 3).adjust({1: 40, 3: 55}), -3)
    table.press("timer").wait(60_000).slowly("no1 no2").has(winners=[1])


@pytest.mark.parametrize("mode", ["contact", "phrases"])
def test_a_leavers_turn_passes_on_and_it_can_be_undone_and_saved(mode):
    table = Players(mode, 7, 2, 5)
    before = table.state
    reseat(table, -7).has(turn=2, seats=[2, 5])
    assert reloaded(table).state == table.state
    assert table.press("undo").state == before


def test_the_seat_after_a_starter_who_left_starts_the_rematch():
    table = reseat(Players("contact", 3, 1, 5), -3).adjust({1: -10}).spin(1)
    table.press("no5").has(winners=[1]).press("spin").has(turn=5)


def test_while_joining_it_is_as_yes_and_no():
    reseat(Players("contact"), 4, 2, 6, -4).has(phase="join", seats=[2, 6], turn=2)


@pytest.mark.parametrize(
    ("table", "seat", "code"),
    [
        (lambda: Players("contact", 1, 2), -1, "not_now"),
        (lambda: Players("contact", 1, 2), 1, "bad_argument"),
        (lambda: Players("contact", 1, 2, 3), -4, "bad_argument"),
        (lambda: Players("contact", 1, 2, 3, 4, 5, 6), 7, "not_now"),
        (lambda: Players("contact", 1, 2).press("spin"), 3, "not_now"),
        (lambda: Players("contact", 1, 2).spin(1), 3, "not_now"),
        (lambda: Players("phrases", 1, 2, 3).press("spin"), -3, "not_now"),
        (Players, 1, "not_now"),
    ],
    ids=["too few", "in", "out", "full", "spinning", "mid-turn", "mid-card", "free play"],
)
def test_a_refusal_changes_nothing(table, seat, code):
    table = table()
    before = table.state
    with pytest.raises(Refused) as refusal:
        reseat(table, seat)
    assert (refusal.value.code, table.state) == (code, before)


def test_a_game_that_does_not_provide_for_it_keeps_its_players(trial):
    table = trial("", 1, 2).hold("yes3").has(seats=[1, 2], heard=[])
    assert table.refuses("yes3") == "Seat 3 is not in this game"
    with pytest.raises(Refused, match="cannot come or go"):
        reseat(table, 3)
