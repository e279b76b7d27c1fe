"""The board's parts: what each is, where it sits and what its pins join."""

from dataclasses import dataclass

from firmware.drivers import board
from hardware.tools import layout
from hardware.tools.layout import SEATS, Place, place_of, seat_axes, seat_place

POWER_NETS = GND, V5, V3 = "GND", "+5V", "+3V3"

# From the Pico's datasheet: the header pins that carry GP0 to GP22, then GP26 to GP28.
PICO_PADS = dict(
    zip(
        [*range(23), 26, 27, 28],
        [pad for pad in range(1, 35) if pad % 5 != 3 and pad != 30],
        strict=True,
    )
)
PICO_INSET = 1.8  # its USB socket sticks out by most of this
PICO_GROUND_PADS = (3, 8, 13, 18, 23, 28, 38)


@dataclass(frozen=True)
class Kind:
    symbol: str
    footprint: str
    height_mm: float  # above the board; 0 where the case has a closer model of its own
    middle: layout.Point = (0, 0)  # the point of the footprint that a part's place refers to


PICO = Kind("MCU_Module:RaspberryPi_Pico", "Module:RaspberryPi_Pico_Common_THT", 0, (8.89, 24.13))
SHIFTER = Kind("74xx:74AHCT125", "Package_DIP:DIP-14_W7.62mm_Socket", 9, (3.81, 7.62))
RESISTOR = Kind(
    "Device:R", "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal", 3, (5.08, 0)
)
CERAMIC = Kind("Device:C", "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P2.50mm", 7, (1.25, 0))
ELECTROLYTIC = Kind("Device:C_Polarized", "Capacitor_THT:CP_Radial_D6.3mm_P2.50mm", 13, (1.25, 0))
DIODE = Kind("Device:D", "Diode_THT:D_DO-35_SOD27_P10.16mm_Horizontal", 3, (5.08, 0))
NPN = Kind("Transistor_BJT:2N3904", "Package_TO_SOT_THT:TO-92_Inline_Wide", 9, (2.54, 0))
BUZZER = Kind("Device:Buzzer", "Buzzer_Beeper:MagneticBuzzer_ProSignal_ABT-410-RC", 10, (3.25, 0))
CROSSOVER = Kind(
    "Connector_Generic:Conn_02x02_Odd_Even",
    "Connector_PinHeader_2.54mm:PinHeader_2x02_P2.54mm_Vertical",
    9,
    (1.27, 1.27),
)
POD_SOCKET = Kind("Connector_Generic:Conn_01x03", "spinglass:Pod", 6.1)
HOLE = Kind("Mechanical:MountingHole", "MountingHole:MountingHole_3.2mm_M3", 0)
SWITCH = Kind("Switch:SW_Push", "spinglass:Switch", 0)
MATRIX = Kind("spinglass:Matrix", "spinglass:Matrix", 0)
SCREEN = Kind("spinglass:Screen", "spinglass:Screen", 0)
RING = Kind("spinglass:Ring", "spinglass:Ring", 0)
LIGHT = Kind("spinglass:Light", "spinglass:Light", 0)


@dataclass(frozen=True)
class Part:
    reference: str
    value: str
    kind: Kind
    place: Place
    nets: dict[int, str]  # by pin number; a pin left out is not connected


def _part(reference: str, value: str, kind: Kind, place: Place, *nets: str | None) -> Part:
    """A part whose nets are given in the order of its pins."""
    return Part(reference, value, kind, place, {n: net for n, net in enumerate(nets, 1) if net})


def _pico() -> Part:
    signals = {
        board.SPIN_PIN: "SPIN",
        board.TIMER_PIN: "TIMER",
        board.UNDO_PIN: "UNDO",
        board.LED_PIN: "LED",
        board.MATRIX_CS_PIN: "CS",
        board.MATRIX_SCK_PIN: "SCK",
        board.MATRIX_MOSI_PIN: "MOSI",
        board.SCREEN_SDA_PIN: "SDA",
        board.SCREEN_SCL_PIN: "SCL",
        board.BUZZER_PIN: "TONE",
    }
    for seat, yes, no in zip(SEATS, board.YES_PINS, board.NO_PINS, strict=True):
        signals |= {yes: f"YES{seat}", no: f"NO{seat}"}
    nets = {PICO_PADS[gpio]: net for gpio, net in signals.items()}
    nets |= dict.fromkeys(PICO_GROUND_PADS, GND) | {36: V3, 40: V5}
    corner = Place(0, 0, layout.USB_DEGREES)
    place = corner.then(0, layout.USB_EDGE - PICO_INSET - layout.PICO_LENGTH / 2, 180)
    return Part("A1", "Pico", PICO, place, nets)


