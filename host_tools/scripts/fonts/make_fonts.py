"""Writes font_data.py and glyphs.bin in firmware/views/. Run it after changing glyphs.txt.

SMALL is glyphs.txt, with accented letters composed. LARGE and TALL are that doubled and tripled,
with the diagonals filled in. HUGE is drawn from strokes. After the characters' codes come ten
numerals for the seats' cells, then each button's name as one bold glyph.
"""

import itertools
import math
import string
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

HERE = Path(__file__).parent
TARGET = HERE.parents[2] / "firmware/views/font_data.py"
ACCENTED = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝŸŠŽàáâãäåçèéêëìíîïñòóôõöùúûüýÿšž"
SMILE = "☺"
BUTTONS = ("YES", "NO", "SPIN", "TIMER", "UNDO")

Glyph = list[str]  # rows of "#" and "."

# Points are joined by lines; ("arc", box, from, to) runs clockwise, in degrees from 3 o'clock.
STROKES: dict[str, list[tuple[Any, ...]]] = {
    "0": [("arc", (3, 3, 21, 21), 180, 360), ("arc", (3, 17, 21, 35), 0, 180),
          ((3, 12), (3, 26)), ((21, 12), (21, 26))],
    "1": [((6, 9), (14, 3), (14, 35))],
    "2": [("arc", (3, 3, 21, 20), 185, 395), ((19.4, 16.4), (3.5, 35), (21, 35))],
    "3": [("arc", (3.5, 3, 20, 18), 200, 450), ("arc", (3, 18, 21, 35), 270, 525)],
    "4": [((17, 35), (17, 3), (3, 26), (21, 26))],
    "5": [((19, 3), (6, 3), (5, 18)), ("arc", (2, 15, 21, 35), 228, 510)],
    "6": [("arc", (3, 16, 21, 35), 0, 360), ((15, 3), (4.2, 21))],
    "7": [((3, 3), (21, 3), (9, 35))],
    "8": [("arc", (4.5, 3, 19.5, 17.5), 0, 360), ("arc", (3, 17.5, 21, 35), 0, 360)],
    "9": [("arc", (3, 3, 21, 22), 0, 360), ((9, 35), (19.8, 17))],
    ":": [((3, 12), (3, 12.5)), ((3, 26), (3, 26.5))],
    SMILE: [("arc", (3, 2, 37, 36), 0, 360), ("arc", (10.5, 10, 29.5, 28.5), 25, 155),
            ((14, 12), (14, 15)), ((26, 12), (26, 15))],
}  # fmt: skip


