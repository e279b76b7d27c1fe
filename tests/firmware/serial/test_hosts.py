"""Hosts that misbehave. None may delay a light or a sound."""

import json
import random

import pytest

from tests.helpers import BUZZER_HZ, CLICK_HZ, outputs_are_off, replies, tones


def stays_on_time(device, meanwhile):
    """Plays for six seconds, calling `meanwhile` ten times a second."""
    began_us = device.now_us
    device.set_button("timer", True)
    device.set_button("timer", False, after_ms=50)
    device.wait(20)
    for round_ in range(60):
        meanwhile()
        pressed_us, button = device.now_us, "spin" if round_ == 0 else f"yes{round_ % 7 + 1}"
        if round_ < 45:
            device.set_button(button, True)
            device.set_button(button, False, after_ms=50)
        device.wait(100)
        if round_ < 45:
            assert tones(device, CLICK_HZ, pressed_us)[0] - pressed_us < 10_000
    assert abs(tones(device, BUZZER_HZ, began_us)[0] - began_us - 5_000_000) < 10_000


def recovers(device):
    device.set_host("reading")
    device.send(b"\n")
    device.wait(3000)
    stats = device.command("stats")
    assert stats["late_frames"] == 0
    return stats


@pytest.fixture
def table(either_device):
    either_device.command("set timer.seconds 5")
    either_device.wait(1000)
    return either_device


@pytest.mark.parametrize("host", ["stalled", "asleep"])
def test_a_host_that_takes_nothing(table, host):
    table.command("new contact")
    table.wait(2000)
    table.set_host(host)
    for _ in range(40):  # enough events to fill every buffer on the way
        table.tap("yes1")
        table.tap("no1")
    table.wait(2000)
    table.tap("yes1", "yes2", "yes3", "yes4", "yes5", "yes6")
    table.tap("spin")
    table.wait(2000)
    stays_on_time(table, lambda: None)
    assert recovers(table)["dropped_events"] > 0
    table.tap("timer")
    numbers = [event["seq"] for event in table.events()]  # every line parses: none was spliced
    assert numbers == sorted(numbers)
    assert len(numbers) < numbers[-1]  # and the gap shows


def test_a_host_that_has_gone(table):
    table.set_host("closed")
    stays_on_time(table, lambda: None)
    table.set_host("reading")
    table.wait(100)
    for line in table.lines[-3:]:  # what the FIFO kept may begin mid-line, but ends whole
        assert json.loads(line)


@pytest.mark.parametrize("half", [b"sta", b"\xe2", b"AT+CGMI ~x~"])
def test_half_a_line_then_silence(table, half):
    table.lines.clear()
    table.send(half)
    stays_on_time(table, lambda: None)
    assert replies(table) == []
    assert not table.command(b"")["ok"]
    assert table.command("hello")["ok"]


def test_a_flood_of_commands_gets_a_reply_each(table):
    numbers = iter(range(10_000))
    table.lines.clear()
    stays_on_time(table, lambda: [table.send(b"#%d state\n" % next(numbers)) for _ in range(20)])
    table.wait(10_000)
    assert [reply["id"] for reply in replies(table)] == list(range(1200))


def test_a_flood_of_noise(table):
    chance = random.Random(1)
    stays_on_time(table, lambda: table.send(chance.randbytes(500).replace(b"\x03", b"")))
    recovers(table)
    assert not any(reply["ok"] for reply in replies(table)[2:-1])


def test_a_flood_from_a_host_that_does_not_read_can_still_be_interrupted(table):
    table.set_host("stalled")
    stays_on_time(table, lambda: table.send(b"state\n" * 20))
    table.send(b"\x03")
    assert table.wait_until(lambda: table.at_prompt, 3000)


def test_echoed_output_dies_out(table):
    table.on_output = table.send
    table.send(b"nonsense\n")
    stays_on_time(table, lambda: None)
    table.wait(10_000)
    assert [reply["ok"] for reply in replies(table)] == [True, True, False]


def test_a_sleeping_host_stalls_only_once_if_the_frame_counter_is_no_help(boot, monkeypatch):
    monkeypatch.setattr("spinglass.sim.pico.USB_FRAME_MASK", 0)
    device = boot()
    device.command("watch on")
    device.command("set timer.seconds 5")
    device.set_host("asleep")
    for _ in range(20):
        device.tap("undo")
    stays_on_time(device, lambda: None)
    device.set_host("reading")
    device.send(b"\n")
    device.wait(500)
    assert len(device.events("press")) > 50


@pytest.mark.parametrize("after_ms", [0, 7, 150, 333, 5100])
def test_ctrl_c_leaves_everything_off_and_no_watchdog(table, after_ms):
    table.command("tap timer")
    table.command("tap spin")
    table.wait(after_ms)
    assert table.pico.watchdog_armed
    table.send(b"\x03")
    table.wait(20_000)
    assert table.at_prompt and outputs_are_off(table)
    assert not (table.pico.watchdog_armed or table.parts.screen.lit)


def test_ctrl_c_saves_the_game_first(table):
    table.command("new contact 2 4")
    table.send(b"\x03")
    table.wait(500)
    table.power_cycle()
    assert table.state()["seats"] == [2, 4]


def test_a_host_that_only_listens_hears_again_after_its_sleep(table):
    for host in ("stalled", "asleep"):
        table.set_host(host)
        for _ in range(15):
            table.tap("undo")
    table.set_host("reading")
    table.wait(500)
    assert len(table.events("press")) == 30
    assert table.command("stats")["late_frames"] == 0


def test_a_host_that_pauses_for_a_second_loses_no_reply(table):
    table.lines.clear()
    table.set_host("stalled")
    table.send(b"state\n" * 100)
    table.wait(1000)
    table.set_host("reading")
    table.wait(1000)
    assert len(replies(table)) == 100


def test_ctrl_c_at_any_moment_of_starting_or_saving(either_device):
    device = either_device
    device.command("new contact 1 2")
    device.wait(2000)
    for after_ms in (*range(0, 60, 6), *range(380, 480, 10)):
        device.pico.halt("power")
        device.wait(1)
        device.send(b"adjust 1 1\n")
        device.wait(after_ms)
        device.send(b"\x03")
        device.wait(1000)
        assert device.at_prompt and outputs_are_off(device) and not device.pico.watchdog_armed
    device.power_cycle()
    assert (device.state()["seats"], device.command("stats")["storage"]) == ([1, 2], None)
