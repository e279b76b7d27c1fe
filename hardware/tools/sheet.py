"""A KiCad schematic sheet to draw on, in steps of 2.54 mm."""

import uuid
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import sexpdata
from sexpdata import Symbol

from hardware.tools import circuit, nodes, paths
from hardware.tools.layout import Point, turn
from hardware.tools.library import PITCH, font
from hardware.tools.nodes import Node, child, children, tag_of

RIGHT, UP, LEFT, DOWN = 0, 90, 180, 270  # KiCad's angles run anticlockwise


class Pin(NamedTuple):
    at: Point
    facing: int
    net: str | None

    def out(self, steps: float) -> Point:
        dx, dy = turn(steps, 0, -self.facing)
        return round(self.at[0] + dx, 3), round(self.at[1] + dy, 3)


def stable_id(name: str) -> str:
    """The same id on each rebuild, so that a diff shows only what changed."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"spinglass {name}"))


@cache
def _library(name: str) -> dict[str, Node]:
    symbols = children(nodes.read(paths.symbol_library(name)), "symbol")
    return {symbol[1]: symbol for symbol in symbols}


def _definition(symbol_id: str) -> Node:
    """A library symbol as a schematic embeds it: with its parent's drawing filled in."""
    library, name = symbol_id.split(":")
    symbol = parent = _library(library)[name]
    while children(parent, "extends"):
        parent = _library(library)[child(parent, "extends")[1]]
    options = [item for item in parent[2:] if tag_of(item) not in ("property", "symbol")]
    units = [
        [Symbol("symbol"), unit[1].replace(parent[1], name, 1), *unit[2:]]
        for unit in children(parent, "symbol")
    ]
    fields = {item[1]: item for source in (parent, symbol) for item in children(source, "property")}
    return [Symbol("symbol"), symbol_id, *options, *fields.values(), *units]


def _mm(point: Point) -> str:
    return f"{point[0] * PITCH:.3f} {point[1] * PITCH:.3f}"


