"""Draws text on the screen's buffer, without allocating."""

from framebuf import MONO_VLSB, FrameBuffer

from firmware.views.text import HUGE, LARGE, SMALL, TALL, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from firmware.views.text import Font

HEIGHT = 64


class Canvas:
    """`glyphs` is the open file of every font's pixels."""

    def __init__(self, buffer: bytearray, glyphs: "BinaryIO") -> None:
        self._frame = FrameBuffer(buffer, WIDTH, HEIGHT, MONO_VLSB)
        self.box = self._frame.fill_rect
        # `blit` takes only a FrameBuffer, and making one for each glyph would allocate.
        # So a glyph is read into one scratch buffer, which has a FrameBuffer for each shape.
        self._scratch = bytearray(40 * HUGE.height // 8)
        self._shapes = {
            width << 8 | font.height: FrameBuffer(self._scratch, width, font.height, MONO_VLSB)
            for font in (SMALL, LARGE, TALL, HUGE)
            for width in set(font.widths)
            if width
        }
        self._glyphs: Any = glyphs
        self._inverse = FrameBuffer(bytearray(b"\x01\x00"), 2, 8, MONO_VLSB)

    def clear(self) -> None:
        self._frame.fill(0)

    def _load(self, font: "Font", number: int, width: int) -> FrameBuffer:
        self._glyphs.seek(font.start - number * font.slot_bytes)
        self._glyphs.readinto(self._scratch, width * font.height // 8)
        return self._shapes[width << 8 | font.height]

    def write(self, font: "Font", codes: bytes, x: int, y: int) -> None:
        self._write(font, codes, x, y, None)

    def write_dark(self, font: "Font", codes: bytes, x: int, y: int) -> None:
        """For use on a lit box."""
        self._write(font, codes, x, y, self._inverse)

    def _write(self, font: "Font", codes: bytes, x: int, y: int, palette: "Any") -> None:
        clear, high = 0 if palette is None else 1, 0
        for number in codes:
            if number >= 0xC0:  # the first of a glyph's two bytes
                high = (number - 0xC0) << 6
                continue
            if number >= 0x80:
                number += high - 0x80
            width = font.widths[number]
            if width and number != 0x20:
                self._frame.blit(self._load(font, number, width), x, y, clear, palette)
            x += width + font.gap

    def centre(self, font: "Font", codes: bytes, y: int) -> None:
        self.write(font, codes, (WIDTH - font.width(codes)) // 2, y)
