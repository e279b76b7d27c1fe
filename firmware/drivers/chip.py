"""The chip itself: its name, its noise, and a few registers. Addresses are from the pico-sdk."""

import os
import sys
from binascii import hexlify

from machine import mem32

from firmware import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_implementation: "Any" = sys.implementation
NAME: str = _implementation._machine
MICROPYTHON = "{}.{}.{}".format(*_implementation.version)

_WATCHDOG = 0x400D8000 if "RP2350" in NAME else 0x40058000
_CLEAR_BITS_ALIAS = const(0x3000)
_WATCHDOG_ENABLE = const(1 << 30)
_SCRATCH_0 = _WATCHDOG + 0x0C
_USB_FRAME_NUMBER = 0x50110048  # SOF_RD, on both chips


def stop_watchdog() -> None:
    mem32[_WATCHDOG + _CLEAR_BITS_ALIAS] = _WATCHDOG_ENABLE


def read_scratch() -> int:
    """A word that outlives a reset, and is 0 after power-up."""
    return int(mem32[_SCRATCH_0])


def write_scratch(value: int) -> None:
    mem32[_SCRATCH_0] = value


def random_name() -> str:
    """Not from `random`, so that a seed gives the same spins and cards however many are made."""
    return hexlify(os.urandom(6)).decode()


def usb_frame_number() -> int:
    return int(mem32[_USB_FRAME_NUMBER]) & 0x7FF
