"""Turns the outputs off. boot.py runs it, before safe mode can help, so it imports little."""

from machine import SPI, Pin

from firmware import const
from firmware.drivers import board
from firmware.drivers.leds import LONGEST_CHAIN_BYTES, Wire
from firmware.drivers.matrices import Matrices

_SPI_HZ = const(1_000_000)  # slow enough for jumper wires


def make_safe() -> None:
    """Silence and darkness. LEDs keep their colour through a reset, and a matrix may wake lit."""
    Pin(board.BUZZER_PIN, Pin.OUT, value=0)
    matrices().shut_down()
    Wire(Pin(board.LED_PIN, Pin.OUT, value=0)).send(bytes(LONGEST_CHAIN_BYTES))


def matrices() -> Matrices:
    chip_select = Pin(board.MATRIX_CS_PIN, Pin.OUT, value=1)
    clock, data = Pin(board.MATRIX_SCK_PIN), Pin(board.MATRIX_MOSI_PIN)
    # Without miso=None, SPI0 takes the LEDs' pin. MicroPython 1.24 does so regardless, which is
    # why the LEDs are always set up after this.
    return Matrices(SPI(board.MATRIX_SPI, _SPI_HZ, sck=clock, mosi=data, miso=None), chip_select)
