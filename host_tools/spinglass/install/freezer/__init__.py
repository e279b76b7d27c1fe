"""Freezes compiled modules into an official MicroPython UF2 for the RP2040, with no C toolchain.

An imported file is copied into the heap, but a frozen module stays in flash. It is only constant
data, so ours can follow MicroPython's program, with six of the program's words changed to find it.
"""

from spinglass.install.freezer.append import freeze
from spinglass.install.freezer.mpy import has_native_code

__all__ = ["freeze", "has_native_code"]
