"""Two anonymous ballots with the same totals and the same voters cannot be told apart."""

import pytest

from tests.firmware.views.reading import shows

BALLOTS = ("yes1 no2+yes5 no7 yes7", "no1 yes2+yes5 yes7 yes7")


def everything(boot, runtime, reveal, ballot, midway=""):
    device, seen = boot(runtime=runtime), []
    for line in ("watch on", f"set vote.reveal {reveal}"):
        device.command(line)
    parts = device.parts
    for move in [*ballot.split(), midway, *[""] * 160]:
        if " " in move:
            device.command(move)
        for button in move.split("+") if move and " " not in move else ():
            device.set_button(button, True)
            device.set_button(button, False, 80)
        for _ in range(4 if move else 1):
            device.wait(50)
            seen.append((parts.leds.colours(), parts.screen.pixels(), parts.bulbs()))
    device.state()
    return seen, list(parts.buzzer.changes), list(device.lines), device.flash.files()


@pytest.mark.parametrize("midway", ["", "set vote.reveal who"])
def test_lights_screen_sound_events_state_and_flash_are_the_same(boot, runtime, midway):
    one, other = (everything(boot, runtime, "count", ballot, midway) for ballot in BALLOTS)
    assert one == other
    assert any('"yes_count": 3' in line and '"no_count": 1' in line for line in one[2])


def test_a_ballot_that_shows_who_fails_the_same_test(boot):
    one, other = (everything(boot, "cpython", "who", ballot) for ballot in BALLOTS)
    assert (one[0] != other[0], one[2] != other[2]) == (True, True)


def test_a_lone_vote_is_dropped(device):
    device.command("set vote.reveal count")
    device.tap("yes3")
    device.wait(5000)
    assert (device.events("vote"), device.state()["tally"]) == ([], None)
    assert shows(device, "One vote alone")
