"""What the games share: joining, the end, undo and corrections."""

import pytest

from firmware.errors import Refused
from tests.firmware.play.players import Players

GAMES = pytest.mark.parametrize("mode", ["contact", "phrases"])
POINTS = {"contact": "hands", "phrases": "scores"}


def won(mode):
    """Seats 2, 5 and 7, of which 7 has started and has just won."""
    table = Players(mode, 7, 2, 5)
    if mode == "contact":
        return table.spin("smile").press("yes7 " * 10 + "no7")
    return table.adjust({7: 40, 5: 3}).press("timer").wait(60_000).slowly("no7 no2 no5")


@GAMES
def test_yes_takes_a_seat_and_no_leaves_it(mode):
    table = Players(mode).has(phase="join", seats=[], turn=None, winners=[])
    table.press("yes6 yes2 yes4 no2").has(seats=[4, 6]).refuses("yes4 no2")


@GAMES
def test_the_earliest_still_seated_starts(mode):
    table = Players(mode).press("yes6 yes4 yes2").has(turn=6).press("no6 yes6").has(turn=4)
    assert table.press("spin").has(turn=4, seats=[2, 4, 6]).state == Players(mode, 4, 2, 6).state


@pytest.mark.parametrize(("mode", "who"), [("contact", "oldest"), ("phrases", "youngest")])
def test_the_screen_says_who_should_join_first(mode, who):
    assert who in Players(mode).says()


@GAMES
def test_spin_begins_once_there_are_two(mode):
    table = Players(mode)
    table.refuses("spin")
    table.press("yes1").refuses("spin")
    assert table.press("yes8 spin").has(spinning=False).state["phase"] != "join"


def test_contact_has_room_for_six_and_match_and_scratch_for_eight():
    table = Players("contact").press("yes1 yes2 yes3 yes4 yes5 yes8")
    table.refuses("yes6 yes7")
    table.press("no2 yes7").has(seats=[1, 3, 4, 5, 7, 8])
    everyone = list(range(1, 9))
    Players("phrases").press(" ".join(f"yes{seat}" for seat in everyone)).has(seats=everyone)


@GAMES
def test_the_end_shows_the_winner_and_the_standings_best_first(mode):
    table = won(mode).has(phase="over", winners=[7])
    assert "Seat 7 wins" in table.says()
    standings = {"contact": [(7, 0), (2, 10), (5, 10)], "phrases": [(7, 40), (5, 3), (2, 0)]}
    assert table.table.prompt["points"] == standings[mode]
    table.accepts_only("spin timer" if mode == "contact" else "spin")


@GAMES
def test_a_rematch_keeps_the_seats_and_passes_the_start_on(mode):
    table = won(mode).press("spin").has(phase="join", seats=[2, 5, 7], turn=2, winners=[])
    table.press("spin").has(turn=2, **{POINTS[mode]: Players(mode, 2, 5, 7).state[POINTS[mode]]})


def test_the_start_passes_on_from_the_starter_and_not_from_the_winner():
    table = Players("contact", 1, 2, 3).spin(1).press("no1").spin("smile").press("yes2 " * 10)
    table.press("no2").has(winners=[2]).press("spin").has(turn=2).press("no2").has(turn=3)


# Undo.


@GAMES
def test_a_winning_press_can_be_taken_back(mode):
    table = won(mode).press("undo").has(winners=[])
    table.press("no7" if mode == "contact" else "no5").has(winners=[7])


def test_thirty_presses_running_can_be_taken_back_and_each_is_named():
    table = Players("phrases", 1, 2).press("timer").wait(60_000).wait(1000).press("yes1 " * 100)
    for _ in range(30):
        assert str(table.press("undo").table.take_news().notice) == "Took back seat 1's point"
    table.has(card_points={"1": 70, "2": 0})


def test_a_refused_press_is_no_step():
    table = Players("contact", 1, 2).spin("smile").press("yes1")
    table.refuses("yes2")
    table.press("undo").has(hands={"1": 10, "2": 10})


