"""The 19 buttons as numbers. Seat n has YES at 2n-2 and NO at 2n-1."""

from firmware.play.rules import SEATS

SPIN, TIMER, UNDO = 16, 17, 18
NAMES = [kind + str(seat) for seat in range(1, SEATS + 1) for kind in ("yes", "no")]
NAMES += ["spin", "timer", "undo"]


def seat_of(button: int) -> int:
    """1 to 8, or 0 for the three shared buttons."""
    return button // 2 + 1 if button < SPIN else 0


def is_yes(button: int) -> bool:
    return button < SPIN and button % 2 == 0
