"""Places, routes and pours the board, from the schematic's netlist."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import Any

import pcbnew

from hardware.tools import circuit, layout, nodes, paths, project, router, silkscreen
from hardware.tools.layout import PAGE_CENTRE, Place, Point
from hardware.tools.nodes import child, children
from hardware.tools.sheet import stable_id
from hardware.tools.shell import BuildError, run

COPPER = (pcbnew.F_Cu, pcbnew.B_Cu)
STITCH_PITCH_MM = 8
ROUTING_TRIES = 8
SCREW_KEEP_OUT_MM = 8  # no track runs under a screw's boss


def _vector(point: Point) -> Any:
    return pcbnew.VECTOR2I(*(round((a + b) * 1e6) for a, b in zip(point, PAGE_CENTRE, strict=True)))


def _point(vector: Any) -> Point:
    return vector.x / 1e6 - PAGE_CENTRE[0], vector.y / 1e6 - PAGE_CENTRE[1]


def _add_footprint(board: Any, part: circuit.Part) -> None:
    library, name = part.kind.footprint.split(":")
    footprint = pcbnew.FootprintLoad(str(paths.footprint_library(library)), name)
    board.Add(footprint)
    footprint.SetFPID(pcbnew.LIB_ID(library, name))
    footprint.SetPath(pcbnew.KIID_PATH(f"/{stable_id(f'{part.reference}/1')}"))
    footprint.SetReference(part.reference)
    footprint.SetValue(part.value)
    footprint.SetPosition(_vector(part.place.point(-part.kind.middle[0], -part.kind.middle[1])))
    footprint.SetOrientationDegrees(-part.place.degrees)
    footprint.Reference().SetVisible(part.kind is not circuit.HOLE)
    if place := silkscreen.reference_place(part):
        footprint.Reference().SetPosition(_vector(place[:2]))
        footprint.Reference().SetTextAngleDegrees(-place.degrees)


def _connect_pads(board: Any) -> None:
    netlist = paths.BUILD / "spinglass.net"
    run("kicad-cli", "sch", "export", "netlist", "-o", netlist, paths.SCHEMATIC)
    for entry in children(child(nodes.read(netlist), "nets"), "net"):
        net = pcbnew.NETINFO_ITEM(board, str(child(entry, "name")[1]))
        board.Add(net)
        for node in children(entry, "node"):
            for pad in board.FindFootprintByReference(str(child(node, "ref")[1])).Pads():
                if pad.GetNumber() == child(node, "pin")[1]:
                    pad.SetNet(net)
                    for function in children(node, "pinfunction"):
                        pad.SetPinFunction(str(function[1]))


def _draw_outline(board: Any) -> None:
    points = layout.outline()
    for start, end in pairwise([*points, points[0]]):
        edge = pcbnew.PCB_SHAPE(board, pcbnew.SHAPE_T_SEGMENT)
        edge.SetStart(_vector(start))
        edge.SetEnd(_vector(end))
        edge.SetLayer(pcbnew.Edge_Cuts)
        board.Add(edge)


def _print_label(board: Any, label: silkscreen.Label) -> None:
    text = pcbnew.PCB_TEXT(board)
    text.SetText(label.text)
    text.SetLayer(pcbnew.F_SilkS)
    text.SetPosition(_vector(label.place[:2]))
    text.SetTextAngleDegrees(-label.place.degrees)
    text.SetTextSize(pcbnew.VECTOR2I_MM(label.size_mm, label.size_mm))
    text.SetTextThickness(pcbnew.FromMM(label.size_mm * 0.15))
    board.Add(text)


def _pad_shape(pad: Any) -> router.Shape:
    size = pad.GetSize(pcbnew.F_Cu)
    width, height = size.x / 1e6, size.y / 1e6
    rounded = pad.GetShape(pcbnew.F_Cu) in (pcbnew.PAD_SHAPE_CIRCLE, pcbnew.PAD_SHAPE_OVAL)
    radius = min(width, height) / 2 if rounded else 0
    middle, degrees = _point(pad.GetPosition()), -pad.GetOrientationDegrees()
    return router.Shape(pad.GetNetname() or None, middle, (width, height), radius, degrees)


def _keep_outs(parts: dict[str, circuit.Part]) -> list[router.Shape]:
    antenna: Place = parts["A1"].place.then(0, 21.5)  # a Pico W's, as its footprint marks it
    shapes = [router.Shape(None, antenna[:2], (14.2, 9), 0, antenna.degrees)]
    size = (SCREW_KEEP_OUT_MM, SCREW_KEEP_OUT_MM)
    for part in parts.values():
        if part.value == "Screw":
            shapes.append(router.Shape(None, part.place[:2], size, SCREW_KEEP_OUT_MM / 2))
    return shapes


def _escape_lanes(pico: Any) -> list[router.Shape]:
    """Room beside each of the Pico's pads, so that no earlier track can wall it in."""
    return [_pad_shape(pad)._replace(size=(7, 0.8), radius=0.4) for pad in pico.Pads()]


