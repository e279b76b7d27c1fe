"""Two chained MAX7219s. A cell is 8 * y + x, with (0, 0) the uppermost corner of its matrix."""

from firmware import const
from firmware.drivers.power import MATRIX_MAX_INTENSITY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import SPI, Pin

UPPER, LOWER = 0, 1
_DECODE = const(0x9)
_INTENSITY = const(0xA)
_SCAN_LIMIT = const(0xB)
_SHUTDOWN = const(0xC)
_DISPLAY_TEST = const(0xF)


class Matrices:
    def __init__(self, spi: "SPI", chip_select: "Pin") -> None:
        self._spi = spi
        self._chip_select = chip_select
        self._words = bytearray(4)
        self._rows = bytearray(16)  # the upper chip's eight, then the lower's
        self._changed_rows = 0  # a bit for each
        self._turns = [0, 0]
        self._mirrored = [False, False]
        self._intensity = 0

    def orient(self, matrix: int, degrees: int, mirrored: bool) -> None:
        """Turns the picture clockwise. The caller draws it again."""
        self._turns[matrix] = degrees // 90
        self._mirrored[matrix] = mirrored

    def set_brightness(self, percent: int) -> None:
        self._intensity = percent * (MATRIX_MAX_INTENSITY + 1) // 101

    def clear(self) -> None:
        for row in range(16):
            self._rows[row] = 0
        self._changed_rows = 0xFF

    def set(self, matrix: int, cell: int, lit: bool) -> None:
        for _ in range(self._turns[matrix]):
            cell = (cell & 7) << 3 | 7 - (cell >> 3)
        if self._mirrored[matrix]:
            cell = (cell & 7) << 3 | cell >> 3
        self._changed_rows |= 1 << (cell >> 3)
        if lit:
            self._rows[8 * matrix + (cell >> 3)] |= 0x80 >> (cell & 7)
        else:
            self._rows[8 * matrix + (cell >> 3)] &= ~(0x80 >> (cell & 7))

    def show(self) -> None:
        if self._changed_rows:
            for row in range(8):
                if self._changed_rows >> row & 1:
                    self._write(row + 1, self._rows[row], self._rows[8 + row])
            self._changed_rows = 0

    def refresh(self) -> None:
        """Sends everything. The chips cannot be read, so this is how an upset one is mended."""
        self._write(_DISPLAY_TEST, 0, 0)
        self._write(_DECODE, 0, 0)
        self._write(_SCAN_LIMIT, 7, 7)
        self._write(_INTENSITY, self._intensity, self._intensity)
        self._changed_rows = 0xFF
        self.show()
        self._write(_SHUTDOWN, 1, 1)

    def shut_down(self) -> None:
        self._write(_DISPLAY_TEST, 0, 0)  # which would override the shutdown
        self._write(_SHUTDOWN, 0, 0)

    def _write(self, register: int, upper: int, lower: int) -> None:
        words = self._words
        words[0] = words[2] = register
        words[1] = lower  # the first word out ends in the far chip
        words[3] = upper
        self._chip_select.value(0)
        self._spi.write(words)
        self._chip_select.value(1)
