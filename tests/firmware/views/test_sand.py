import itertools

import pytest

from tests.helpers import BUZZER_HZ, grains, tones

WARNING_HZ, TICK_HZ = 2093, 2500


def start(device, seconds):
    device.command(f"set timer.seconds {seconds}")
    began_us = device.now_us
    device.tap("timer")
    return began_us


def test_the_buzzer_is_on_time_across_pauses_and_the_tick_wrap(either_device):
    device = either_device
    due_us = start(device, 5) + 5_000_000  # the simulator's ticks wrap 3 s after power-up
    for run_ms, pause_ms in ((333, 777), (2001, 4321), (17, 59_999)):
        device.wait(run_ms)
        due_us -= device.now_us
        device.tap("timer")
        device.wait(pause_ms)
        due_us += device.now_us
        device.tap("timer")
    device.wait(5000)
    assert abs(tones(device, BUZZER_HZ)[0] - due_us) <= 10_000
    states = [event["state"] for event in device.events("timer")]
    assert states == ["running", *["paused", "running"] * 3, "done"]


def test_a_long_run_does_not_drift(device, long_run):
    seconds = 3600 if long_run else 620
    began_us = start(device, seconds)
    device.wait(seconds * 1000 + 100)
    assert abs(tones(device, BUZZER_HZ)[0] - began_us - seconds * 1_000_000) <= 10_000


@pytest.mark.parametrize("seconds", [5, 60])
def test_grains_fall_one_by_one_and_the_last_lands_with_the_buzzer(device, seconds):
    total, below = grains(device)
    assert (total > 30, below) == (True, 0)
    start(device, seconds)
    uppers, changed_us, picture = [], 0, None
    for _ in range(seconds * 1000 // 7 + 50):
        device.wait(7)
        waits = device.pico.waits
        while device.pico.waits == waits and sum(grains(device)) != total:
            device.wait(0.05)  # a frame is several words on the bus: let it finish
        assert sum(grains(device)) == total
        uppers.append(grains(device)[0])
        if picture != (picture := device.parts.bulbs()):
            changed_us = device.now_us
    assert {earlier - later for earlier, later in itertools.pairwise(uppers)} == {0, 1}
    assert uppers[-1] == 0
    assert abs(changed_us - tones(device, BUZZER_HZ)[0]) < 50_000


def test_no_grain_at_rest_has_a_hole_beneath_it(device):
    start(device, 20)
    for _ in range(20):
        device.wait(1000)
        upper, lower = device.parts.bulbs()
        for bulb, airborne in ((upper, 0), (lower, 1)):
            lit = {(x, y) for y in range(8) for x in range(8) if bulb[y] & 0x80 >> x}
            beneath = {(x, y): {(min(x + 1, 7), y), (x, min(y + 1, 7))} for x, y in lit}
            assert sum(not cells <= lit for cells in beneath.values()) <= airborne


def test_holding_timer_refills_the_glass(device):
    full = device.parts.bulbs()
    start(device, 10)
    device.wait(6000)
    device.tap("timer", hold_ms=1000)
    device.wait(500)
    assert device.state()["timer"] == {"state": "idle", "left_ms": 10_000}
    assert device.parts.bulbs() == full


def test_the_ring_shows_the_share_that_is_left(device):
    began_us = start(device, 48)
    for lit in (18, 12, 6):
        device.wait((began_us - device.now_us) / 1000 + (24 - lit) * 2000 + 500)
        assert [any(colour) for colour in device.parts.ring()] == [True] * lit + [False] * (
            24 - lit
        )


@pytest.mark.parametrize(("warning", "ticks"), [("on", "off"), ("off", "on")])
def test_a_warning_at_ten_seconds_and_ticks_for_the_last_five(device, warning, ticks):
    device.command(f"set timer.warning {warning}")
    device.command(f"set timer.ticks {ticks}")
    device.wait(1000)
    end_us = start(device, 15) + 15_000_000
    device.wait(15_000)

    def seconds_left(hz):
        return [
            round((end_us - at_us) / 1e6, 1) for at_us in tones(device, hz, end_us - 15_000_000)
        ]

    assert seconds_left(WARNING_HZ)[:1] == [10] * (warning == "on")
    assert seconds_left(TICK_HZ) == [5, 4, 3, 2, 1] * (ticks == "on")


def test_a_new_length_applies_from_the_next_start(device):
    start(device, 10)
    device.command("set timer.seconds 30")
    device.wait(10_000)
    assert device.state()["timer"]["state"] == "done"
    device.tap("timer")
    assert device.events("timer")[-1]["left_ms"] == 30_000


@pytest.mark.parametrize("seconds", [5, 16])
def test_saving_does_not_clip_the_buzzer(either_device, seconds):
    start(either_device, seconds)
    either_device.wait(seconds * 1000 + 3000)
    changes = itertools.pairwise(either_device.parts.buzzer.changes)
    notes_ms = [(end.at_us - on.at_us) / 1000 for on, end in changes if on.hz == BUZZER_HZ]
    assert notes_ms == pytest.approx([180, 180, 180, 600], abs=4)


def test_a_press_that_waits_out_a_stall_starts_and_stops_the_sand_from_when_it_was_made(device):
    for _ in range(2):
        device.send(b"stats\n")  # which collects, for 15 ms
        device.wait(2)
        device.tap("timer", hold_ms=80)
        device.wait(798)
    assert abs(device.state()["timer"]["left_ms"] - 59_000) <= 2
    device.tap("timer")
    device.wait(798)
    device.send(b"stats\n")
    device.wait(2)
    device.tap("timer")
    assert abs(device.state()["timer"]["left_ms"] - 58_000) <= 2