def _ground_halos(pads: list[router.Shape]) -> list[router.Shape]:
    """Room around each ground pad for the pour and its spokes."""
    return [
        pad._replace(size=(pad.size[0] + 1, pad.size[1] + 1), radius=min(pad.size) / 2 + 0.5)
        for pad in pads
        if pad.net == circuit.GND
    ]


def _route(board: Any, parts: dict[str, circuit.Part]) -> router.Router:
    pads = sorted((_pad_shape(pad) for pad in board.GetPads()), key=lambda pad: pad.middle)
    lanes = _escape_lanes(board.FindFootprintByReference("A1"))
    obstacles = pads + lanes + _ground_halos(pads) + _keep_outs(parts)
    nets: dict[str, list[Point]] = defaultdict(list)
    for pad in pads:
        if pad.net:
            nets[pad.net].append(pad.middle)

    def span(net: str) -> float:
        return max(math.dist(nets[net][0], pad) for pad in nets[net])

    # Short nets have the fewest ways to go. A net that is walled in goes first at the next try.
    signals = sorted(nets.keys() - circuit.POWER_NETS, key=lambda net: (span(net), net))
    for _ in range(ROUTING_TRIES):
        maze = router.Router(layout.outline(), obstacles)
        widths = dict.fromkeys(project.WIDE_NETS, project.POWER_TRACK_MM)
        widths |= dict.fromkeys(signals, project.SIGNAL_TRACK_MM)
        stuck = [net for net, width in widths.items() if not maze.route(net, nets[net], width)]
        if not stuck:
            maze.stitch(circuit.GND, STITCH_PITCH_MM)
            return maze
        signals.sort(key=lambda net: net not in stuck)
    raise BuildError(f"No way is left for {', '.join(stuck)}: move the parts nearby apart.")


def _add_copper(board: Any, maze: router.Router) -> None:
    for track in maze.tracks:
        item = pcbnew.PCB_TRACK(board)
        item.SetStart(_vector(track.start))
        item.SetEnd(_vector(track.end))
        item.SetWidth(pcbnew.FromMM(track.width))
        item.SetLayer(COPPER[track.layer])
        item.SetNet(board.FindNet(track.net))
        board.Add(item)
    for via in maze.vias:
        item = pcbnew.PCB_VIA(board)
        item.SetPosition(_vector(via.middle))
        item.SetWidth(pcbnew.F_Cu, pcbnew.FromMM(project.VIA_MM))
        item.SetDrill(pcbnew.FromMM(project.VIA_DRILL_MM))
        item.SetNet(board.FindNet(via.net))
        board.Add(item)


def _pour_ground(board: Any) -> None:
    for layer in COPPER:
        zone = pcbnew.ZONE(board)
        zone.SetLayer(layer)
        zone.SetNet(board.FindNet(circuit.GND))
        zone.SetLocalClearance(pcbnew.FromMM(0.25))
        zone.SetMinThickness(pcbnew.FromMM(0.2))
        # Thin spokes let a small iron heat a pad that sits in the plane.
        zone.SetThermalReliefSpokeWidth(pcbnew.FromMM(0.4))
        zone.SetThermalReliefGap(pcbnew.FromMM(0.3))
        zone.SetIslandRemovalMode(pcbnew.ISLAND_REMOVAL_MODE_ALWAYS)
        for point in layout.outline():
            zone.AppendCorner(_vector(point), -1)
        board.Add(zone)
    board.BuildConnectivity()
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())


def write() -> None:
    parts = circuit.parts()
    # Loading an empty board from beside the project is what brings in the project's rules.
    paths.BOARD.write_text('(kicad_pcb (version 20241229) (paper "A3"))', encoding="utf-8")
    board = pcbnew.LoadBoard(str(paths.BOARD))
    pcbnew.KIID.SeedGenerator(1)
    for part in parts.values():
        _add_footprint(board, part)
    _connect_pads(board)
    _draw_outline(board)
    for label in silkscreen.labels(parts):
        _print_label(board, label)
    _add_copper(board, _route(board, parts))
    _pour_ground(board)
    pcbnew.SaveBoard(str(paths.BOARD), board, True)
