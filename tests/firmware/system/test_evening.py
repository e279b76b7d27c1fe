"""Long runs on the real interpreter, with its heap capped."""

import random

import pytest

from tests.firmware.play.chance import GAMES
from tests.firmware.play.players import MODES
from tests.helpers import BUTTONS, BUZZER_HZ, tones

DAY_MS = 86_400_000
VISIT_MS = 60_000  # enough to play every mode
TICKS, FIRST_WRAP_MS = 1 << 30, 3000  # the stand-in for `time` starts both counts near their end


@pytest.fixture
def real(boot, micropython):
    device = boot(runtime="micropython")
    device.command("watch on")
    return device


def free_bytes(device):
    return device.command("stats")["free_bytes"]


def free_around_a_short_and_a_long_wait(device):
    """`stats` allocates too, so compare the two. For use while it does not collect."""
    before = free_bytes(device)
    device.wait(100)
    between = free_bytes(device)
    device.wait(2000)
    return before, between, free_bytes(device)


def play_every_mode(device):
    chance = random.Random(1)
    for mode in MODES:
        device.command(f"new {mode['name']} {' '.join('12345678'[: mode['max_players']])}")
        for _ in range(25):
            device.tap(chance.choice([*BUTTONS, "spin", "timer", "yes1"]))


def buzzer_error_us(device, halfway_ms):
    """Runs 5 s of sand across that moment of the chip's uptime."""
    device.command("new free")
    device.wait(halfway_ms - 2500 - device.pico.uptime_us // 1000)
    began_us = device.now_us
    device.tap("timer")
    device.wait(12_000)
    return abs(tones(device, BUZZER_HZ, began_us)[0] - began_us - 5_000_000)


def leave_a_game_until(device, uptime_ms):
    """Returns whether it stood still, wrote nothing, and then took the first press."""
    device.command("new score 1 2")
    device.wait(3000)
    before = device.state(), device.flash.operations
    device.wait(uptime_ms - device.pico.uptime_us // 1000)
    stood_still = (device.state(), device.flash.operations) == before
    device.tap("yes2")
    device.wait(3000)
    return stood_still and device.state()["scores"] == {"1": 0, "2": 1}


def test_a_month_left_on_brings_no_growth_and_no_drift(real, long_run):
    """With --long, 30 days, with sand running across both later wraps of the millisecond ticks.

    Two of its silences last over 6.2 days, after which an old reading of those ticks seems to lie
    in the future. Otherwise it is 20 minutes, with sand across a wrap of the microsecond ticks.
    """
    if long_run:
        visits_ms = [days * DAY_MS for days in (0.01, 1, 2, 3, 4, 11, 13, 14, 15, 23, 26, 28, 30)]
        visits_ms += [FIRST_WRAP_MS + wraps * TICKS for wraps in (1, 2)]
    else:
        visits_ms = [400_000, 800_000, FIRST_WRAP_MS + TICKS // 1000, 1_200_000]
    real.command("set timer.seconds 5")
    offset_ms = real.now_ms - real.command("stats")["uptime_ms"]
    free, errors_us, games_kept = [], [], []
    for visit_ms in sorted(visits_ms):
        games_kept.append(leave_a_game_until(real, visit_ms - VISIT_MS))
        play_every_mode(real)
        errors_us.append(buzzer_error_us(real, visit_ms))
        free.append(free_bytes(real))
        real.lines.clear()
        print(f"Day {visit_ms / DAY_MS:.2f}: {free[-1]} bytes free, buzzer {errors_us[-1]} us off")
    assert all(games_kept)
    assert max(errors_us) < 10_000
    assert min(free[2:]) > max(free[1:3]) - 2000
    assert abs(real.now_ms - real.command("stats")["uptime_ms"] - offset_ms) <= 3
    assert real.command("stats")["late_frames"] == 0


@pytest.mark.parametrize("lines", [("tap timer",), ("tap timer", "tap spin")])
def test_animating_allocates_nothing(real, lines):
    real.command("set timer.seconds 5")
    for _ in range(3):  # the first rounds meet each glyph for the first time
        for line in ("new free", "stats", *lines):
            real.command(line)
        real.wait(200)
        before, between, after = free_around_a_short_and_a_long_wait(real)
    assert between - after == before - between > 0


def test_a_host_that_never_reads_costs_bounded_memory(real):
    real.command("new phrases 1 2 3 4 5 6 7 8")
    before = free_bytes(real)
    real.set_host("stalled")
    real.send(b"adjust 1 1\nadjust 1 -1\nstate\n" * 300)
    real.wait(20_000)
    real.set_host("reading")
    real.wait(1000)
    assert len(real.lines) < 60
    assert free_bytes(real) > before - 20_000  # the undo history has filled


def test_a_running_clock_allocates_nothing(real):
    for line in ("set clocks.kind up", "new clocks 1 2", "tap timer"):
        real.command(line)
    real.wait(16_000)  # for each glyph to be met, and for the first save of the running time
    real.command("set spinner.faces contact")
    for _ in range(3):
        real.command("tap spin")  # while it turns, `stats` does not collect
        real.wait(300)
        before, between, after = free_around_a_short_and_a_long_wait(real)
        real.wait(2500)
    assert between - after == before - between > 0


@pytest.mark.parametrize("mode", GAMES)
def test_the_menu_and_the_longest_replies_fit_beside_a_full_undo_history(real, mode):
    chance = random.Random(1)
    real.command(f"new {mode} {' '.join('12345678'[: GAMES[mode]['max_players']])}")
    for _ in range(100):
        real.tap(chance.choice(BUTTONS[:-1]))
    real.wait(4000)
    longest = ["allowed", "modes", "get", "setup score", "wheel list"]
    for line in [*longest, "hold undo", "tap spin"]:
        assert real.command(line)["ok"]
    for line in longest:  # beside the menu it may have to refuse, but must play on
        reply = real.command(line)
        assert reply["ok"] or "close the menu" in reply["message"]
    assert real.events("menu")
