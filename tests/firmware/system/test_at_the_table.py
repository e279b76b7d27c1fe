"""The rules through the pins: presses at one instant, lights and sounds, and power cuts."""

import pytest

from tests.firmware.views.reading import shows


def run(device, moves):
    """Each move is a real button, buttons joined by + at one instant, or milliseconds to wait."""
    for move in moves.split():
        if move.isdigit():
            device.wait(int(move))
        else:
            device.tap(*move.split("+"))
    return device.state()


def start(device, command, moves=""):
    assert device.command(command)["ok"]
    return run(device, moves)


def brightest_seats(device):
    device.wait(300)
    levels = [sum(colour) for colour in device.parts.seat_lights()]
    return [seat for seat, level in enumerate(levels, 1) if 2 * level > max(levels)]


def tune(device, moves):
    device.parts.buzzer.changes.clear()
    run(device, moves + " 1500")
    return [tone.hz for tone in device.parts.buzzer.changes if tone.hz]


# Presses at the same instant all count, the acting player's last.


@pytest.mark.parametrize("seats", [(1, 2, 3, 4), (4, 3, 2, 1)])
@pytest.mark.parametrize("own", ["no{}", "yes{}", "spin"])
def test_a_challenge_beats_the_players_own_press(device, seats, own):
    player, challenger, *others = seats
    start(device, f"new contact {player} {challenger} {others[0]} {others[1]}")
    state = run(device, f"spin 5000 yes{player} {own.format(player)}+no{challenger}")
    assert (state["phase"], state["turn"], state["voted"]) == ("vote", player, [challenger])


def test_a_yes_counts_in_the_vote_that_a_no_opens(device):
    start(device, "new contact 1 2 3 4", "spin 5000 yes1 yes2+yes3+no4")
    assert [(vote["yes"], vote["no"]) for vote in device.events("vote")] == [([2, 3], [4])]


def test_a_changed_vote_counts_when_the_last_vote_comes_with_it(device):
    start(device, "new contact 1 2 3 4", "spin 5000 yes1 no4 no3 yes2+yes4")
    assert [(vote["yes"], vote["no"]) for vote in device.events("vote")] == [([2, 4], [3])]


def test_a_players_own_yes_and_no_both_count(device):
    before = start(device, "new contact 1 2", "spin 5000")
    state = run(device, "yes1+no1")
    assert (state["turn"], state["hands"]["1"]) == (2, before["hands"]["1"] - 1)


def test_matches_count_before_the_reader_closes_the_blank(either_device):
    state = start(either_device, "new phrases 2 1 3 4", "spin 400 spin 1000 yes1+yes2+yes4")
    assert (state["card_points"], state["blank"]) == ({"1": 3, "2": 3, "3": 0, "4": 3}, 2)


def test_two_objections_at_once_scratch_once(device):
    state = start(device, "new phrases 1 2 3", "timer 61100 no2+no3")
    assert (len(device.events("scratched")), state["objectors"]) == (1, [])
    assert shows(device, "SCRATCHED!")


def test_all_eight_join_and_are_ready_at_once(either_device):
    everyone = "+".join(f"yes{seat}" for seat in range(1, 9))
    state = start(either_device, "new phrases", f"{everyone} spin 400 spin {everyone}")
    assert (state["phase"], len(state["seats"])) == ("match_read", 8)


# What the table sees and hears.


def test_a_button_acts_as_it_goes_down_but_undo_when_it_comes_up(device):
    start(device, "new contact")
    for button, down, seats in (("yes1", True, [1]), ("undo", True, [1]), ("undo", False, [])):
        device.set_button(button, down)
        device.wait(100)
        assert device.state()["seats"] == seats


def test_a_refused_press_gets_a_light_a_low_sound_and_a_hint(device):
    before = start(device, "new contact 1 2", "1000")
    device.set_button("yes5", True)
    assert device.wait_until(lambda: any(device.parts.seat_lights()[4]), 20)
    device.set_button("yes5", False, 80)
    assert shows(device, "To join, hold your YES")
    assert device.state() == before
    assert tune(device, "yes5")[-1] < 500 < min(tune(device, "timer"))
    assert not shows(device, "To join")


@pytest.mark.parametrize(
    ("game", "moves", "seats"),
    [
        ("contact 3 5 8", "", [3]),
        ("contact 3 5 8", "spin 9000", [3]),
        ("contact 3 5 8", "spin 5000 no3", [5]),
        ("phrases 3 5 8", "", [3]),
        ("phrases 3 5 8", "timer", [3, 5, 8]),
        ("phrases 3 5 8", "timer 64000 no3", [5]),
        ("phrases 3 5 8", "spin 400 spin", [3]),
    ],
)
def test_the_seat_that_must_act_is_lit(device, game, moves, seats):
    start(device, f"new {game}", moves)
    assert brightest_seats(device) == seats


@pytest.mark.parametrize("game", ["free", "contact 1 2 3 4"])
def test_yes_and_no_look_and_sound_alike_until_the_vote_closes(boot, game):
    def impressions(button):
        device = boot()
        start(device, f"new {game}", "" if game == "free" else "spin 5000 yes1 no2")
        sound, parts = tune(device, button), device.parts
        before_the_close = sound, parts.leds.colours(), parts.screen.pixels()
        run(device, "no4 spin" if game == "free" else "no4")
        device.wait(1500)
        return before_the_close, [any(colour) for colour in parts.ring()]

    (yes, yes_shape), (no, no_shape) = impressions("yes3"), impressions("no3")
    assert yes == no
    assert yes_shape != no_shape  # and not by colour alone


def test_a_win_is_celebrated(device):
    start(device, "new contact 2 7")
    device.command("adjust 7 -10")
    run(device, "spin 5000")
    assert len(tune(device, "no2")) > 6
    assert shows(device, "Seat 7 wins!")
    device.wait(6000)
    assert brightest_seats(device) == [7]


def test_no_animation_holds_up_input(device):
    state = start(device, "new contact 1 2 3", "spin 5000 yes1 no2 no3 spin")
    assert (state["turn"], state["spinning"]) == (2, True)


def test_the_screen_says_what_undo_took_back(device):
    start(device, "new contact 1 2", "spin 5000 yes1 undo")
    assert shows(device, "Took back seat 1's tile")


# Power cuts.


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("contact", "yes4 yes2"),
        ("contact 1 2 3 4", "spin 5000 yes1 no2 yes3"),
        ("phrases 1 2 3", "timer 61100 yes1 no2"),
        ("phrases 1 2 3", "spin spin 1000 yes2 yes1 1000 yes3"),
    ],
)
def test_a_game_comes_back_after_a_power_cut_without_its_history(either_device, game, moves):
    before = start(either_device, f"new {game}", moves + " 1800")
    either_device.power_cycle()
    assert either_device.state() == before
    assert run(either_device, "undo") == before


def test_running_sand_comes_back_paused_with_no_less_time(device):
    before = start(device, "new phrases 1 2", "timer 40000")
    device.power_cycle()
    state = device.state()
    assert (state["phase"], state["timer"]["state"]) == ("scratch_write", "paused")
    assert before["timer"]["left_ms"] <= state["timer"]["left_ms"] <= 60_000
    assert run(device, "timer 60000")["phase"] == "scratch_read"


def test_a_spin_that_was_turning_comes_back_as_not_yet_made(device):
    before = start(device, "new contact 1 2", "2000")
    assert run(device, "spin 2000")["spinning"]
    device.power_cycle()
    assert device.state() == before
