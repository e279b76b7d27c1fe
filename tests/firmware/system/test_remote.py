"""The mode for a game that runs on the host."""

import pytest

from spinglass.sim.parts import Parts
from tests.firmware.views.reading import shows
from tests.helpers import BUTTONS, CLICK_HZ, tones


@pytest.fixture
def remote(either_device):
    either_device.command("new remote")
    either_device.wait(1000)
    either_device.lines.clear()
    return either_device


def test_buttons_only_click_and_send_events_but_a_hold_of_undo_opens_the_menu(remote):
    before = remote.state()
    remote.parts.buzzer.changes.clear()
    for button in BUTTONS:
        remote.tap(button)
    remote.tap("timer", hold_ms=1100)
    assert [event.get("button") for event in remote.events()] == [*BUTTONS, "timer"]
    assert {tone.hz for tone in remote.parts.buzzer.changes} == {0, CLICK_HZ}
    assert remote.state() == before
    remote.tap("undo", hold_ms=1100)
    assert shows(remote, "New game")


@pytest.mark.parametrize("order", ["GRB", "BGR"])
def test_show_light_and_beep(boot, order):
    device = boot(parts=Parts(led_order=order))
    for line in (f"set led.order {order}", "set brightness 100", "new remote"):
        device.command(line)
    for line in ("show Zoë's turn", "light 3 FF8000", "light 4 0000ff", "light 4 off", "beep tick"):
        assert device.command(line)["ok"]
    assert (shows(device, "Zoë's turn"), len(tones(device, 2500))) == (True, 1)
    assert device.parts.seat_lights()[2:4] == [(255, 128, 0), (0, 0, 0)]
    assert device.parts.ring()[5:10] == [(0, 0, 0), *[(255, 128, 0)] * 3, (0, 0, 0)]


@pytest.mark.parametrize(
    "line", ["light 9 ff0000", "light 1 red", "light 1 ff00", "beep toot", "show " + "a " * 71]
)
def test_a_bad_value_changes_nothing(remote, line):
    before = remote.state()
    assert (remote.command(line)["error"], remote.state()) == ("bad_argument", before)


@pytest.mark.parametrize("mode", ["free", "contact 1 2", "score"])
@pytest.mark.parametrize("line", ["show hello", "light 1 off", "beep tick", "finish"])
def test_elsewhere_these_commands_and_finish_are_not_for_now(device, mode, line):
    device.command(f"new {mode}")
    assert device.command(line)["error"] == "not_now"
