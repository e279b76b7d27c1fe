"""The self-test, answered by a maker who goes only by what the parts show."""

import itertools

import pytest

from firmware.engine.buttons import NAMES
from spinglass.sim.parts import Parts
from tests.firmware.views.reading import shows

CORNERS = {"Top": (0, 0), "Right": (0, 7), "Bottom": (7, 7), "Left": (7, 0)}  # row, column
IN_A_HURRY = {"walk": "Yes", "buzzer": "Yes"}


class Maker:
    """`first` is the LED that faces seat 1. Each matrix is glued in turned, and maybe mirrored."""

    def __init__(self, device, first=0, mounts=((0, False), (0, False))):
        self.device, self.first, self.mounts = device, first, mounts

    def ask(self, words=""):
        test = self.device.command(f"selftest {words}")["selftest"]
        self.device.wait(40)
        return test

    def run(self, **overrides):
        """Returns the faults. `overrides` are answers, by step, in place of what is seen."""
        self.device.wait(500)
        test = self.ask("start")
        while (step := test["step"]) != "done":
            if step == "buttons" and step not in overrides:
                self.device.tap(*test["unpressed"])
                test = self.ask()
            else:
                answer = overrides.get(step) or getattr(self, step.removesuffix("_again"))(test)
                test = self.ask(f"choose {test['options'].index(answer)}")
        self.ask("stop")
        return test["faults"]

    def lit(self):
        return [led for led, colour in enumerate(self.device.parts.leds.colours()) if any(colour)]

    def dots(self, test):
        return "Yes" if self.device.parts.bulbs() == [[0xFF] * 8] * 2 else "No"

    def seen_on(self, matrix):
        turns, mirrored = self.mounts[matrix]
        rows = self.device.parts.bulbs()[matrix]
        dots = {(y, x) for y in range(8) for x in range(8) if rows[y] & 0x80 >> x}
        if mirrored:
            dots = {(y, 7 - x) for y, x in dots}
        for _ in range(turns):
            dots = {(x, 7 - y) for y, x in dots}
        return dots

    def corner(self, matrix):
        [corner] = [name for name, dot in CORNERS.items() if dot in self.seen_on(matrix)]
        return corner

    def upper(self, test):
        return self.corner(0)

    def lower(self, test):
        return self.corner(1)

    def colour(self, test):
        assert self.lit() == [0]
        colours = zip(("Red", "Green", "Blue"), self.device.parts.ring()[0], strict=True)
        [colour] = [name for name, level in colours if level]
        return colour

    def white(self, test):
        if self.lit() == [1]:
            return "The next one"
        assert (self.lit(), all(self.device.parts.ring()[0])) == ([0], True)
        return "Same, in white"

    def step_until(self, test, looks_right):
        for index, option in enumerate(test["options"]):
            self.ask(f"show {index}")
            if looks_right():
                return option
        raise AssertionError(f"nothing looked right: {test['question']}")

    def ring_size(self, test):
        return self.step_until(test, lambda: self.lit() == list(range(self.device.parts.ring_size)))

    def ring_first(self, test):
        size, step = self.device.parts.ring_size, self.clockwise_step()
        facing = {(self.first + step * led) % size for led in range(int(size / 8 + 0.5))}
        return self.step_until(test, lambda: set(self.lit()) == facing)

    def clockwise_step(self):
        return -1 if self.device.parts.ring_anticlockwise else 1

    def walk(self, test):
        size, visited = self.device.parts.ring_size, []
        clockwise = [(self.first + self.clockwise_step() * led) % size for led in range(size)]
        for _ in range(3 * (size + 9)):  # three looks for each step of the light
            visited += [led for led in self.lit() if led not in visited]
            self.device.wait(40)
        after_the_seats = visited.index(size + 7) + 1
        visited = visited[after_the_seats:] + visited[:after_the_seats]
        if clockwise[clockwise.index(visited[0]) - 1] == visited[1]:
            return "Anticlockwise"
        in_order = visited == clockwise + list(range(size, size + 8))
        return "Yes" if in_order else "No"

    def buzzer(self, test):
        self.device.parts.buzzer.changes.clear()
        self.device.wait(2500)
        return "Yes" if len({tone.hz for tone in self.device.parts.buzzer.changes}) > 3 else "No"


def test_a_device_built_as_drawn_passes_and_keeps_its_settings(either_device):
    before = either_device.command("get")
    assert Maker(either_device).run() == []
    assert either_device.command("get") == before


@pytest.mark.parametrize("white", ["", "W"])
@pytest.mark.parametrize("colours", list(map("".join, itertools.permutations("RGB"))))
def test_it_finds_the_colour_order(boot, colours, white):
    device = boot(parts=Parts(ring_size=12, led_order=colours + white))
    assert Maker(device).run(**IN_A_HURRY) == []
    assert device.command("get led.order")["settings"] == {"led.order": colours + white}


@pytest.mark.parametrize(
    ("size", "first", "order"), [(12, 11, "GRB"), (16, 5, "RGB"), (60, 37, "GRBW")]
)
def test_it_finds_the_ring_and_then_each_seat_has_its_light(boot, size, first, order):
    device = boot(parts=Parts(ring_size=size, led_order=order))
    maker = Maker(device, first)
    assert maker.run() == []
    device.power_cycle()
    device.tap("yes1")
    device.wait(500)
    *sector, seat_light = maker.lit()
    assert seat_light == size
    assert sorted((led - first) % size for led in sector) == list(range(len(sector)))


