"""Seat 8's NO on a B0 or B1 chip, where USB borrows its pin after each reset of the bus."""

import pytest

from spinglass.errors import SpinglassError
from spinglass.sim.pico import Pico
from tests.helpers import altered_firmware, presses


def pull_up_set_at_us(device, monkeypatch):
    """Counted from power-up."""
    times_us, pin_mode = [], Pico.pin_mode

    def note(pico, pin, mode):
        times_us.extend([pico.uptime_us] * (pin == 15))
        return pin_mode(pico, pin, mode)

    with monkeypatch.context() as patch:
        patch.setattr(Pico, "pin_mode", note)
        device.power_cycle()
    return times_us[0]


@pytest.mark.parametrize("held", [(), ("no8",)])
@pytest.mark.parametrize("offset_us", [-1200, -900, -1, 1, 500, 999, 1100, 50_000])
def test_a_bus_reset_at_power_up_leaves_the_button_as_it_is(boot, monkeypatch, held, offset_us):
    device = boot(held=held)
    device.board.bus_resets_us = [pull_up_set_at_us(device, monkeypatch) + offset_us]
    device.power_cycle()
    device.command("watch on")
    assert (device.command("stats")["stuck"], device.state()["voted"]) == (list(held), [])
    device.bounce_ms = 0
    device.set_button("no8", False)
    device.wait(100)
    device.tap("no8")
    assert (presses(device), device.crashes) == ({"no8": 1}, [])


def test_the_model_undoes_a_pull_up_that_is_set_while_usb_has_the_pin(boot, monkeypatch, tmp_path):
    root = altered_firmware(tmp_path, "firmware/drivers/parts.py", "not usb_has_gp15()", "True")
    device = boot(firmware_root=root)
    device.board.bus_resets_us = [pull_up_set_at_us(device, monkeypatch) - 500]
    with pytest.raises(SpinglassError, match="GP15 is read without its pull-up"):
        device.power_cycle()


def save_with_a_bus_reset(device, reset_ms):
    """The reset ends that long after the save's first 45 ms with interrupts off have begun."""
    device.flash.erase_us = device.flash.program_us = 45_000
    device.send(b"set volume 1\n")
    assert device.wait_until(lambda: device.flash.busy, 100)
    device.pico.usb_fix.bus_reset_ends(reset_ms * 1000)


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize("reset_ms", [0, 30, 60])
def test_a_bus_reset_during_a_save_adds_no_press(either_device, held, reset_ms):
    """Here the pin is borrowed for a whole write, which is longer than a release takes."""
    device = either_device
    device.command("new score 7 8")
    device.wait(3000)
    device.bounce_ms = 0
    device.set_button("no8", held)
    device.wait(100)
    save_with_a_bus_reset(device, reset_ms)
    device.wait(700)
    device.set_button("no8", False)
    device.wait(1000)
    assert presses(device) == ({"no8": 1} if held else {})


def test_a_whole_tap_while_usb_has_the_pin_counts_once(device):
    device.wait(1000)
    device.flash.erase_us = device.flash.program_us = 400_000
    device.send(b"set volume 1\n")
    assert device.wait_until(lambda: device.flash.busy, 100)
    device.pico.usb_fix.bus_reset_ends()
    assert device.wait_until(lambda: device.pico.usb_fix.has_pin and device.flash.busy, 500)
    device.tap("no8")
    assert device.pico.usb_fix.has_pin
    device.wait(5000)
    assert (presses(device), device.command("stats")["stuck"]) == ({"no8": 1}, [])


def test_a_tap_counts_once_wherever_in_it_the_bus_is_reset(device):
    device.command("new score 7 8")
    moments_us = [*range(0, 8000, 250), 40_000, *range(80_000, 88_000, 250), 105_000]
    for at_us in moments_us:
        device.pico.usb_fix.bus_reset_ends(at_us)
        device.wait(2)
        device.tap("no8")
    assert presses(device) == {"no8": len(moments_us)}
    assert device.command("stats")["stuck"] == []


@pytest.mark.parametrize(("rival_us", "order"), [(900, [7, 8]), (1100, [8, 7])])
def test_a_buzz_is_late_by_no_more_than_the_millisecond(device, rival_us, order):
    device.command("new quiz 7 8")
    device.wait(1000)
    device.bounce_ms = 0
    device.pico.usb_fix.bus_reset_ends()
    device.race({"no8": 10, "no7": rival_us})
    assert device.state()["order"] == order
