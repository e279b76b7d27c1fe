import math

import pytest
from PIL import Image, ImageChops

from spinglass.sim import animation, script
from spinglass.sim.chips import max7219
from spinglass.sim.look import layout, led_glow
from spinglass.sim.parts import Parts
from spinglass.sim.picture import draw_device, draw_screen
from spinglass.sim.picture_case import Sheet
from spinglass.sim.simulator import Simulator

SCALE = 2
SCREEN_ON_AND_UPRIGHT = bytes([0x00, 0x8D, 0x14, 0xA1, 0xC8, 0xAF])


@pytest.fixture
def parts():
    """With every light off."""
    parts = Parts()
    for chip in parts.matrices.chips:
        chip.registers[:] = bytes(16)
        chip.latch(max7219.SCAN_LIMIT, 7)
        chip.latch(max7219.SHUTDOWN, 1)
    return parts


def where_it_changed(before, parts):
    """The middle of the new light, in millimetres from the device's centre."""
    left, top, right, bottom = ImageChops.difference(before, draw_device(parts, SCALE)).getbbox()
    x, y = Sheet(SCALE).pixel((0, 0))
    return ((left + right) / 2 - x) / SCALE, ((top + bottom) / 2 - y) / SCALE


def test_screen_has_bit_0_on_top_and_a_page_every_8_rows(parts):
    parts.screen.ram[:] = bytes(1024)
    parts.screen.write(0x3C, SCREEN_ON_AND_UPRIGHT + bytes([0xB2, 0x05, 0x10]), 400_000)
    parts.screen.write(0x3C, bytes([0x40, 0b0000_0010]), 400_000)
    lit = draw_screen(parts, scale=3).convert("L").point(lambda value: value > 128)
    assert lit.size == (384, 192)
    assert lit.getbbox() == (5 * 3, 17 * 3, 6 * 3, 18 * 3)


@pytest.mark.parametrize(("seat", "x", "y"), [(1, 0, 1), (3, -1, 0), (5, 0, -1), (7, 1, 0)])
def test_seats_run_clockwise_from_the_bottom(parts, seat, x, y):
    before = draw_device(parts, SCALE)
    parts.leds.latched[3 * (23 + seat)] = 40
    out_mm = layout()["seat"]["light"]["y"]
    assert where_it_changed(before, parts) == pytest.approx((x * out_mm, y * out_mm), abs=1)


def test_a_matrix_stands_with_its_top_left_dot_uppermost(parts):
    before = draw_device(parts, SCALE)
    parts.matrices.chips[1].latch(1, 0x80)
    matrix = layout()["lower_matrix"]
    top_dot = matrix["x"], matrix["y"] - matrix["side"] * 7 / 16 * math.sqrt(2)
    assert where_it_changed(before, parts) == pytest.approx(top_dot, abs=1)


def test_the_dimmest_led_can_be_seen_and_keeps_its_hue():
    assert led_glow((0, 0, 0)).level == 0
    assert 0.1 < led_glow((0, 1, 0)).level < led_glow((0, 20, 0)).level < 1
    assert led_glow((0, 1, 0)).colour == led_glow((0, 255, 0)).colour == (0, 255, 0)


def test_a_script_draws_the_device_as_it_is_then(tmp_path):
    lines = f"!picture {tmp_path}/a.png\n!tap spin\n!wait 500\n!picture {tmp_path}/b.png"
    with Simulator() as device:
        assert list(script.run(script.parse(lines.encode()), device)) == []
    with Image.open(tmp_path / "a.png") as at_rest, Image.open(tmp_path / "b.png") as spinning:
        assert ImageChops.difference(at_rest, spinning).getbbox()


def test_the_animation_plays_at_the_speed_it_was_recorded(tmp_path):
    pictures = [picture for _, picture in zip(range(24), animation.frames(), strict=False)]
    animation.save_gif(pictures, tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        durations = [gif.seek(frame) or gif.info["duration"] for frame in range(gif.n_frames)]
    assert len(durations) > 5
    assert sum(durations) == 24 * animation.FRAME_MS
