"""The stack and the table of names, which only the real chip's build can show."""

import pytest

from firmware.store import records
from spinglass.emulator import EmulatedPico
from spinglass.install import bundle

pytestmark = pytest.mark.emulated

STACK = slice(0x40000, 0x42000)  # the top 8 KB of RAM
CHECKED_STACK_BYTES = 7936  # MicroPython raises beyond this


def test_presses_during_the_deepest_flash_write_fit_the_stack(uf2):
    settings = {"settings.sav": records.encode({"cards": "english"})}
    pico = EmulatedPico(uf2, bundle.build() | settings)
    pico.command("new phrases 7 8")
    pico.send(b"tap timer\ntap no7\ntap no7\n")
    for round_ in range(100):
        button = f"yes{round_ % 6 + 1}"
        pico.set_button(button, True)
        pico.set_button(button, False, after_ms=5)
        pico.wait(6)
    used_bytes = len(bytes(pico.chip.rp2040.sram[STACK]).lstrip(b"\0"))
    assert 5000 < used_bytes < CHECKED_STACK_BYTES - 200
    assert all(line.startswith("{") for line in pico.lines)


def test_every_part_can_be_loaded_in_one_evening(uf2):
    pico = EmulatedPico(uf2, bundle.build(adafruit=True))
    for line in (
        "new contact 1 2",
        "set cards english",
        "new phrases 1 2 3 4 5 6 7 8",
        "tap spin",
        "hold undo",
        "selftest start",
        "deck list",
        "set led.driver adafruit",
    ):
        assert pico.command(line)["ok"]
    stats = pico.command("stats")
    assert (stats["last_crash"], stats["led_driver"]) == (None, "adafruit")
    assert stats["free_bytes"] > 40_000
