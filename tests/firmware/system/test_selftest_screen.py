"""The self-test's question about the screen, answered by a maker who can read none of it."""

import pytest

from spinglass.sim.chips.oled import Oled
from spinglass.sim.parts import Parts

CHIPS = ["ssd1306", "sh1106", "ssd1309"]


def has_a_line_on_every_side(screen):
    glass = screen.pixels()
    sides = glass[0::128] + glass[127::128] == b"\xff" * 16
    return sides and all(top & 1 for top in glass[:128]) and all(low & 128 for low in glass[-128:])


def step_through(device):
    """Returns the numbers, counted in lit LEDs, at which the picture is right."""
    right = set()
    for _ in range(4):
        device.wait(200)
        if has_a_line_on_every_side(device.parts.screen):
            right.add(lit_leds(device))
        device.tap("timer")
    return right - {4}  # which is "None of them"


def lit_leds(device):
    return sum(map(any, device.parts.leds.colours()))


@pytest.mark.parametrize("setting", CHIPS)
@pytest.mark.parametrize(
    ("chip", "right"), [("ssd1306", {1}), ("ssd1315", {1}), ("sh1106", {2}), ("ssd1309", {1, 3})]
)
def test_it_is_reached_and_answered_with_buttons_and_lights_alone(boot, chip, right, setting):
    device = boot(parts=Parts(screen=Oled(chip), led_order="GRBW" if chip == "sh1106" else "GRB"))
    device.command(f"set screen.chip {setting}")
    device.power_cycle()
    device.tap("undo", hold_ms=1100)
    device.tap("timer", hold_ms=1100)
    assert step_through(device) == right
    for _ in range((max(right) - lit_leds(device)) % 4):
        device.tap("timer")
    device.tap("spin")
    assert device.command("selftest")["selftest"]["step"] == "colour"
    while device.command("selftest")["selftest"]:
        device.tap("spin")
    device.power_cycle()
    assert device.command("get screen.chip")["settings"] == {"screen.chip": CHIPS[max(right) - 1]}
    assert device.parts.screen.pixels() == boot().parts.screen.pixels()


def test_trying_a_chip_saves_nothing_and_leaving_brings_the_picture_back(either_device):
    device = either_device
    device.wait(1000)
    picture = device.parts.screen.pixels()
    device.command("selftest screen")
    device.command("selftest show 2")
    device.wait(300)
    assert not device.parts.screen.lit
    device.command("selftest stop")
    device.wait(300)
    assert device.parts.screen.pixels() == picture
    assert device.command("get screen.chip")["settings"] == {"screen.chip": "ssd1306"}


@pytest.mark.parametrize("unplugged", [False, True])
def test_no_good_picture_names_the_wires(device, unplugged):
    if unplugged:
        device.parts.screen.unplug()
        device.power_cycle()
    test = device.command("selftest screen")["selftest"]
    if not unplugged:
        device.command("selftest show 1")
        device.wait(100)
        test = device.command("selftest choose 3")["selftest"]
    device.wait(300)
    assert (test["step"], device.parts.screen.lit) == ("done", not unplugged)
    assert "SDA (GP20), SCL (GP21)" in test["faults"][0]


def test_start_asks_what_it_asked_in_1_0_0(device):
    steps = [device.command("selftest start")["selftest"]["step"]]
    while test := device.command("selftest choose 0")["selftest"]:
        steps.append(test["step"])
    ring = ["colour", "colour", "white", "ring_size", "ring_first", "walk"]
    assert steps == [*ring, "upper", "lower", "dots", "buzzer", "buttons", "done"]