@pytest.mark.parametrize(("size", "first"), [(12, 0), (16, 0), (16, 15), (24, 7), (60, 37)])
@pytest.mark.parametrize(("anticlockwise", "before"), [(True, "off"), (True, "on"), (False, "on")])
def test_it_finds_which_way_the_ring_runs(boot, size, first, anticlockwise, before):
    device = boot(parts=Parts(ring_size=size, ring_anticlockwise=anticlockwise))
    device.command(f"set ring.reverse {before}")
    assert Maker(device, first).run(buzzer="Yes") == []
    device.power_cycle()
    found = {"ring.size": size, "ring.first": first, "ring.reverse": ("off", "on")[anticlockwise]}
    assert device.command("get")["settings"].items() >= found.items()


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_it_stands_the_hourglass_upright(boot, turns, mirrored):
    upright = Maker(boot())
    maker = Maker(boot(), mounts=((turns, mirrored), ((turns + 1) % 4, not mirrored)))
    assert maker.run(ring_size="24", **IN_A_HURRY) == []
    for each in (upright, maker):
        each.device.command("set timer.seconds 5")
        each.device.wait(1000)
    for matrix in (0, 1):
        # A mirrored module swaps left and right, so compare the grains' heights.
        heights = [sorted(map(sum, each.seen_on(matrix))) for each in (upright, maker)]
        assert heights[0] == heights[1] != []
        for each in (upright, maker):
            each.device.tap("timer")
            each.device.wait(5500)


@pytest.mark.parametrize(
    ("step", "answer", "clue"),
    [
        ("colour", "None is lit", "GP16"),
        ("walk", "No", "DOUT"),
        ("upper", "None", "GP17"),
        ("lower", "None", "lower matrix"),
        ("dots", "No", "socket"),
        ("buzzer", "No", "GP22"),
    ],
)
def test_a_fault_says_where_to_look(device, step, answer, clue):
    [fault] = Maker(device).run(**IN_A_HURRY | {"ring_size": "24", step: answer})
    assert clue in fault


def test_a_starter_with_no_matrices_has_no_fault(device):
    assert Maker(device).run(upper="Not fitted") == []


def at_the_buttons(device):
    device.command("selftest start")
    for _ in range(10):
        device.tap("spin")
    assert device.command("selftest")["selftest"]["unpressed"] == NAMES


def test_it_can_be_worked_from_the_device_alone(device):
    at_the_buttons(device)
    for button in NAMES:
        device.tap(button)
    assert shows(device, "All is well.")
    device.tap("spin")
    assert shows(device, "Spinglass")


def test_a_dead_button_is_named_with_its_pin(device):
    at_the_buttons(device)
    for button in [name for name in NAMES if name != "no3"] + ["spin"]:
        device.tap(button)
    [fault] = device.command("selftest")["selftest"]["faults"]
    assert "no3: check GP5" in fault


@pytest.mark.parametrize("order", ["GRB", "BGRW", "RBG"])
def test_it_says_what_it_is_and_spin_alone_changes_nothing(boot, order):
    device = boot()
    for line in (f"led.order {order}", "ring.size 16", "ring.first 3", "matrix.lower.rotation 90"):
        device.command(f"set {line}")
    before = device.command("get")
    device.tap("undo", hold_ms=1100)
    device.tap("timer", hold_ms=1100)
    assert shows(device, "Self-test")
    while device.command("selftest")["selftest"]:
        device.tap("spin")
    assert device.command("get") == before


@pytest.mark.parametrize("leave", ["undo", "stop", "power"])
def test_nothing_is_saved_until_the_end(device, leave):
    before, files = device.command("get"), device.flash.files()
    for words in ("start", "choose 2", "choose 0", "choose 1", "choose 0"):
        device.command(f"selftest {words}")
    assert device.command("get led.order")["settings"] == {"led.order": "BRGW"}
    if leave == "undo":
        device.tap("undo")
        assert shows(device, "Self-test left")
    else:
        device.command("selftest stop") if leave == "stop" else device.power_cycle()
    device.wait(2000)
    assert (device.command("get"), device.flash.files()) == (before, files)


def test_it_needs_no_screen(device):
    device.parts.screen.unplug()
    device.power_cycle()
    assert Maker(device).run(**IN_A_HURRY) == []


def test_the_tune_is_heard_though_muted_and_the_mute_stays(device):
    device.command("set volume 0")
    assert Maker(device).run(walk="Yes") == []
    device.parts.buzzer.changes.clear()
    device.tap("timer")
    assert not any(tone.hz for tone in device.parts.buzzer.changes)


@pytest.mark.parametrize("line", ["choose 4", "show x", "go"])
def test_a_wrong_answer_is_refused(device, line):
    assert device.command("selftest choose 0")["error"] == "not_now"
    before = device.command("selftest start")
    assert device.command(f"selftest {line}")["error"] == "bad_argument"
    assert device.command("selftest") == before
