import pytest

from spinglass.sim.chips.oled import Oled
from spinglass.sim.parts import Parts
from tests.helpers import altered_firmware, grains, presses


def test_the_starter_build_plays_with_no_screen_and_no_menu(boot, runtime):
    screen = Oled()
    screen.unplug()
    device = boot(runtime=runtime, parts=Parts(screen=screen))
    assert device.command("hello")["screen"] is False
    device.tap("undo", hold_ms=1100)
    device.tap("spin")
    device.wait(4000)
    assert device.state()["spin"]


@pytest.mark.parametrize("fault", ["unplugged", "slow", "replugged unnoticed"])
def test_play_goes_on_and_the_picture_comes_back(boot, fault):
    device, undisturbed = boot(), boot()
    screen = device.parts.screen
    for each in (device, undisturbed):
        each.command("new contact 1 2")
    screen.present = fault != "unplugged"
    screen.stretch_us = 100_000 * (fault == "slow")
    for each in (device, undisturbed):
        each.tap("spin")
        each.wait(6000)
        each.tap("yes1")
    assert device.command("stats")["late_frames"] == 0
    assert device.command("hello")["screen"] == (fault == "replugged unnoticed")
    screen.stretch_us = 0
    device.wait(500)
    screen.plug_in()
    device.wait(5000)
    assert any(screen.pixels())
    assert screen.pixels() == undisturbed.parts.screen.pixels()


@pytest.mark.parametrize("clocks", [1, 9])
def test_a_screen_that_holds_sda_at_the_start_is_clocked_out(boot, runtime, clocks):
    screen = Oled()
    screen.lose_clocks(clocks)
    boot(runtime=runtime, parts=Parts(screen=screen))
    assert screen.pixels() == boot().parts.screen.pixels()


def test_a_screen_that_holds_sda_stays_dark_unless_it_is_clocked(boot, tmp_path):
    root = altered_firmware(tmp_path, "firmware/drivers/parts.py", "scl.value(level)", "pass")
    screen = Oled()
    screen.lose_clocks()
    device = boot(parts=Parts(screen=screen), firmware_root=root)
    device.wait(5000)
    assert not (screen.lit or device.command("hello")["screen"])


@pytest.mark.parametrize("clocks", [1, 30])
def test_a_screen_that_takes_hold_of_sda_in_a_game_comes_back(boot, clocks):
    device, undisturbed = boot(), boot()
    device.parts.screen.lose_clocks(clocks)
    for each in (device, undisturbed):
        each.command("new contact 1 2")
        each.wait(8000)
    assert device.parts.screen.pixels() == undisturbed.parts.screen.pixels()
    assert device.command("stats")["late_frames"] == 0


def test_a_menu_closes_when_its_screen_goes(device):
    device.tap("undo", hold_ms=1100)
    device.parts.screen.stretch_us = 100_000  # a passing fault does not close it
    device.wait(300)
    device.parts.screen.stretch_us = 0
    device.wait(3000)
    device.tap("timer")
    assert device.state()["timer"]["state"] == "idle"
    device.parts.screen.unplug()
    device.wait(3000)
    device.tap("timer")
    assert device.state()["timer"]["state"] == "running"


def test_upset_matrices_and_leds_recover(device):
    device.wait(10_000)
    sand, light = device.parts.bulbs(), device.parts.ring()
    for chip in device.parts.matrices.chips:
        chip.upset()
    device.parts.leds.latched[:3] = b"\xff\xff\xff"
    assert grains(device) == [64, 64]
    device.wait(1500)
    assert (device.parts.bulbs(), device.parts.ring()) == (sand, light)
    assert all(chip.duty() < 0.2 for chip in device.parts.matrices.chips)


def test_an_idle_table_saves_dims_blanks_and_wakes_without_losing_the_press(device):
    def glow():
        return sum(device.parts.leds.latched), device.parts.screen.contrast

    device.command("new contact")
    device.tap("yes1")
    device.wait(10_000)
    awake = glow()
    device.wait(5 * 60_000)
    assert "game.sav" in device.flash.files()
    assert all(0 < dim < bright for dim, bright in zip(glow(), awake, strict=True))
    assert device.parts.screen.lit
    device.wait(5 * 60_000)
    assert not device.parts.screen.lit
    device.tap("yes2")
    assert (presses(device)["yes2"], device.state()["seats"]) == (1, [1, 2])
    assert device.parts.screen.lit and glow()[1] == awake[1]


def test_running_sand_keeps_the_table_awake(device):
    device.command("set timer.seconds 900")
    device.tap("timer")
    device.wait(890_000)
    assert device.parts.screen.lit
