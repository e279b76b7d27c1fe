import runpy

from firmware.views.text import LARGE, SMALL, encode, missing
from tests.firmware.views.reading import GLYPHS, glyph
from tests.helpers import ROOT

PRINTABLE = "".join(map(chr, range(32, 127)))


def test_font_data_is_what_its_generator_writes():
    source, pixels = runpy.run_path(str(ROOT / "host_tools/scripts/fonts/make_fonts.py"))[
        "generate"
    ]()
    assert source == (ROOT / "firmware/views/font_data.py").read_text(encoding="utf-8")
    assert pixels == GLYPHS


def test_ascii_and_the_letters_of_latin_1_can_be_shown():
    letters = "".join(filter(str.isalpha, map(chr, range(0xC0, 0x100))))
    assert missing(PRINTABLE + letters) == []
    assert missing("añ日") == ["日"]


def test_no_two_ascii_characters_look_alike_but_zero_and_o():
    for font in (SMALL, LARGE):
        shapes = [tuple(glyph(font, code)) for code in encode(PRINTABLE.replace("0", ""))]
        assert len(set(shapes)) == len(shapes)