class Sheet:
    """Every pin that `wire` does not join ends in its net's label or power symbol."""

    def __init__(self, parts: dict[str, circuit.Part]) -> None:
        self._parts = parts
        self._items: list[str] = []
        self._definitions: dict[str, Node] = {}
        self._pins: dict[str, Pin] = {}
        self._joined: set[Point] = set()
        self._power_symbols = 0

    def block(self, title: str, x: float, y: float, width: float, height: float) -> None:
        corners = f"(start {_mm((x, y))}) (end {_mm((x + width, y + height))})"
        self._add(f"rectangle {corners} (stroke (width 0) (type dash)) (fill (type none))")
        self.note(title, x + 1, y + 1, size=2)

    def note(self, text: str, x: float, y: float, size: float = 1.27) -> None:
        text = text.replace("\n", "\\n")
        self._add(f'text "{text}" (at {_mm((x, y))} 0) {font(size, "(justify left top)")}')

    def place(
        self,
        reference: str,
        x: float,
        y: float,
        caption: Point = (0, -2),
        angle: int = 0,
        unit: int = 1,
    ) -> None:
        """Draws a part, with its reference and value at `caption` from its middle."""
        part = self._parts[reference]
        cx, cy = x + caption[0], y + caption[1]
        fields = [
            ("Reference", reference, (cx, cy - 0.4)),
            ("Value", part.value, (cx, cy + 0.4)),
            ("Footprint", part.kind.footprint, None),
        ]
        self._symbol(part.kind.symbol, (x, y), angle, unit, fields, part.kind is not circuit.HOLE)
        for drawing in children(self._definitions[part.kind.symbol], "symbol"):
            _, drawn_unit, style = drawing[1].rsplit("_", 2)
            if int(drawn_unit) not in (0, unit) or int(style) > 1:
                continue
            for pin in children(drawing, "pin"):
                px, py, inwards = nodes.numbers(pin, "at")
                dx, dy = turn(px / PITCH, -py / PITCH, -angle)
                number = int(child(pin, "number")[1])
                self._pins[f"{reference}.{number}"] = Pin(
                    (round(x + dx, 3), round(y + dy, 3)),
                    (int(inwards) + 180 + angle) % 360,
                    part.nets.get(number),
                )

    def wire(self, start: str, end: str, label: bool = True) -> None:
        """Joins two pins, such as "R1.2" and "U1.3", and names the net at the first."""
        a, b = self._pins[start], self._pins[end]
        if a.net is None or a.net != b.net:
            raise ValueError(f"{start} and {end} are not on one net")
        near_end = b.out(1) if b.facing in (LEFT, RIGHT) else b.at
        self._line(a.at, (near_end[0], a.at[1]), near_end, b.at)
        for pin in (a, b):
            if pin.at in self._joined:
                self._add(f"junction (at {_mm(pin.at)})")
            self._joined.add(pin.at)
        if label:
            leftwards = b.at[0] < a.at[0]
            at = (a.at[0] + (-0.5 if leftwards else 0.5), a.at[1])
            self._label(a.net, at, LEFT if leftwards else RIGHT)

    def text(self, title_block: str) -> str:
        for pin in self._pins.values():
            if pin.at not in self._joined:
                self._joined.add(pin.at)
                self._finish(pin)
        definitions = "\n".join(sexpdata.dumps(node) for node in self._definitions.values())
        items = "\n".join(self._items)
        return f"""(kicad_sch (version 20250114) (generator "spinglass") (uuid "{stable_id("/")}")
(paper "A3") (title_block {title_block})
(lib_symbols
{definitions})
{items}
(sheet_instances (path "/" (page "1"))))
"""

    def _finish(self, pin: Pin) -> None:
        if pin.net is None:
            self._add(f"no_connect (at {_mm(pin.at)})")
            return
        if pin.net not in circuit.POWER_NETS:
            self._line(pin.at, pin.out(1))
            self._label(pin.net, pin.out(1), pin.facing)
            return
        self._power_symbols += 1
        # A sideways symbol stands off far enough to clear its neighbours' labels.
        reach, caption = (1, 2.5) if pin.facing in (UP, DOWN) else (5, 7.1)
        self._line(pin.at, pin.out(reach))
        angle = (pin.facing - (DOWN if pin.net == circuit.GND else UP)) % 360
        fields = [
            ("Reference", f"#PWR{self._power_symbols:03}", None),
            ("Value", pin.net, pin.out(caption)),
        ]
        self._symbol(f"power:{pin.net}", pin.out(reach), angle, 1, fields, in_bom=True)

    def _symbol(
        self,
        symbol_id: str,
        at: Point,
        angle: int,
        unit: int,
        fields: list[tuple[str, str, Point | None]],
        in_bom: bool,
    ) -> None:
        self._definitions[symbol_id] = _definition(symbol_id)
        reference = fields[0][1]
        shown = " ".join(
            f'(property "{name}" "{value}" (at {_mm(where or at)} {angle % 180})'
            f" {font(more='' if where else '(hide yes)')})"
            for name, value, where in fields
        )
        instance = f'(path "/{stable_id("/")}" (reference "{reference}") (unit {unit}))'
        self._add(
            f'symbol (lib_id "{symbol_id}") (at {_mm(at)} {angle}) (unit {unit})'
            f" (in_bom {'yes' if in_bom else 'no'}) (on_board yes) {shown}"
            f' (instances (project "spinglass" {instance}))',
            f"{reference}/{unit}",
        )

    def _line(self, *points: Point) -> None:
        for a, b in pairwise(points):
            if a != b:
                self._add(f"wire (pts (xy {_mm(a)}) (xy {_mm(b)}))")

    def _label(self, net: str, at: Point, facing: int) -> None:
        side = "left" if facing in (RIGHT, UP) else "right"
        self._add(f'label "{net}" (at {_mm(at)} {facing}) {font(more=f"(justify {side} bottom)")}')

    def _add(self, item: str, name: str = "") -> None:
        self._items.append(f'({item} (uuid "{stable_id(name or item)}"))')
