"""Draws text on the screen's buffer, without allocating."""

from framebuf import MONO_VLSB, FrameBuffer

from firmware.views.text import HUGE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from firmware.views.text import Font

HEIGHT = 64


class Canvas:
    """`glyphs` is the open file of every font's pixels, which would take 7 KB of the heap."""

    def __init__(self, buffer: bytearray, glyphs: "BinaryIO") -> None:
        self._frame = FrameBuffer(buffer, WIDTH, HEIGHT, MONO_VLSB)
        self.box = self._frame.fill_rect
        # `blit` takes only a FrameBuffer, and making one for each glyph would allocate.
        # So a glyph is read into one scratch buffer, which has a FrameBuffer for each shape.
        self._scratch = bytearray(40 * HUGE.height // 8)
        self._shapes: dict[int, FrameBuffer] = {}
        self._glyphs: Any = glyphs
        self._inverse = FrameBuffer(bytearray(b"\x01\x00"), 2, 8, MONO_VLSB)

    def clear(self) -> None:
        self._frame.fill(0)

    def _load(self, font: "Font", code: int) -> FrameBuffer:
        self._glyphs.seek(font.offsets[2 * code] << 8 | font.offsets[2 * code + 1])
        self._glyphs.readinto(self._scratch, font.widths[code] * font.height // 8)
        shape = font.widths[code] << 8 | font.height
        if shape not in self._shapes:
            self._shapes[shape] = FrameBuffer(self._scratch, shape >> 8, font.height, MONO_VLSB)
        return self._shapes[shape]

    def write(self, font: "Font", codes: bytes, x: int, y: int) -> None:
        for code in codes:
            if code > 32 and font.widths[code]:
                self._frame.blit(self._load(font, code), x, y, 0)
            x += font.widths[code] + font.gap

    def write_dark(self, font: "Font", codes: bytes, x: int, y: int) -> None:
        """For use on a lit box."""
        for code in codes:
            if code > 32 and font.widths[code]:
                self._frame.blit(self._load(font, code), x, y, 1, self._inverse)
            x += font.widths[code] + font.gap

    def centre(self, font: "Font", codes: bytes, y: int) -> None:
        self.write(font, codes, (WIDTH - font.width(codes)) // 2, y)
