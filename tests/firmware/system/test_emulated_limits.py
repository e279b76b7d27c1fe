"""The interrupts, the heap and the table of names, which only the real chip's build can show."""

import pytest

from firmware.play import games
from spinglass.emulator import EmulatedPico
from spinglass.install import bundle

pytestmark = pytest.mark.emulated


def test_two_presses_are_lit_from_their_interrupts_in_whole_frames_during_a_collection(uf2):
    pico = EmulatedPico(uf2)
    pico.wait(600)
    pico.command("watch on")
    pico.send(b"stats\n")
    pico.wait(5)
    pressed_us = pico.now_us
    pico.race({"yes6": 0, "no2": 200})
    first, second = [frame for frame in pico.led_frames if frame.start_us > pressed_us][:2]
    white = [
        [min(frame.data[3 * (23 + s) :][:3]) > 40 for s in (6, 2)] for frame in (first, second)
    ]
    assert white == [[True, False], [True, True]]
    assert second.end_us < next(at_us for at_us, line in pico.timed_lines if "free_bytes" in line)


def test_a_full_game_leaves_39_kb_free(uf2):
    """The target is 60 KB, which MicroPython 1.24 misses: see docs/performance.md."""
    pico = EmulatedPico(uf2)
    lines = ["set cards english", "new phrases 1 2 3 4 5 6 7 8", "hold undo", "tap undo"]
    pico.wait(600)
    for line in [*lines, "tap spin", *[f"adjust {1 + step % 8} 1" for step in range(30)]]:
        assert pico.command(line)["ok"]
    free_bytes = pico.command("stats")["free_bytes"]
    print("Free heap:", free_bytes)
    assert free_bytes >= 39 * 1024


def test_every_part_can_be_loaded_in_one_evening(uf2):
    pico = EmulatedPico(uf2, bundle.build(adafruit=True))
    for line in (
        *[f"new {mode}" for mode in games.NAMES],
        "set spinner.repeat off",
        "wheel list",
        "set cards english",
        "new phrases 1 2 3 4 5 6 7 8",
        "tap spin",
        "hold undo",
        "selftest start",
        "deck list",
        "set led.driver adafruit",
    ):
        assert (line, pico.command(line).get("message")) == (line, None)
    stats = pico.command("stats")
    assert (stats["last_crash"], stats["led_driver"]) == (None, "adafruit")
    assert stats["free_bytes"] > 20_000
