"""A user's list as the faces of a named wheel, and as the file that the device keeps."""

import json
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from spinglass import device_code
from spinglass.decks import columns, list_files, rows
from spinglass.decks.cards import quoted
from spinglass.decks.layout import Form
from spinglass.decks.list_files import refusal
from spinglass.decks.rows import Remark, Remarks

MAX_ENTRIES = 1000  # counting the faulty ones

_WHEEL = Form(
    thing="face",
    columns=("name", "weight"),
    main="name",
    extra="weight",
    other_names={"names": "name", "word": "name", "words": "name", "weights": "weight"},
    columns_shown_by=lambda _: (),
    takes_sentences=True,
    takes_numbers=True,
)


class Face(NamedTuple):
    name: str
    weight: int


@dataclass
class Wheel(Remarks):
    faces: list[Face] = field(default_factory=list)


def read_file(path: Path, encoding: str | None = None, column: str | None = None) -> Wheel:
    """Raises SpinglassError if the file as a whole is no wheel; faulty lines go in `problems`."""
    limits = device_code.load("store.wheels")
    advice = f"A wheel has 2 to {limits.MAX_FACES} faces: write one a line."
    wheel, data = Wheel(), list_files.contents(path, advice)
    records = list_files.records(data, str(path), encoding, column, _WHEEL, wheel)
    for number, (line, cells) in enumerate(records, 1):
        if number > MAX_ENTRIES:
            raise refusal(f"{path} has over {MAX_ENTRIES:,} entries. {advice}")
        name, weight = cells.get("name", ""), cells.get("weight", "")
        so_far = sum(face.weight for face in wheel.faces)
        if rows.bare(name) in ("total", "sum") and weight == str(so_far):
            wheel.warnings.append(Remark(line, f"{quoted(name)} is taken for a sum, not a face"))
        elif len(wheel.faces) == limits.MAX_FACES:
            fault = f"this is face {limits.MAX_FACES + 1}; a wheel has {limits.MAX_FACES} at most"
            wheel.problems.append(Remark(line, fault))
            wheel.read_to_the_end = False
            break
        else:
            _add(wheel, line, name, weight)
    if len(wheel.faces) < 2 and not wheel.problems:
        raise refusal(f"{path} has {'only one face' if wheel.faces else 'no faces'}. {advice}")
    if (size := len(pack(wheel.faces))) > limits.MAX_BYTES:
        message = f"{path} takes {size:,} bytes, and a wheel has {limits.MAX_BYTES:,}."
        raise refusal(f"{message} Shorten the names.")
    return wheel


def pack(faces: list[Face]) -> bytes:
    """A record as the device itself would write it, with letters in UTF-8.

    CPython's JSON escapes them: that takes thrice the room, and MicroPython garbles an emoji.
    """
    magic, _, version, _ = device_code.load("store.records").encode([]).split(b" ")
    body = version + b" " + json.dumps(faces, ensure_ascii=False, separators=(",", ":")).encode()
    return b"%s %08x %s" % (magic, crc32(body), body)


def lack_on_screen(name: str, number: int) -> str:
    """A warning, if the screen cannot spell that face."""
    missing = "".join(dict.fromkeys(device_code.load("views.text").missing(name)))
    lack = f"the screen lacks {quoted(missing)} in {quoted(name)}"
    return f"{lack}, and shows the face's number, {number}, instead" if missing else ""


def _add(wheel: Wheel, line: int, name: str, weight: str) -> None:
    before, star, after = (part.strip() for part in name.rpartition("*"))
    if star and not weight and columns.is_number(after):
        name, weight = before, after
    elif star:
        doubt = f"the * in {quoted(name)} is taken for part of the name, not for a weight"
        wheel.warnings.append(Remark(line, doubt))
    whole = _whole_number(weight or "1")
    heaviest = device_code.load("play.faces").MAX_WEIGHT
    if not 1 <= whole <= heaviest:
        fault = f"the weight is {quoted(weight)}; write a whole number from 1 to {heaviest}"
        wheel.problems.append(Remark(line, fault))
    elif fault := _fault_in(name):
        wheel.problems.append(Remark(line, fault))
    else:
        if any(face.name.lower() == name.lower() for face in wheel.faces):
            again = f"{quoted(name)} is given again, and is on the wheel each time"
            wheel.warnings.append(Remark(line, again))
        wheel.faces.append(Face(name, whole))
        if lack := lack_on_screen(name, len(wheel.faces)):
            wheel.warnings.append(Remark(line, lack))


def _whole_number(text: str) -> int:
    """0 if it is none. A spreadsheet may show one as 2.00 or 2.00E+00, but 2.000 could be 2000."""
    if not re.fullmatch(r"\d{1,9}([.,]00?)?|\d([.,]\d{1,15})?[eE]\+?\d\d?", text):
        return 0
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else 0


def _fault_in(name: str) -> str:
    most = device_code.load("store.wheels").MAX_LETTERS
    if not name:
        return "there is a weight and no name; write one, or delete the line"
    if "\N{REPLACEMENT CHARACTER}" in name:
        return f"{quoted(name)} has a garbled letter; give --encoding, or save as UTF-8"
    if any(unicodedata.category(letter) == "Cc" for letter in name):
        return f"{quoted(name)} has a control character; type it again"
    if len(name) > most:
        return f"{quoted(name)} has {len(name)} letters; shorten it to {most}"
    return ""
