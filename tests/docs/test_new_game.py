"""docs/new-game.md, followed to the letter in a copy of the firmware."""

import shutil

import pytest

from tests.firmware.views.reading import shows
from tests.helpers import ROOT

EXAMPLE = ROOT / "docs/examples/pig.py"


@pytest.fixture
def device(boot, runtime, tmp_path):
    shutil.copytree(ROOT / "firmware", tmp_path / "firmware")
    for name in ("boot.py", "main.py"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copy(EXAMPLE, tmp_path / "firmware/play")
    games = tmp_path / "firmware/play/games.py"
    text = games.read_text(encoding="utf-8")
    games.write_text(text.replace('"phrases",\n', '"phrases",\n    "pig",\n'), encoding="utf-8")
    device = boot(runtime=runtime, firmware_root=tmp_path)
    device.command("watch on")
    return device


def roll(device):
    device.tap("spin")
    device.wait(4500)
    return int(device.state()["spin"])


def test_it_is_in_the_menu_and_plays_to_a_winner(device):
    device.tap("undo", hold_ms=1100)
    for button in ("spin", "timer", "timer", "spin", "yes4", "yes2", "spin"):
        device.tap(button)
    scores, turn, pot = {"2": 0, "4": 0}, 4, 0
    while max(scores.values()) < 30:
        assert shows(device, f"Seat {turn}")
        assert shows(device, f"Pot: {pot}")
        if pot >= 12:
            device.tap(f"yes{turn}")
            scores[str(turn)] += pot
        elif (face := roll(device)) > 1:
            pot += face
            continue
        turn, pot = 6 - turn, 0
    state = device.state()
    assert (state["mode"], state["scores"], state["winners"]) == ("pig", scores, [6 - turn])
    assert shows(device, f"Seat {6 - turn} wins!")


def test_it_gets_undo_corrections_and_saving_for_nothing(device):
    device.command("new pig 1 2")
    device.command("adjust 2 7")
    before, face = device.state(), roll(device)
    device.tap("undo")
    assert shows(device, "Took back seat 1's roll")
    assert device.state() == before
    assert roll(device) == face
    before = device.state()
    device.power_cycle()
    assert (device.state(), before["scores"]["2"]) == (before, 7)


def test_the_guide_quotes_the_example_as_it_is():
    guide = (ROOT / "docs/new-game.md").read_text(encoding="utf-8")
    quoted = guide.split("```python\n")[-1].split("```")[0]
    assert quoted in EXAMPLE.read_text(encoding="utf-8")
