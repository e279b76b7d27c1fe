"""The full device as a Wokwi diagram, laid out like the table.

Simulated parts need no level shifter and no transistor, so they are wired straight to the pins.
"""

import json

from firmware.drivers import board
from hardware.tools import paths
from hardware.tools.layout import RING_SIZE, SEATS, Place, place_of, seat_place

FILE = paths.WIRING / "diagram.json"
PIXELS_PER_MM = 5
# Wokwi places a part by its top left corner. These are rough, in pixels.
HALF_SIZES = {"wokwi-led-ring": (95, 95), "wokwi-neopixel": (10, 10), "wokwi-pushbutton": (34, 22)}
GND, VBUS = "pico:GND.8", "pico:VBUS"


class _Diagram:
    def __init__(self) -> None:
        self.parts: list[dict[str, object]] = []
        self.connections: list[list[object]] = []

    def add(
        self, kind: str, name: str, place: Place, wires: dict[str, int | str], **attrs: str
    ) -> None:
        """`wires` gives each pin a GPIO number or another part's pin."""
        half_x, half_y = HALF_SIZES.get(kind, (50, 45))
        left, top = round(place.x * PIXELS_PER_MM) - half_x, round(place.y * PIXELS_PER_MM) - half_y
        self.parts.append({"type": kind, "id": name, "left": left, "top": top, "attrs": attrs})
        for pin, to in wires.items():
            end = f"pico:GP{to}" if isinstance(to, int) else to
            # A wire with no colour is hidden; forty ground and supply wires would bury the rest.
            colour = "" if end in (GND, VBUS) else "green"
            self.connections.append([f"{name}:{pin}", end, colour, []])

    def button(self, name: str, place: Place, gpio: int, label: str, colour: str) -> None:
        self.add(
            "wokwi-pushbutton", name, place, {"1.l": gpio, "2.l": GND}, label=label, color=colour
        )


def text() -> str:
    diagram = _Diagram()
    diagram.add("wokwi-pi-pico", "pico", Place(115, -20), {})
    diagram.button("spin", place_of("spin"), board.SPIN_PIN, "SPIN", "yellow")
    diagram.button("timer", place_of("timer"), board.TIMER_PIN, "TIMER", "blue")
    diagram.button("undo", place_of("undo"), board.UNDO_PIN, "UNDO", "white")
    ring: dict[str, int | str] = {"VCC": VBUS, "GND": GND, "DIN": board.LED_PIN}
    diagram.add("wokwi-led-ring", "ring", place_of("ring"), ring, pixels=str(RING_SIZE))
    previous = "ring"
    for seat, yes, no in zip(SEATS, board.YES_PINS, board.NO_PINS, strict=True):
        diagram.button(f"yes{seat}", seat_place(seat, "yes"), yes, f"YES {seat}", "green")
        diagram.button(f"no{seat}", seat_place(seat, "no"), no, f"NO {seat}", "red")
        light: dict[str, int | str] = {"VDD": VBUS, "VSS": GND, "DIN": f"{previous}:DOUT"}
        previous = f"light{seat}"
        diagram.add("wokwi-neopixel", previous, seat_place(seat, "light"), light)
    for bulb, data in (("upper", f"pico:GP{board.MATRIX_MOSI_PIN}"), ("lower", "upper:DOUT")):
        matrix: dict[str, int | str] = {"V+": VBUS, "GND": GND, "DIN": data}
        matrix |= {"CS": board.MATRIX_CS_PIN, "CLK": board.MATRIX_SCK_PIN}
        diagram.add("wokwi-max7219-matrix", bulb, place_of(f"{bulb}_matrix"), matrix, layout="fc16")
        diagram.parts[-1]["rotate"] = 45
    screen: dict[str, int | str] = {"VCC": "pico:3V3", "GND": GND}
    screen |= {"SDA": board.SCREEN_SDA_PIN, "SCL": board.SCREEN_SCL_PIN}
    address = f"{board.SCREEN_ADDRESS:#x}"
    diagram.add("board-ssd1306", "screen", place_of("screen"), screen, i2cAddress=address)
    diagram.add("wokwi-buzzer", "buzzer", place_of("buzzer"), {"1": GND, "2": board.BUZZER_PIN})

    def rows(items: list[dict[str, object]] | list[list[object]]) -> str:
        return ",\n".join(f"    {json.dumps(item)}" for item in items)

    return f"""{{
  "version": 1,
  "author": "Spinglass",
  "editor": "wokwi",
  "parts": [
{rows(diagram.parts)}
  ],
  "connections": [
{rows(diagram.connections)}
  ]
}}
"""


def write() -> None:
    FILE.write_text(text(), encoding="utf-8")
