"""A YES that comes just after the reader has closed a blank."""

import pytest

from tests.firmware.play.players import Players, by_seat

SEATS = (1, 2, 3, 4)


def reading(seats=SEATS):
    return Players("phrases", *seats).press("spin spin").wait(1000)


def at_the_last_blank(**scores):
    """Seat 2 is reading blank 3, which seat 3 alone could join."""
    table = reading((1, 2, 3)).adjust({int(seat[-1]): n for seat, n in scores.items()})
    return table.slowly("yes1 yes1 yes1 yes2 yes2").wait(1000).has(reader=2, blank=3)


@pytest.mark.parametrize(
    ("late", "in_time"),
    [
        ("yes1 300 yes3", "yes3 yes1"),
        ("yes1 999 yes3", "yes3 yes1"),
        ("yes2 yes1 200 yes4 200 yes3", "yes2 yes4 yes3 yes1"),
        ("yes1 300 yes3 300 yes3", "yes3 yes1"),
        ("yes1 600 yes1 200 yes3", "yes3 yes1 yes1"),
        ("yes1 600 yes1 500 yes3", "yes1 1000 yes3 yes1"),
        ("yes1 1000 yes1 1000 yes1 300 yes2", "yes1 yes1 1000 yes2 yes1"),
    ],
)
def test_it_counts_as_if_it_had_come_just_before(late, in_time):
    expected = reading()
    for move in in_time.split():
        expected.wait(int(move)) if move.isdigit() else expected.press(move)
    table = reading().fingers(late)
    assert table.state == expected.state
    assert table.press("undo").state == expected.press("undo").state


def test_after_a_second_it_is_for_the_next_blank():
    reading().fingers("yes1 1000 yes3").has(
        blank=2, group=[1, 3], card_points=by_seat(SEATS, *[0] * 4)
    )


def test_one_late_press_gives_the_others_no_more_time():
    table = reading().fingers("yes1 900 yes3 100 yes4")
    table.has(blank=2, group=[1, 4], card_points=by_seat(SEATS, 2, 0, 2, 0))


def test_a_seat_that_could_not_have_joined_is_turned_away():
    table = reading().slowly("yes1 yes1 yes1").wait(1000).fingers("yes3 yes2 300 yes1 yes3")
    table.has(reader=2, blank=2, group=[2], card_points=by_seat(SEATS, 0, 2, 2, 0))


def test_an_exact_tap_is_never_late():
    reading().press("yes1").wait(300).refuses("yes3")


def test_it_counts_though_the_card_is_settled_and_the_next_one_chosen():
    table = at_the_last_blank().fingers("yes2 300 spin 300 yes3")
    table.has(phase="match_write", turn=2, ready=[], scores={"1": 0, "2": 2, "3": 2})


def test_it_can_win_the_game():
    table = at_the_last_blank(seat3=38).fingers("yes2 200 spin 200 yes3")
    table.has(phase="over", winners=[3], scores={"1": 0, "2": 2, "3": 40})


def test_it_can_take_a_win_away():
    table = at_the_last_blank(seat1=40, seat3=38).fingers("yes2").has(winners=[1])
    game_id = table.engine.game.id
    table.fingers("200 spin 200 yes3").has(phase="choose", winners=[])
    assert table.engine.game.id == game_id


def test_a_close_that_was_taken_back_has_no_latecomers():
    reading().fingers("yes1 100 undo 100 yes3").has(blank=1, group=[1, 3])
