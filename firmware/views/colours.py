"""The LEDs' palette. A shade is a hue plus a level from 0 (dark) to 7, and fits in a byte."""

from firmware import const
from firmware.play.rules import COLOURS, SEATS

# In the order of COLOURS.
_HUES = const(
    (
        (255, 255, 255),
        (255, 0, 0),
        (0, 255, 0),
        (0, 60, 255),
        (255, 130, 0),
        (255, 0, 160),
        (0, 210, 190),
        (255, 50, 0),
        (120, 0, 255),
    )
)
WHITE, RED, GREEN, BLUE, GOLD, PINK, TEAL, ORANGE, VIOLET = range(0, 8 * len(_HUES), 8)
OWN = 8 * len(_HUES)  # from here, a shade for each seat that a mode may give any colour
DARK = 0
FAINT, DIM, MEDIUM, BRIGHT, FULL = 1, 2, 4, 6, 7
_LEVELS = const((0, 10, 24, 46, 78, 122, 180, 256))  # even steps to the eye

# Neighbours differ, and so do the first and the last, for any number of faces. The first four,
# which games use, keep clear of TEAL and BLUE, which point at seats.
FACES = (VIOLET, GREEN, PINK, GOLD, BLUE, ORANGE, TEAL, RED, WHITE, GREEN, PINK, GOLD)


def hue_named(name: str) -> int:
    return 8 * COLOURS.index(name)


def _channel(channel: int) -> bytes:
    return bytes([hue[channel] * level >> 8 for hue in _HUES for level in _LEVELS]) + bytes(SEATS)


PALETTE = {"R": _channel(0), "G": _channel(1), "B": _channel(2)}