def read_glyphs() -> dict[str, Glyph]:
    glyphs = {" ": [".."] * 8}
    for line in (HERE / "glyphs.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith(";"):
            name, *rows = line.split()
            skipped = int(rows.pop(0)) if rows[0].isdigit() else 0
            empty = "." * len(rows[0])
            character = chr(int(name[2:], 16)) if name.startswith("U+") else name
            rows = [empty] * skipped + rows
            glyphs[character] = rows + [empty] * (-len(rows) % 8)
    return glyphs


def compose(character: str, glyphs: dict[str, Glyph]) -> Glyph:
    letter, accent = list(unicodedata.normalize("NFD", character))
    body = glyphs["\N{LATIN SMALL LETTER DOTLESS I}" if letter == "i" else letter]
    if letter.isupper() and accent != "\N{COMBINING CEDILLA}":  # squat, to make room above
        body = [body[7], body[7], *(body[row] for row in (0, 2 if letter in "SZ" else 1, 3)),
                body[4 if letter in "SZ" else 5], body[6], body[7]]  # fmt: skip
    width = len(body[0])
    mark = glyphs[accent]
    if accent == "\N{COMBINING DIAERESIS}" and width == 4:
        mark = ["#..#", *["...."] * 7]
    return [
        "".join(min(pair) for pair in zip(row, top.center(width, "."), strict=True))
        for row, top in zip(body, mark, strict=True)
    ]


def in_bold(word: str, glyphs: dict[str, Glyph]) -> Glyph:
    letters = [glyphs["bold" + letter] for letter in word]
    return [".".join(rows) for rows in zip(*letters, strict=True)]


def enlarge(glyph: Glyph, scale: int) -> Glyph:
    """Makes each dot a square, and bridges dots that touch only at a corner."""
    width = len(glyph[0])
    lit = {(x, y) for y, row in enumerate(glyph) for x, dot in enumerate(row) if dot == "#"}
    corners = {(x * scale, y * scale) for x, y in lit}
    for x, y in lit:
        for side in (-1, 1):
            if (x + side, y + 1) in lit and not {(x + side, y), (x, y + 1)} & lit:
                corners |= {(x * scale + side * step, y * scale + step) for step in range(scale)}
    dots = {(x + dx, y + dy) for x, y in corners for dx in range(scale) for dy in range(scale)}
    return [
        "".join("#" if (x, y) in dots else "." for x in range(width * scale))
        for y in range(8 * scale)
    ]


def draw_strokes(character: str) -> Glyph:
    fine = 8  # drawn this much larger, then reduced
    width = {":": 6, SMILE: 40}.get(character, 24)
    radius = (1.8 if character == SMILE else 2.9) * fine
    image = Image.new("L", (width * fine, 40 * fine))
    pen = ImageDraw.Draw(image)
    for stroke in STROKES[character]:
        for x, y in points_along(stroke):
            pen.circle((x * fine, y * fine), radius, fill=255)
    dots = image.resize((width, 40), Image.Resampling.BOX).tobytes()
    text = "".join("#" if dot > 127 else "." for dot in dots)
    return [text[start : start + width] for start in range(0, len(text), width)]


def points_along(stroke: tuple[Any, ...]) -> Iterator[tuple[float, float]]:
    if stroke[0] == "arc":
        _, (left, top, right, bottom), first, last = stroke
        for angle in map(math.radians, range(first, last + 1)):
            yield (
                (left + right + (right - left) * math.cos(angle)) / 2,
                (top + bottom + (bottom - top) * math.sin(angle)) / 2,
            )
    else:
        for (x0, y0), (x1, y1) in itertools.pairwise(stroke):
            for step in range(101):
                yield x0 + (x1 - x0) * step / 100, y0 + (y1 - y0) * step / 100


def columns(glyph: Glyph) -> bytes:
    """MONO_VLSB, as `framebuf` and the screen hold it."""
    return bytes(
        sum(1 << bit for bit in range(8) if glyph[top + bit][x] == "#")
        for top in range(0, len(glyph), 8)
        for x in range(len(glyph[0]))
    )


def literal(data: bytes) -> str:
    lines = (
        "\\x" + data[at : at + 22].hex(" ").replace(" ", "\\x") for at in range(0, len(data), 22)
    )
    return "".join(f'    b"{line}"\n' for line in lines).rstrip() + ",\n"


def generate() -> tuple[str, bytes]:
    """The source of font_data.py, and the content of glyphs.bin."""
    drawn = read_glyphs()
    small = {c: glyph for c, glyph in drawn.items() if len(c) == 1 and not unicodedata.combining(c)}
    small |= {character: compose(character, drawn) for character in ACCENTED}
    del small["\N{LATIN SMALL LETTER DOTLESS I}"]
    extras = "".join(sorted(c for c in [*small, SMILE] if not c.isascii()))
    large = {c: enlarge(glyph, 2) for c, glyph in small.items()} | {" ": ["..."] * 16}
    numerals = [f"numeral {digit}" for digit in range(10)]
    tiny, middling = ([drawn[f"{size}{digit}"] for digit in range(10)] for size in ("tiny", "mid"))
    names = {name: in_bold(name, drawn) for name in BUTTONS}
    fonts = {
        "SMALL": small | dict(zip(numerals, tiny, strict=True)) | names,
        "LARGE": large | dict(zip(numerals, middling, strict=True)),
        "TALL": {c: enlarge(small[c], 3) for c in string.ascii_uppercase + string.digits + " :!-+"},
        "HUGE": {character: draw_strokes(character) for character in STROKES},
    }
    text = '"""Written by make_fonts.py. A font is its widths, and offsets into glyphs.bin."""\n\n'
    text += 'GLYPHS_PATH = "builtin/glyphs.bin"  # on the device\n'
    text += "# ASCII keeps its codes; these follow from 128.\n"
    text += f'EXTRAS = "{extras}"\n'
    characters = [*map(chr, range(128)), *extras, *numerals, *BUTTONS]
    text += f"FIRST_NUMERAL = {characters.index(numerals[0])}\n"
    codes = (f'b"{name}": b"\\x{characters.index(name):x}"' for name in BUTTONS)
    text += f"BUTTONS = {{{', '.join(codes)}}}\n"
    pixels = b""
    for name, glyphs in fonts.items():
        shapes = [columns(glyphs[c]) if c in glyphs else b"" for c in characters]
        widths = bytes(len(glyphs[c][0]) if c in glyphs else 0 for c in characters)
        starts = itertools.accumulate(map(len, shapes[:-1]), initial=len(pixels))
        offsets = b"".join(start.to_bytes(2) for start in starts)
        text += f"{name} = (\n{''.join(map(literal, (widths, offsets)))})\n"
        pixels += b"".join(shapes)
    return text, pixels


if __name__ == "__main__":
    source, pixels = generate()
    TARGET.write_text(source, encoding="utf-8", newline="\n")
    TARGET.with_name("glyphs.bin").write_bytes(pixels)
