"""Match & Scratch's rules, row by row, and the scoring examples of the printed rules."""

import pytest

from tests.firmware.play.players import Players, by_seat

DECK = {"cards": "mine"}


def game(players=4, **more):
    return Players("phrases", *range(1, players + 1), **more)


def points(*numbers):
    return by_seat(range(1, len(numbers) + 1), *numbers)


def scratch(table):
    return table.press("timer").wait(60_000).wait(1000)


def match(table):
    return table.press("spin spin").wait(1000)


@pytest.mark.parametrize(
    ("players", "target"), [(2, 40), (3, 40), (4, 40), (5, 50), (6, 50), (7, 60), (8, 60)]
)
def test_the_target_wins_and_one_less_does_not(players, target):
    lists_end = " ".join(f"no{seat}" for seat in range(1, players + 1))
    for short_by, phase in ((1, "choose"), (0, "over")):
        table = game(players).has(target=target, scores=points(*[0] * players))
        scratch(table.adjust({1: target - 1 - short_by})).slowly("yes1 " + lists_end)
        table.has(phase=phase, winners=[] if short_by else [1])


def test_choose_takes_timer_or_spin():
    game().has(phase="choose", turn=1, reader=None, card=None).accepts_only("timer spin")


def test_timer_chooses_scratch_and_starts_the_sand_afresh():
    table = scratch(game(2)).slowly("no1 no2").press("timer")
    table.has(phase="scratch_write", turn=2, timer={"state": "running", "left_ms": 60_000})
    table.accepts_only("timer")


def test_spin_chooses_match_with_no_timer_and_no_wheel():
    table = game().press("spin").wait(600_000)
    table.has(phase="match_write", spin=None, timer={"state": "idle", "left_ms": 60_000})


# Scratch.


def test_timer_pauses_and_resumes_the_writing():
    table = game().press("timer").wait(20_000).press("timer").wait(600_000)
    table.has(phase="scratch_write", timer={"state": "paused", "left_ms": 40_000})
    table.press("timer").wait(39_999).has(phase="scratch_write")
    table.wait(1).has(phase="scratch_read", reader=1)


def test_timer_held_on_refills_the_sand_paused():
    table = game().press("timer").wait(20_000).press("timer")
    table.hold("timer")
    table.has(phase="scratch_write", timer={"state": "paused", "left_ms": 60_000})


def test_what_works_while_a_list_is_read():
    scratch(game(3)).accepts_only("yes1 no1 no2 no3")


def test_the_readers_yes_is_a_point_and_clears_objections():
    table = scratch(game(3)).press("yes1 no2").has(objectors=[2]).press("yes1")
    table.has(card_points=points(2, 0, 0), scores=points(0, 0, 0), objectors=[])
    assert table.press("no3").has(objectors=[3]).events("scratched") == []


def test_no_again_withdraws_an_objection():
    table = scratch(game()).press("no2 no2").has(objectors=[]).press("no3").has(objectors=[3])
    assert table.events("scratched") == []


@pytest.mark.parametrize("players", range(3, 9))
def test_the_second_objector_scratches_and_no_points_change(players):
    table = scratch(game(players)).press("yes1")
    before = table.state
    assert table.press("no3 no2").events("scratched") == [{"reader": 1, "objectors": [2, 3]}]
    assert table.state | {"prompt": None} == before | {"prompt": None, "scratches": 1}


def test_with_two_players_one_objector_scratches():
    table = scratch(game(2)).press("no2").has(objectors=[], reader=1)
    assert table.events("scratched") == [{"reader": 1, "objectors": [2]}]


def test_readers_go_clockwise_from_the_chooser_and_the_last_settles_the_card():
    table = scratch(Players("phrases", 5, 2, 7)).has(reader=5)
    table.slowly("yes5 no2 no5").has(reader=7, objectors=[], turn=5)
    table.slowly("no7").has(reader=2).slowly("yes2 yes2 no2")
    table.has(phase="choose", turn=7, reader=None, scores={"2": 2, "5": 1, "7": 0})
    table.has(card_points={"2": 0, "5": 0, "7": 0})


