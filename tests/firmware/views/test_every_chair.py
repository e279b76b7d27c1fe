"""Large results on the matrices, and a screen that faces the player."""

import pytest

from firmware.views import figures
from tests.helpers import grains

SIX_AND_NINE = """\
...###.. ...###..
..#..... ..#...#.
..####.. ..#...#.
..#...#. ...####.
..#...#. ......#.
...###.. ...###..
........ ........
..#####. ..#####.
"""


def picture(device):
    rows = zip(*device.parts.bulbs(), strict=True)
    text = "".join(f"{upper:08b} {lower:08b}\n" for upper, lower in rows)
    return text.replace("0", ".").replace("1", "#")


def showing(device, number):
    for line in ("new remote", f"show {number}"):
        device.command(line)
    device.wait(200)
    return device.parts.bulbs()


def test_a_number_is_large_and_underlined(either_device):
    showing(either_device, 69)
    assert picture(either_device) == SIX_AND_NINE


def test_no_number_looks_like_another_from_the_far_side():
    def turned(figure):
        return bytes(int(f"{dots:08b}"[::-1], 2) for dots in reversed(figure))

    drawn = {figures._number(str(number)).ljust(16, b"\0") for number in range(-999, 10_000)}
    assert len(drawn) == 10_999
    assert not drawn & set(map(turned, drawn))


@pytest.mark.parametrize("faces", ["d6", "2d6", "die"])
def test_six_sided_dice_show_their_pips(device, faces):
    device.command(f"set spinner.faces {faces}")
    for _ in range(12):
        device.tap("spin")
        device.wait(4500)
        landing = device.events("spin")[-1]
        pips = [*landing.get("dice", [int(landing["result"])]), 0][:2]
        assert grains(device) == [4 * count for count in pips]


@pytest.mark.parametrize(
    ("lines", "key"),
    [
        ("set spinner.faces 3d20; tap spin", "spin"),
        ("set spinner.faces seat; tap spin", "spin"),
        ("new quiz 2 7; tap no7", "order"),
    ],
)
def test_a_total_a_seat_that_is_picked_and_a_seat_that_buzzed(boot, lines, key):
    device = boot()
    for line in lines.split("; "):
        device.command(line)
    device.wait(60_000)
    result = device.state()[key]
    assert device.parts.bulbs() == showing(boot(), result[0] if key == "order" else result)


def test_a_votes_totals_are_not_taken_for_one_number_nor_shown_before_the_screen_has_them(boot):
    device = boot()
    device.tap("yes1", "no2", "yes3", "yes4")
    device.tap("spin")
    assert grains(device) == [48, 0]
    device.wait(1000)
    assert grains(device) != [48, 0]
    assert device.parts.bulbs() != showing(boot(), 31)


def test_running_sand_gives_way_for_three_seconds_and_loses_no_grain(device):
    for line in ("set spinner.faces d6", "tap timer", "tap spin"):
        device.command(line)
    device.wait_until(lambda: device.events("spin"), 2000)
    device.wait(2900)
    assert grains(device) == [4 * device.events("spin")[0]["dice"][0], 0]
    device.wait(200)
    assert sum(grains(device)) == 48


@pytest.mark.parametrize(
    ("settings", "turned_for"),
    [("", [4, 5, 6]), ("screen.follow off", []), ("screen.flip on", [1, 2, 3, 7, 8])],
)
def test_the_screen_turns_to_the_half_whose_move_it_is(either_device, settings, turned_for):
    device, turned = either_device, []
    for line in (f"set {settings}", "new clocks 1 2 3 4 5 6 7 8"):
        device.command(line)
    for seat in range(1, 9):
        device.wait(200)
        turned += [seat] * device.parts.screen.upside_down
        device.tap(f"yes{seat}")
    assert turned == turned_for


def test_with_no_screen_a_score_pad_shows_the_change_and_then_the_total(boot):
    device = boot()
    device.parts.screen.unplug()
    for line in ("new score 1 2", "adjust 2 40"):
        device.command(line)
    device.tap("no2", hold_ms=1100)
    assert grains(device)[0] == 3 + 5  # a minus, and its line
    device.wait(2000)
    assert device.parts.bulbs() == showing(boot(), 35)
