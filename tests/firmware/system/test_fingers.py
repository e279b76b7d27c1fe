"""Human presses at a whole device, through its pins and through the protocol's `press`."""

import pytest

from tests.firmware.views.reading import glass, shows
from tests.helpers import BUZZER_HZ, tones

SCRATCH = "set timer.seconds 5; new phrases 1 2 3 4; tap timer"
MATCH = "new phrases 1 2 3 4; tap spin"
NO_POINTS = dict.fromkeys("1234", 0)


@pytest.fixture(params=["pins", "press"])
def play(request, either_device):
    """Takes commands, then moves: a number is a wait, and `a+b` is two buttons together."""
    device = either_device

    def play(commands, moves):
        for line in filter(None, commands.split("; ")):
            assert device.command(line)["ok"]
        for move in moves.split():
            if move.isdigit():
                device.wait(int(move))
            elif request.param == "pins":
                device.tap(*move.split("+"))
            else:
                for button in move.split("+"):
                    device.command(f"press {button}")
                device.wait(200)
        return device.state()

    return play


def test_the_reader_does_not_score_an_answer_as_it_is_scratched(play):
    assert play(SCRATCH, "6500 no2+no3+yes1")["card_points"] == NO_POINTS
    assert play("", "1000 yes1")["card_points"] == NO_POINTS
    assert play("", "200 yes1")["card_points"]["1"] == 1


def test_after_a_scratch_spin_is_offered_and_takes_the_point_off(play, either_device):
    assert play(SCRATCH, "6500 yes1 no2 no3 1500")["card_points"]["1"] == 1
    assert shows(either_device, "SPIN: take the point off")
    assert play("", "spin")["card_points"] == NO_POINTS
    assert not shows(either_device, "SPIN:")
    assert play("", "spin")["card_points"] == NO_POINTS


def test_a_third_objector_opens_no_case(play, either_device):
    assert play(SCRATCH, "6500 no2 no3 no4")["objectors"] == []
    assert shows(either_device, "SCRATCHED!")
    assert either_device.events("notice") == []


def test_a_lone_objection_lapses_after_twenty_seconds(play, either_device):
    assert play(SCRATCH, "6500 no2 19700")["objectors"] == [2]
    assert play("", "200")["objectors"] == []
    assert shows(either_device, "Seat 2's objection lapsed")


def test_a_readers_double_no_is_no_objection(play):
    state = play(SCRATCH, "6500 no1 no1")
    assert (state["reader"], state["objectors"]) == (2, [])


def test_a_late_match_joins_its_blank(play):
    state = play(MATCH, "spin 1000 yes1 100 yes3")
    assert (state["card_points"], state["group"]) == (NO_POINTS | {"1": 2, "3": 2}, [1])


def test_a_reader_who_is_ready_last_and_stutters_still_reads_blank_one(play):
    assert play(MATCH, "yes2 yes3 yes4 yes1 yes1")["blank"] == 1


def test_a_double_spin_leaves_a_tally_up(play):
    state = play("", "yes1 no2 yes3 spin spin")
    assert (state["spinning"], state["tally"]["yes"]) == (False, [1, 3])


def test_tap_is_exact(device):
    for line in [
        *SCRATCH.split("; "),
        6500,
        "tap no2",
        "tap no3",
        "tap yes1",
        "tap no1",
        "tap no1",
    ]:
        device.wait(line) if isinstance(line, int) else device.command(line)
    state = device.state()
    assert (state["card_points"]["1"], state["objectors"]) == (1, [1])


def test_an_objection_lapses_after_a_power_cut_too(device):
    for line in SCRATCH.split("; "):
        device.command(line)
    device.wait(6500)
    device.tap("no2")
    device.wait(2000)
    device.power_cycle()
    assert device.state()["objectors"] == [2]
    device.wait(20_000)
    assert device.state()["objectors"] == []


def test_a_stutter_neither_hints_nor_cuts_the_tune_short(boot):
    heard = []
    for taps in (1, 2):
        device = boot()
        for line in ("watch on", "new contact", "tap yes1", "tap yes2"):
            device.command(line)
        device.wait(1000)
        device.parts.buzzer.changes.clear()
        for after_ms in (0, 110)[:taps]:
            device.set_button("spin", True, after_ms)
            device.set_button("spin", False, after_ms + 50)
        device.wait(1000)
        heard.append(({t.hz for t in device.parts.buzzer.changes}, device.events("notice")))
    assert heard[0] == heard[1]


def test_a_win_stops_the_sand(play, either_device):
    play("set timer.seconds 10; new contact 1 2; adjust 2 -10", "timer spin 4500 no1 10000")
    assert (either_device.state()["winners"], tones(either_device, BUZZER_HZ)) == ([2], [])
    assert either_device.state()["timer"]["state"] == "idle"


# Coming and going.


def test_a_newcomer_is_told_how_to_join_and_joins_by_holding_yes(either_device):
    device = either_device
    device.command("new contact 1 2")
    device.tap("yes5")
    assert shows(device, "To join, hold your YES")
    device.tap("no5", hold_ms=1100)
    assert device.state()["seats"] == [1, 2]
    device.tap("yes5", hold_ms=1100)
    assert (device.state()["seats"], shows(device, "Seat 5 joins")) == ([1, 2, 5], True)


def test_a_hold_in_the_middle_of_a_turn_says_when_to_come(device):
    device.command("new phrases 1 2")
    device.tap("spin")
    device.tap("yes5", hold_ms=1100)
    assert (device.state()["seats"], shows(device, "between turns")) == ([1, 2], True)


def test_the_command_seat(either_device):
    device = either_device
    device.command("new phrases 1 2")
    lines = [
        "seat add 4",
        "SEAT Remove 1",
        "seat remove 2",
        "seat add 9",
        "seat swap 3",
        "tap spin",
    ]
    errors = [device.command(line).get("error") for line in [*lines, "seat add 5"]]
    assert errors == [None, None, "not_now", "bad_argument", "bad_argument", None, "not_now"]
    assert device.state()["seats"] == [2, 4]


# A free vote's time.


def lit_in_row(device, y):
    return sum(column >> y & 1 for column in glass(device))


def test_a_votes_time_is_seen_to_run_out_and_each_press_renews_it(either_device):
    device = either_device
    device.command("set vote.seconds 40")
    device.tap("yes1")
    seen = []
    for _ in range(4):
        seen.append((lit_in_row(device, 45), sum(map(any, device.parts.ring()))))
        device.wait(10_000)
    # The screen is 128 wide, and the ring has 24 LEDs.
    assert seen == [(128, 24), (96, 18), (64, 12), (32, 6)]
    assert len(device.events("vote")) == 1
    device.wait(2000)
    device.tap("yes1")
    device.wait(30_000)
    device.tap("no1")
    assert lit_in_row(device, 45) == 128


# Signs.


def sign_at_the_top_right(device):
    return any(column & 0xFF for column in glass(device)[-10:])


@pytest.mark.parametrize("setting", ["volume 0", "timer.warning off", "timer.ticks off"])
def test_what_is_switched_off_has_a_sign(device, setting):
    device.tap("timer")
    assert not sign_at_the_top_right(device)
    device.command(f"set {setting}")
    assert sign_at_the_top_right(device)
