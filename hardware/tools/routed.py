"""The committed board, read from its file without KiCad."""

from typing import NamedTuple

from hardware.tools import nodes, paths
from hardware.tools.layout import PAGE_CENTRE, Place, Point
from hardware.tools.nodes import Node, child, children, numbers, tag_of


class Pad(NamedTuple):
    number: str
    function: str
    net: str
    at: Point


class Footprint(NamedTuple):
    reference: str
    value: str
    name: str
    place: Place  # of its origin, from the table's centre
    pads: list[Pad]
    courtyard: list[Point]  # the box around it


def centred(x: float, y: float) -> Point:
    return x - PAGE_CENTRE[0], y - PAGE_CENTRE[1]


def _last(node: Node, tag: str) -> str:
    return str(found[0][-1]) if (found := children(node, tag)) else ""


def _courtyard(node: Node) -> list[Point]:
    points: list[list[float]] = []
    for shape in node:
        if not isinstance(shape, list) or _last(shape, "layer") != "F.CrtYd":
            continue
        if tag_of(shape) == "fp_circle":
            (x, y), (end_x, _) = numbers(shape, "center"), numbers(shape, "end")
            radius = abs(end_x - x)
            points += [[x - radius, y - radius], [x + radius, y + radius]]
        elif tag_of(shape) == "fp_poly":
            points += [[float(x), float(y)] for _, x, y in children(child(shape, "pts"), "xy")]
        elif tag_of(shape) != "zone":
            points += [numbers(shape, "start"), numbers(shape, "end")]
    xs, ys = zip(*points, strict=True)
    return [(min(xs), min(ys)), (max(xs), min(ys)), (max(xs), max(ys)), (min(xs), max(ys))]


def _footprint(node: Node) -> Footprint:
    x, y, *anticlockwise = numbers(node, "at")
    place = Place(*centred(x, y), -sum(anticlockwise))
    pads = [
        Pad(
            str(pad[1]),
            _last(pad, "pinfunction"),
            _last(pad, "net"),
            place.point(*numbers(pad, "at")[:2]),
        )
        for pad in children(node, "pad")
    ]
    fields = nodes.properties(node)
    courtyard = [place.point(*corner) for corner in _courtyard(node)]
    return Footprint(fields["Reference"], fields["Value"], node[1], place, pads, courtyard)


def footprints() -> dict[str, Footprint]:
    found = map(_footprint, children(nodes.read(paths.BOARD), "footprint"))
    return {footprint.reference: footprint for footprint in sorted(found)}