def test_joining_can_be_taken_back():
    table = Players("contact").press("yes3 yes1 spin undo").has(phase="join", seats=[1, 3])
    table.press("undo undo").has(seats=[], turn=None).refuses("undo")


@pytest.mark.parametrize("seed", range(10))
def test_spins_taken_back_land_on_the_same_faces(seed):
    table = Players("contact", 1, 2, seed=seed)

    def three_turns():
        for seat in (1, 2, 1):
            table.press("spin").wait(4000).slowly(f"no{seat}")
        return [landing["result"] for landing in table.events("spin")[-3:]]

    faces = three_turns()
    table.press("undo " * 6).has(pile=141, spin=None, phase="spin", turn=1)
    assert three_turns() == faces


def test_undo_is_ignored_while_the_wheel_turns():
    Players("contact", 1, 2).press("spin").wait(1999).refuses("undo")


def test_a_spin_that_also_ended_a_turn_is_one_step():
    table = Players("contact", 1, 2).spin(1).press("yes1")
    before = table.state
    assert table.spin(3).press("undo").state == before


def test_pausing_the_sand_is_no_step_and_taking_back_a_scratch_card_stops_it():
    table = Players("phrases", 1, 2).press("timer").wait(5000).press("timer timer undo")
    table.wait(600_000).has(phase="choose", timer={"state": "idle", "left_ms": 60_000})


def test_the_scratch_buzzer_ends_the_history():
    table = Players("phrases", 1, 2).adjust({1: 1}).press("timer").wait(60_000)
    table.slowly("yes1 undo").has(phase="scratch_read").refuses("undo")


def test_the_buzzer_in_contact_does_not():
    Players("contact", 1, 2).spin(2).press("timer").wait(60_000).press("undo").has(pile=141)


# Corrections.


@pytest.mark.parametrize(("mode", "start"), [("contact", 10), ("phrases", 0)])
def test_adjust_corrects_one_number_and_can_be_undone(mode, start):
    table = Players(mode, 1, 2)
    before = table.state
    assert table.adjust({2: 50}).state == before | {POINTS[mode]: {"1": start, "2": start + 50}}
    assert table.press("undo").state == before


def test_a_hand_corrected_to_nothing_wins_only_when_a_turn_ends():
    table = Players("contact", 1, 2).adjust({1: -10}).has(phase="spin", winners=[])
    table.spin("smile").refuses("yes1")
    table.press("no1").has(winners=[1])


@pytest.mark.parametrize(
    ("table", "deltas", "code"),
    [
        (lambda: Players("contact", 1, 2), {1: -11}, "bad_argument"),
        (lambda: Players("phrases", 1, 2), {1: -1}, "bad_argument"),
        (lambda: Players("phrases", 1, 2), {3: 1}, "bad_argument"),
        (lambda: Players("contact", 1, 2).press("spin"), {1: 1}, "not_now"),
        (lambda: Players("contact").press("yes1"), {1: 1}, "not_now"),
        (lambda: won("contact"), {7: 1}, "not_now"),
        (Players, {1: 1}, "not_now"),
    ],
    ids=["hand below 0", "score below 0", "empty seat", "spinning", "join", "over", "free play"],
)
def test_a_correction_that_is_refused_changes_nothing(table, deltas, code):
    table = table()
    before = table.state
    with pytest.raises(Refused) as refusal:
        table.adjust(deltas)
    assert (refusal.value.code, table.state) == (code, before)


@pytest.mark.parametrize("presses", ["timer spin", "timer yes1 no2"])
@pytest.mark.parametrize("mode", ["free", "contact", "phrases"])
def test_a_new_game_clears_sand_wheel_and_vote(mode, presses):
    table = Players().press(presses)
    table.new(mode)
    assert table.wait(600_000).state == Players(mode).state


def test_a_new_game_clears_undo():
    table = Players("contact", 1, 2).spin(1)
    table.new("contact", 1, 2)
    table.refuses("undo")
