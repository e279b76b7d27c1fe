"""`monitor`'s words for dice, ballots and the everyday modes, from the firmware's own events."""

import pytest

from spinglass.cli._event_text import describe


def last(device, name):
    device.wait(50)
    return describe(device.events(name)[-1])


def send(device, *lines):
    for line in lines:
        assert device.command(line)["ok"]


def test_dice(device):
    send(device, "set spinner.faces 2d6+3", "tap spin")
    device.wait(1500)
    one, other = device.state()["dice"]
    assert last(device, "spin") == f"{one + other + 3} (dice: {one}, {other})"


@pytest.mark.parametrize(
    ("reveal", "said"),
    [("count", "no (yes: 1; no: 2; anonymous)"), ("who", "no (yes: seat 2; no: seats 1, 3)")],
)
def test_a_ballot(device, reveal, said):
    send(device, f"set vote.reveal {reveal}", "set table.seats 1,2,3")
    send(device, "tap no1", "tap yes2", "tap no3")
    assert last(device, "vote") == said


def test_the_score_pad(device):
    send(device, "set table.teams 1+3", "new score 1 2 3", "tap no3", "tap no3")
    assert last(device, "game") == "Score pad: play; scores 1:-2 2:0 3:-2; teams 1+3; entering 3:-2"


def test_the_quiz(device):
    send(device, "new quiz 1 2 3")
    device.race({"yes2": 0, "no3": 1000, "yes1": 40_500})
    assert last(device, "game") == (
        "Quiz: answer; question 1; seat 2 answers; then seat 3 (under 5 ms); then seat 1 (+40 ms)"
    )
    send(device, "tap timer")
    assert last(device, "game").endswith("seat 3 answers; then seat 1 (+40 ms); seat 2 locked out")


def test_the_clocks(device):
    send(device, "set clocks.seconds 5", "new clocks 1 2 3", "tap timer")
    device.wait(7500)
    send(device, "tap no1")
    assert last(device, "game") == (
        "Clocks: running; seat 2; left 1=-0:02 2=0:05 3=0:05; flag fell for seat 1; seat 1 passed"
    )
    send(device, "finish")
    assert last(device, "game") == (
        "Clocks: over; used 1=0:07 2=0:00 3=0:00; longest turn 1=0:07 2=0:00 3=0:00; "
        "flag fell for seat 1"
    )


def test_remote(device):
    send(device, "new remote", "light 3 ff8000")
    assert describe({"event": "state", "state": device.state()}) == "remote; seat 3 lit ff8000"