def test_the_printed_scratch_example():
    """Twelve answers: three are shared, and one meets two objections. The rest score 1 each."""
    table = scratch(game(3)).slowly("yes1 " * 5 + "no2 no3 " + "yes1 " * 3 + "no1 no2 no3")
    table.has(scores=points(8, 0, 0))


def test_an_answer_with_one_objector_still_scores():
    scratch(game(3)).slowly("no2 yes1 no1 no2 no3").has(scores=points(1, 0, 0))


# Match.


def test_the_reading_begins_when_all_are_ready():
    table = game(3).press("spin yes3 yes1").has(phase="match_write", ready=[1, 3])
    table.accepts_only("yes2 spin")
    table.press("yes2").has(phase="match_read", reader=1, blank=1, group=[1], ready=[])


def test_spin_begins_the_reading_without_waiting():
    game().press("spin yes2 spin").has(phase="match_read", reader=1, blank=1, group=[1])


def test_later_readers_join_the_group_and_leave_it():
    table = match(game()).press("yes4 yes2").has(group=[1, 2, 4])
    assert table.state["prompt"]["marked"] == [2, 4]
    table.accepts_only("yes1 no2 yes3 no4")
    table.press("no4").has(group=[1, 2], card_points=points(0, 0, 0, 0))


@pytest.mark.parametrize("size", range(2, 9))
def test_each_of_a_group_gets_as_many_points_as_it_has_members(size):
    """The printed rules' examples are 2 points each for two, and 3 each for three."""
    table = match(game(8)).press(" ".join(f"yes{seat}" for seat in range(size, 0, -1)))
    table.has(card_points=points(*[size] * size, *[0] * (8 - size)), blank=2, group=[1])


def test_a_reader_alone_gets_nothing():
    match(game(3)).press("yes1").has(card_points=points(0, 0, 0), reader=1, blank=2)


def test_with_no_matches_all_but_the_last_reader_are_prompted_for_each_blank():
    table = match(Players("phrases", 6, 1, 3, 8))
    for reader in (6, 8, 1):
        for blank in (1, 2, 3):
            table.has(reader=reader, blank=blank).slowly(f"yes{reader}")
    table.has(phase="choose", turn=8)


def test_prompts_are_skipped_for_a_matched_reader_or_with_no_one_left_to_match():
    table = match(game()).slowly("yes2 yes1  yes3 yes4 yes1  yes1")
    table.has(reader=2, blank=3).slowly("yes4 yes2")
    table.has(reader=3, blank=1).slowly("yes4 yes3")
    table.has(phase="choose", scores=points(2 + 3, 2 + 2, 3 + 2, 3 + 2 + 2))


def test_earlier_readers_and_matched_players_cannot_join():
    table = match(game()).slowly("yes3 yes1 yes1 yes1").wait(1000).has(reader=2, blank=1)
    table.accepts_only("yes2 yes4")


@pytest.mark.parametrize(
    ("presses", "scores"),
    [
        ("yes1 yes2", (5, 5)),
        ("no1 yes2", (0, 5)),
        ("yes1 no2 yes2", (5, 5)),
        ("yes1 no2 no2", (5, 0)),
        ("no1 no2 yes2", (0, 5)),
        ("no1 no2 no2", (0, 0)),
    ],
)
def test_match_for_two(presses, scores):
    table = match(game(2))
    for button in presses.split():
        reader = int(button[-1])
        table.wait(1000).has(phase="match_read", reader=reader, blank=None, group=[])
        table.accepts_only(f"yes{reader} no{reader}")
        table.press(button)
    table.has(phase="choose", turn=2, scores=points(*scores))


def test_match_for_two_starts_with_whoever_chose_the_card():
    match(Players("phrases", 7, 4)).has(reader=7).press("no7").has(reader=4)


# The guard against late presses.


def test_seats_are_ignored_for_a_second_after_the_buzzer():
    table = game().press("timer").wait(60_000).wait(999)
    table.accepts_only("")
    table.wait(1).press("yes1")


