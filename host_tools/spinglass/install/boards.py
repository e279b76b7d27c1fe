"""The boards, and the MicroPython releases, that the firmware is installed on."""

from typing import NamedTuple

FLASH_ADDRESS = 0x1000_0000
OLDEST_MICROPYTHON = (1, 24)
NEWEST_MICROPYTHON = (1, 29)  # whose frozen modules are known to be laid out as the oldest's are
RELEASE, RELEASED_ON = "v1.28.0", "20260406"  # the one that is downloaded


class Board(NamedTuple):
    title: str
    chip: str
    flash_kb: int
    filesystem_kb: int  # in MicroPython's own build, which puts it at the end of the flash

    @property
    def filesystem(self) -> range:
        end = FLASH_ADDRESS + self.flash_kb * 1024
        return range(end - self.filesystem_kb * 1024, end)


# By the Pico SDK's names. Each chip's plain board comes first.
BOARDS = {
    "pico": Board("Pico", "RP2040", 2048, 1408),
    "pico_w": Board("Pico W", "RP2040", 2048, 848),
    "pico2": Board("Pico 2", "RP2350", 4096, 3072),
    "pico2_w": Board("Pico 2 W", "RP2350", 4096, 2560),
}


def with_chip(chip: str) -> list[str]:
    return [name for name, board in BOARDS.items() if board.chip == chip]
