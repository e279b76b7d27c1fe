"""The wiring diagrams, the Wokwi file and the routed board all agree with the firmware's pins."""

from functools import cache
from itertools import pairwise

import pytest

from firmware.drivers import board
from tests.hardware import circuits
from tests.hardware.circuits import SEATS

SOURCES = {
    "starter": lambda: circuits.from_wireviz("starter"),
    "full": lambda: circuits.from_wireviz("full"),
    "wokwi": circuits.from_wokwi,
    "board": circuits.from_board,
    "crossed board": lambda: circuits.from_board(crossed=True),
}
REAL = [source for source in SOURCES if source != "wokwi"]
COMPLETE = [source for source in SOURCES if source != "starter"]


@cache
def load(source):
    return SOURCES[source]()


def at_five_volts(source, gpio):
    return f"GP{gpio}" if source == "wokwi" else load(source).shifted(gpio)


@pytest.mark.parametrize("source", SOURCES)
def test_each_button_closes_its_pin_to_ground(source):
    circuit = load(source)
    buttons = {"SPIN": board.SPIN_PIN, "TIMER": board.TIMER_PIN, "UNDO": board.UNDO_PIN}
    for seat in (1, 2) if source == "starter" else SEATS:
        buttons |= {f"YES{seat}": board.YES_PINS[seat - 1], f"NO{seat}": board.NO_PINS[seat - 1]}
    for name, gpio in buttons.items():
        assert f"{name}.signal" in circuit.net(f"GP{gpio}")
        assert f"{name}.GND" in circuit.net("GND")


@pytest.mark.parametrize("source", SOURCES)
def test_no_two_of_the_picos_pins_are_joined(source):
    pins = set(circuits.PICO_PINS)
    for pin in pins:
        assert load(source).net(pin) & pins == {pin}


@pytest.mark.parametrize("source", SOURCES)
def test_the_led_chain_is_the_ring_then_the_seats(source):
    circuit = load(source)
    data = at_five_volts(source, board.LED_PIN)
    assert "RING.IN" in (circuit.net(data) if source == "wokwi" else circuit.across("R1", data))
    lights = {"starter": 0, "full": 1}.get(source, 8)  # the diagram draws the eight as one
    chain = ["RING", *(f"LIGHT{seat}" for seat in SEATS[:lights])]
    for first, second in pairwise(chain):
        assert f"{second}.IN" in circuit.net(f"{first}.OUT")
    for part in chain:
        assert f"{part}.VCC" in circuit.net("VBUS")
        assert f"{part}.GND" in circuit.net("GND")


@pytest.mark.parametrize("source", COMPLETE)
def test_the_upper_matrix_is_first_in_the_chain(source):
    circuit = load(source)
    assert "UPPER.DIN" in circuit.net(at_five_volts(source, board.MATRIX_MOSI_PIN))
    assert "LOWER.DIN" in circuit.net("UPPER.DOUT") - circuit.net("UPPER.DIN")
    for matrix in ("UPPER", "LOWER"):
        assert f"{matrix}.CS" in circuit.net(at_five_volts(source, board.MATRIX_CS_PIN))
        assert f"{matrix}.CLK" in circuit.net(at_five_volts(source, board.MATRIX_SCK_PIN))
        assert f"{matrix}.VCC" in circuit.net("VBUS")
        assert f"{matrix}.GND" in circuit.net("GND")


@pytest.mark.parametrize("source", COMPLETE)
def test_the_screen_runs_from_3v3(source):
    sda, scl = f"GP{board.SCREEN_SDA_PIN}", f"GP{board.SCREEN_SCL_PIN}"
    for pin, to in {"SDA": sda, "SCL": scl, "VCC": "3V3", "GND": "GND"}.items():
        assert f"SCREEN.{pin}" in load(source).net(to)


@pytest.mark.parametrize("source", REAL)
def test_the_shifter_is_powered_decoupled_and_has_cs_pulled_up(source):
    circuit = load(source)
    assert {"U1.VCC", "C2.1"} <= circuit.net("VBUS")
    assert {"U1.GND", "C2.2"} <= circuit.net("GND")
    assert "GND" in circuit.across("C1", "VBUS")
    assert "3V3" in circuit.across("R2", f"GP{board.MATRIX_CS_PIN}")
    pins = (board.LED_PIN, board.MATRIX_CS_PIN, board.MATRIX_SCK_PIN, board.MATRIX_MOSI_PIN)
    assert len({circuit.shifted(gpio) for gpio in pins}) == 4


@pytest.mark.parametrize("source", REAL)
def test_a_transistor_switches_the_buzzer_with_a_diode_across_it(source):
    circuit = load(source)
    assert "Q1.B" in circuit.across("R4", f"GP{board.BUZZER_PIN}")
    assert "GND" in circuit.across("R5", "Q1.B")
    assert "Q1.E" in circuit.net("GND")
    assert {"BZ1.1", "D1.1"} <= circuit.across("R3", "VBUS")  # pin 1 is the cathode
    assert {"BZ1.2", "D1.2"} <= circuit.net("Q1.C") - circuit.net("BZ1.1")


def test_wokwis_buzzer_is_on_its_pin():
    assert "BUZZER.2" in load("wokwi").net(f"GP{board.BUZZER_PIN}")
    assert "BUZZER.1" in load("wokwi").net("GND")


@pytest.mark.parametrize("seat", SEATS)
def test_a_pod_reaches_its_pins_only_through_resistors(seat):
    circuit = load("board")
    yes, no = f"GP{board.YES_PINS[seat - 1]}", f"GP{board.NO_PINS[seat - 1]}"
    assert f"J{seat}.1" in circuit.across(f"R{seat}1", yes) - circuit.net(yes)
    assert f"J{seat}.3" in circuit.across(f"R{seat}2", no) - circuit.net(no)
    assert f"J{seat}.2" in circuit.net("GND")
