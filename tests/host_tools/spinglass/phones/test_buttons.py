"""Whose SPIN and TIMER are, by the manual's account of each game."""

import pytest

from spinglass.phones.buttons import offer

ALL = [1, 2, 3]


@pytest.mark.parametrize(
    ("lines", "spin", "timer"),
    [
        ("new free", [*ALL, 4], [*ALL, 4]),
        ("new contact, tap yes1", [], []),
        ("new contact, tap yes1, tap yes2", [*ALL, 4], []),
        ("new contact 2 1 3", [2], ALL),
        ("new contact 2 1 3, tap spin, wait", [], ALL),
        ("new contact 2 1 3, tap spin, wait, tap yes2", [3], ALL),
        ("new phrases 2 1 3", [2], [2]),
        ("new phrases 2 1 3, tap timer", [], ALL),
        ("new phrases 2 1 3, tap spin, tap yes1, tap yes2", ALL, []),
        ("new score 1 2 3, tap yes1", ALL, ALL),
        ("new quiz 1 2 3", [], [4]),
        ("new quiz 1 2 3, tap yes1", [4], [4]),
        ("new clocks 1 2 3, tap timer", ALL, ALL),
        ("new score 1 2 3, finish", [*ALL, 4], []),
        ("new remote", [*ALL, 4], [*ALL, 4]),
    ],
)
def test_who_has_the_shared_buttons(device, lines, spin, timer):
    for line in lines.split(", "):
        if line == "wait":
            device.wait(6000)
        else:
            assert device.command(line)["ok"]
    offers = {seat: offer(device.state(), seat).presses for seat in (*ALL, 4)}
    having = [[seat for seat in offers if button in offers[seat]] for button in ("spin", "timer")]
    assert having == [spin, timer]


def test_a_newcomer_can_only_ask_to_join(device):
    device.command("new score 1 2")
    found = offer(device.state(), 3)
    assert (found.presses, list(found.holds), found.number) == ([], ["yes"], False)
