"""Free play. The spinner's fairness and the timer's accuracy have tests of their own."""

import pytest

from tests.firmware.play.players import Players
from tests.firmware.views.reading import shows


@pytest.fixture
def table():
    return Players(options={"vote.seconds": 5})


def test_it_is_the_first_mode(device):
    state = device.state()
    assert (state["mode"], state["spin"], state["voted"]) == ("free", None, [])
    assert state["timer"] == {"state": "idle", "left_ms": 60_000}


@pytest.mark.parametrize("seed", range(20))
def test_a_spin_lands_after_two_to_four_seconds_and_its_result_stays(seed):
    table = Players(seed=seed).press("spin").wait(1999).has(spin=None)
    [landing] = table.wait(2001).events("spin")
    assert landing["result"] in ("1", "2", "3", "smile")
    table.wait(3_600_000).has(spin=landing["result"])


@pytest.mark.parametrize(
    ("setting", "faces"),
    [
        ("die", "1 2 3 4 5 6"),
        ("coin", "heads tails"),
        ("seat", "1 2 3 4 5 6 7 8"),
        ("a,b*2", "a b"),
    ],
)
def test_the_owner_chooses_the_faces(setting, faces):
    table = Players(options={"spinner.faces": setting})
    for _ in range(100):
        table.press("spin").wait(4000).wait(1000)
    assert {landing["result"] for landing in table.events("spin")} == set(faces.split())


def test_only_timer_works_while_the_wheel_turns(table):
    table.press("spin").wait(1000).refuses("undo")
    table.accepts_only("timer")


def test_spin_is_ignored_for_a_second_after_the_landing_but_seats_are_not(table):
    table.press("spin").wait(4000).wait(999).refuses("spin")
    table.press("yes1").wait(1).press("spin").has(spinning=True)


def test_timer_starts_pauses_resumes_and_starts_afresh_when_done(table):
    table.press("timer").wait(1000).press("timer").wait(5000).press("timer").wait(59_000)
    table.press("timer")
    assert [(event["state"], event["left_ms"]) for event in table.events("timer")] == [
        ("running", 60_000),
        ("paused", 59_000),
        ("running", 59_000),
        ("done", 0),
        ("running", 60_000),
    ]


def test_timer_held_on_resets_the_sand(table):
    table.press("timer").wait(7000).press("timer").hold("timer")
    table.has(timer={"state": "idle", "left_ms": 60_000})


@pytest.mark.parametrize("button", ["yes1", "no1", "yes8", "no5"])
def test_any_seat_button_opens_a_vote_and_casts_that_vote(table, button):
    seat = int(button[-1])
    [vote] = table.press(button).has(voted=[seat]).wait(5000).events("vote")
    assert (vote[button[:-1]], vote["result"]) == ([seat], button[:-1])


def test_a_seat_has_one_vote_and_may_change_it(table):
    table.press("yes2 yes2 no5 no2 yes7 yes5").has(voted=[2, 5, 7]).wait(5000)
    assert table.tallies() == [{"yes": [5, 7], "no": [2], "result": "yes"}]


def test_the_state_does_not_tell_how_a_seat_has_voted():
    assert Players().press("yes3 no4").state == Players().press("no3 yes4").state


@pytest.mark.parametrize("last_press", ["no2", "no1", "yes1"])
def test_a_vote_closes_five_seconds_after_its_last_press(table, last_press):
    assert table.press("yes1").wait(4999).press(last_press).wait(4999).events("vote") == []
    assert len(table.wait(1).has(voted=[]).events("vote")) == 1


def test_a_vote_closes_once_when_all_eight_have_voted(table):
    table.press("yes1 yes2 yes3 yes4 no5 no6 no7 no8").has(voted=[]).wait(10_000)
    assert table.tallies() == [{"yes": [1, 2, 3, 4], "no": [5, 6, 7, 8], "result": "tie"}]


def test_spin_closes_a_vote_and_does_not_spin(table):
    table.press("no1 no2 spin").has(spinning=False, voted=[]).wait(10_000)
    assert table.tallies() == [{"yes": [], "no": [1, 2], "result": "no"}]


def test_spin_drops_a_lone_vote_and_spins(table):
    assert table.press("yes1 no1 spin").has(spinning=True, voted=[]).wait(9000).events("vote") == []


def test_seat_buttons_are_ignored_for_two_seconds_after_a_close(table):
    table.press("yes1 yes2 spin").wait(1999).accepts_only("spin timer")
    table.wait(1).press("yes1").has(voted=[1])


def test_the_timer_runs_on_through_spins_and_votes(table):
    table.press("timer spin").wait(4000).press("yes1 no2").wait(5000)
    table.has(timer={"state": "running", "left_ms": 51_000})


def test_there_is_nothing_to_undo(table):
    table.press("timer spin").wait(4000).press("yes1").refuses("undo")


# Who is here, and for how long they may think.


@pytest.mark.parametrize("seconds", [2, 600])
def test_a_vote_closes_the_set_time_after_its_last_press(seconds):
    table = Players(options={"vote.seconds": seconds}).press("yes1").wait(1000).press("no2")
    table.wait(1000 * seconds - 1).has(voted=[1, 2]).wait(1).has(voted=[])


def test_with_no_time_set_it_stays_open():
    table = Players().press("yes1 no2").wait(3_600_000)
    assert "No time limit" in table.has(voted=[1, 2]).says()
    table.press("spin").has(voted=[])


def test_it_closes_when_those_who_are_here_have_voted_and_any_other_seat_may_vote():
    table = Players(options={"table.seats": "1,3,6"}).press("yes1 no8 yes6").has(voted=[1, 6, 8])
    assert table.press("no3").tallies() == [{"yes": [1, 6], "no": [3, 8], "result": "tie"}]


def test_pick_a_seat_picks_those_who_are_here_and_each_as_often():
    table = Players(options={"table.seats": "2,3,7", "spinner.faces": "seat"})
    picked = [table.press("spin").wait(4000).wait(1000).state["spin"] for _ in range(900)]
    assert set(picked) == {"2", "3", "7"}
    assert all(250 < picked.count(seat) < 350 for seat in "237")  # 3.5 standard deviations


def test_a_stray_vote_does_not_hide_the_sand(boot):
    plain, strayed = boot(), boot()
    strayed.tap("yes3")
    for device in (plain, strayed):
        device.tap("timer")
        device.wait(10_000)
    assert (shows(strayed, "TIMER: pause"), strayed.state()["voted"]) == (True, [3])
    plain.wait(150)
    assert list(map(any, strayed.parts.ring())) == list(map(any, plain.parts.ring()))