def _shifter() -> list[Part]:
    nets = {7: GND, 14: V5}
    gates = {"LED": (1, 2, 3), "CS": (4, 5, 6), "SCK": (10, 9, 8), "MOSI": (13, 12, 11)}
    for signal, (enable, low_side, high_side) in gates.items():
        nets |= {enable: GND, low_side: signal, high_side: f"{signal}_5V"}
    return [
        Part("U1", "74AHCT125", SHIFTER, Place(40, 32), nets),
        _part("C1", "100n", CERAMIC, Place(50, 24.5), V5, GND),
        _part("C2", "100u", ELECTROLYTIC, Place(39, -27), V5, GND),
        _part("R1", "330", RESISTOR, Place(24.5, 29.5), "RING_IN", "LED_5V"),
        _part("R2", "10k", RESISTOR, Place(24.5, 35.5), V3, "CS"),
    ]


def _buzzer() -> list[Part]:
    buzzer = place_of("buzzer")
    return [
        _part("BZ1", "Passive buzzer", BUZZER, buzzer.then(0, 0, 90), "COIL_HIGH", "COIL_LOW"),
        _part("D1", "1N4148", DIODE, buzzer.then(-10.5, 0, 90), "COIL_HIGH", "COIL_LOW"),
        _part("Q1", "2N3904", NPN, buzzer.then(-20, 2.5), GND, "BASE", "COIL_LOW"),
        _part("R3", "82", RESISTOR, buzzer.then(-20, -6), V5, "COIL_HIGH"),
        _part("R4", "1k", RESISTOR, buzzer.then(-20, 14), "BASE", "TONE"),
        _part("R5", "10k", RESISTOR, buzzer.then(-20, 8.5), "BASE", GND),
    ]


def _matrix(number: int, bulb: str, degrees: int, data_in: str, data_out: str | None) -> list[Part]:
    place = place_of(f"{bulb}_matrix", degrees)
    a, b = f"{bulb.upper()}_A", f"{bulb.upper()}_B"
    headers = [net for data in (a, b) for net in (V5, GND, data, "CS_5V", "SCK_5V")]
    return [
        _part(f"DS{number}", "MAX7219 matrix", MATRIX, place, *headers),
        _part(f"JP{number}", "Crossover", CROSSOVER, place, data_in, a, b, data_out),
    ]


def _modules() -> list[Part]:
    screen = place_of("screen")
    return [
        *_matrix(1, "upper", 45, "MOSI_5V", "NECK"),
        *_matrix(2, "lower", -45, "NECK", None),
        _part("DS3", "OLED", SCREEN, screen, "SCREEN_A", "SCREEN_B", "SCL", "SDA"),
        _part("JP3", "Crossover", CROSSOVER, screen, GND, "SCREEN_A", "SCREEN_B", V3),
        _part("DS4", "24-LED ring", RING, place_of("ring"), V5, GND, "RING_IN", "LIGHT1"),
    ]


def _seat(seat: int) -> list[Part]:
    axes = seat_axes(seat)
    yes, no = f"YES{seat}", f"NO{seat}"
    pod_yes, pod_no = f"POD_{yes}", f"POD_{no}"
    next_light = f"LIGHT{seat + 1}" if seat + 1 in SEATS else None
    light = (V5, GND, f"LIGHT{seat}", V5, GND, next_light)
    # The socket overhangs the board, to end flush with the case.
    socket = axes.then(0, layout.APOTHEM - 6.7)
    return [
        _part(f"SW{seat}1", "YES", SWITCH, seat_place(seat, "yes", 90), GND, yes),
        _part(f"SW{seat}2", "NO", SWITCH, seat_place(seat, "no", 90), GND, no),
        _part(f"DS{seat}1", "NeoPixel", LIGHT, seat_place(seat, "light", 180), *light),
        _part(f"R{seat}1", "1k", RESISTOR, axes.then(-8.5, layout.APOTHEM - 24, 90), yes, pod_yes),
        _part(f"R{seat}2", "1k", RESISTOR, axes.then(8.5, layout.APOTHEM - 24, 90), no, pod_no),
        _part(f"J{seat}", "Pod", POD_SOCKET, socket, pod_yes, GND, pod_no),
    ]


def _holes() -> list[Part]:
    corners = [degrees for degrees in layout.CORNER_DEGREES if degrees != layout.USB_DEGREES]
    screws = [Place(*layout.turn(0, layout.CORNER_RADIUS - 8, degrees)) for degrees in corners]
    pegs = [Place(*place_of("ring", degrees).point(0, 26)) for degrees in (51, 123, 267)]
    holes = [("Screw", place) for place in screws] + [("Peg", place) for place in pegs]
    return [_part(f"H{n}", use, HOLE, place) for n, (use, place) in enumerate(holes, 1)]


def parts() -> dict[str, Part]:
    found = [_pico(), *_shifter(), *_buzzer(), *_modules(), *_holes()]
    for number, name in enumerate(("SPIN", "TIMER", "UNDO"), 1):
        found.append(_part(f"SW{number}", name, SWITCH, place_of(name.lower()), GND, name))
    for seat in SEATS:
        found += _seat(seat)
    return {part.reference: part for part in found}
