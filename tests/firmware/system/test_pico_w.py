"""A Pico W's radio takes RAM from the heap. These tests cap the heap to what it leaves."""

import random

import pytest

from firmware.play import games
from firmware.store import records
from spinglass.emulator import EmulatedPico
from spinglass.install import bundle
from spinglass.sim import micropython_runtime
from tests.firmware.play.chance import GAMES
from tests.firmware.views.reading import shows

# As `micropython.mem_info` gives them: a Pico's under MicroPython 1.24.1, and the larger of the two
# sizes that owners of a Pico W report. docs/performance.md tells of the smaller.
PICO_HEAP_BYTES, PICO_W_HEAP_BYTES = 233_664, 205_440
MISSING_BYTES = PICO_HEAP_BYTES - PICO_W_HEAP_BYTES
# The usual cap leaves this much more free after the start than the emulated chip has, scaled up.
TOO_GENEROUS_BYTES = 11_000
WITH_CARDS = {"settings.sav": records.encode({"cards": "english"})}


@pytest.fixture
def pico_w(boot, micropython, monkeypatch):
    smaller = micropython_runtime.HEAP_BYTES - round(MISSING_BYTES * micropython_runtime.GROWTH)
    monkeypatch.setattr(micropython_runtime, "HEAP_BYTES", smaller - TOO_GENEROUS_BYTES)
    return boot(runtime="micropython", files=WITH_CARDS)


def in_the_menu(device, *buttons):
    device.tap("undo", hold_ms=1100)
    for button in buttons:
        device.wait(300)
        device.tap(button)
    device.wait(600)


def saved(device):
    device.wait(2500)
    return records.decode(device.flash.files()["game.sav"])


def begin_by_the_menu(device, mode, last):
    """The list starts at the last game, and a game in progress must first be ended."""
    steps = (games.NAMES.index(mode) - games.NAMES.index(last or "contact")) % (
        len(games.NAMES) + 1
    )
    in_progress = last and saved(device)["state"]["phase"] != "over"
    in_the_menu(
        device, "spin", *["timer"] * steps, "spin", *["timer", "spin"] * bool(in_progress), "spin"
    )
    for seat in range(1, GAMES[mode]["max_players"] + 1):
        device.tap(f"yes{seat}")
    device.tap("spin")


def play(device, chance, presses):
    seats = [f"{kind}{seat}" for kind in ("yes", "no") for seat in range(1, 7)]
    for _ in range(presses):
        device.tap(chance.choice([*seats, "spin", "timer"]))
    device.wait(4500)


def test_an_evening_of_every_game_and_every_entry_of_the_menu(pico_w):
    chance, last = random.Random(1), None
    for mode in ["phrases", "score", "quiz", "clocks", "contact", "phrases"]:
        begin_by_the_menu(pico_w, mode, last)
        play(pico_w, chance, 120)
        game, last = saved(pico_w), mode
        assert (game["mode"], game["step"] > 10) == (mode, True)
        for steps in range(2, 15):
            in_the_menu(pico_w, *["timer"] * steps, "spin")
            assert not shows(pico_w, "memory")
            pico_w.tap("undo", hold_ms=1100)


@pytest.mark.parametrize("mode", ["free", "contact", "phrases", "score", "quiz", "clocks"])
def test_a_host_can_work_it_in_every_game(pico_w, mode, long_run):
    seats = range(1, GAMES[mode]["max_players"] + 1) if mode in GAMES else ()
    for line in ("watch on", " ".join(["new", mode, *map(str, seats)])):
        assert pico_w.command(line)["ok"]
    play(pico_w, random.Random(1), 1200 if long_run else 100)
    pico_w.tap("undo", hold_ms=1100)
    pico_w.tap("undo")
    for line in ("state", "get", "modes", "allowed", "set volume 1", "deck list", "new free"):
        assert (line, pico_w.command(line).get("message")) == (line, None)
    assert not pico_w.events("fault")


def test_what_needs_the_rules_gets_them_after_they_have_made_way_for_the_menu(pico_w):
    for line in ("watch on", "new score 1 2", "hold undo", "tap spin"):
        assert pico_w.command(line)["ok"]
    pico_w.tap("yes1", hold_ms=1300)
    assert pico_w.command("adjust 2 5")["ok"]
    assert (pico_w.state()["scores"], pico_w.events("fault")) == ({"1": 0, "2": 5}, [])


@pytest.mark.emulated
def test_the_chip_goes_from_one_full_game_to_the_next_by_the_menu(uf2):
    if b"v1.24.1" not in uf2.read_bytes():
        pytest.skip("PICO_UF2 is not 1.24.1, whose heap the ballast is reckoned from")
    files = bundle.build() | WITH_CARDS
    ballast = b"import sys\nsys.modules['ballast'] = bytearray(%d)\n" % MISSING_BYTES
    pico = EmulatedPico(uf2, files | {"boot.py": ballast + files["boot.py"]}, boot=False)
    pico.wait(3000)
    for mode, last, presses in [("score", None, 36), ("phrases", "score", 0)]:
        begin_by_the_menu(pico, mode, last)
        for press in range(presses):  # each is a step, and the last rolls the dice
            pico.tap(f"yes{1 + press % 8}" if press < presses - 1 else "spin")
        pico.wait(2000)
        assert saved(pico)["mode"] == mode
    assert pico.chip.watchdog_resets == 0