def test_seats_are_ignored_for_a_second_after_a_new_reader_except_the_one_that_pressed():
    table = scratch(game()).press("no1").wait(999)
    table.accepts_only("no1")
    table.wait(1).accepts_only("no1 yes2 no2 no3 no4")


def test_seats_are_ignored_for_a_second_after_a_new_blank_except_the_readers():
    table = match(game(3)).press("yes1").wait(999)
    table.accepts_only("yes1")
    table.wait(1).accepts_only("yes1 yes2 yes3")


def test_the_start_of_the_reading_is_a_change_of_reader():
    game(3).press("spin spin").wait(999).accepts_only("")
    game(3).press("spin yes1 yes3 yes2").wait(999).accepts_only("yes2")


# Settling.


def test_points_count_only_when_the_card_is_settled():
    table = scratch(game(2).adjust({1: 39, 2: 39})).slowly("yes1").has(winners=[])
    table.slowly("no1 yes2 yes2 no2").has(phase="over", winners=[2], scores=points(40, 41))


def test_level_leaders_play_on_and_anyone_may_pass_them():
    table = scratch(game(3).adjust({1: 41, 2: 41, 3: 39})).slowly("no1 no2 no3")
    table.has(phase="choose", turn=2, winners=[])
    scratch(table).slowly("no2 yes3 yes3 yes3 no3 no1").has(phase="over", winners=[3])


# With a deck.


def test_timer_first_shows_the_word_and_then_starts_the_sand():
    table = game(options=DECK).press("timer").wait(600_000)
    card = {"kind": "scratch", "word": "word1", "blanks": []}
    table.has(phase="card", card=card, timer={"state": "idle", "left_ms": 60_000})
    table.accepts_only("timer no1")
    table.press("timer").has(phase="scratch_write", card=card)
    assert "word1" in table.says()
    table.wait(60_000).slowly("no1 no2 no3 no4").has(phase="choose", card=None)


def test_the_choosers_no_deals_another_word_and_undo_brings_back_the_first():
    table = game(options=DECK).press("timer no1").has(phase="card")
    assert table.state["card"]["word"] == "word2"
    assert table.press("undo").state["card"]["word"] == "word1"


def test_a_match_card_stays_through_the_writing_and_the_reading():
    card = {"kind": "match", "word": "word1", "blanks": ["_ word1", "word1 _", "word1_"]}
    table = game(2, options=DECK).press("spin").has(phase="match_write", card=card)
    table.press("spin").has(phase="match_read", card=card).slowly("yes1 yes2").has(card=None)


@pytest.mark.parametrize(("button", "phase"), [("timer", "scratch_write"), ("spin", "match_write")])
def test_a_deck_without_that_kind_leaves_it_to_the_printed_cards(button, phase):
    table = game(options=DECK, deal=lambda kind: []).press(button).has(phase=phase, card=None)
    table.press("undo").has(phase="choose", timer={"state": "idle", "left_ms": 60_000})


@pytest.mark.parametrize("pick", ["spin", "timer"])
def test_a_card_picked_after_an_undone_one_can_be_told_from_it(pick):
    table = game().press(pick).has(redeals=0)
    table.slowly(f"undo {pick}").has(redeals=1)
    table.slowly(f"undo {pick}").has(redeals=2)


def test_undo_gives_a_settled_card_its_own_redeals_back():
    table = match(game(2)).slowly("yes1 yes2 spin undo spin").has(cards_played=1, redeals=1)
    table.slowly("undo undo").has(phase="match_read", cards_played=0, redeals=0)
    table.slowly("yes2 spin undo spin").has(cards_played=1, redeals=1)
    table.slowly("yes1 undo spin undo").has(phase="match_write", redeals=1)


def test_an_objection_that_undo_brings_back_still_lapses():
    table = scratch(game()).slowly("no2 no2").press("undo").wait(19_000).has(objectors=[2])
    table.wait(1500).has(objectors=[])
