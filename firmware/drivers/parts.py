"""Builds each driver on its pins."""

from time import sleep_us

from machine import I2C, PWM, Pin, disable_irq, enable_irq

from firmware import const
from firmware.drivers import board, safety
from firmware.drivers.buttons import Buttons
from firmware.drivers.buzzer import Buzzer
from firmware.drivers.chip import usb_has_gp15
from firmware.drivers.leds import Leds
from firmware.drivers.leds_adafruit import AdafruitLeds
from firmware.drivers.oled import Oled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import ThreadSafeFlag
    from typing import Any

_I2C_HZ = 400_000
_I2C_CLOCKS_A_BYTE = const(9)
_I2C_TIMEOUT_US = 4000  # a piece of the screen takes 1.7 ms; the default would hold the loop for 50

matrices = safety.matrices


def buttons(wake: "ThreadSafeFlag") -> Buttons:
    pins = None
    while not pins:
        # USB gives GP15 back as it found it, which would undo a pull-up that was set meanwhile.
        interrupts = disable_irq()
        try:
            if not usb_has_gp15():
                pins = [Pin(number, Pin.IN, Pin.PULL_UP) for number in board.BUTTON_PINS]
        finally:
            enable_irq(interrupts)
        sleep_us(1000)  # also for the pull-ups to charge the cable of a hand-held pod
    return Buttons(board.BUTTON_PINS, pins, wake)


def leds(driver: str, *layout: "Any") -> Leds:
    """The driver of that name, or else `bitstream`. `layout` is what `Leds` takes."""
    pin = Pin(board.LED_PIN, Pin.OUT, value=0)
    try:
        if driver == "pio":
            from firmware.drivers.leds_pio import PioLeds  # here, since it may not load

            return PioLeds(pin, *layout)
        if driver == "adafruit":
            return AdafruitLeds(pin, *layout)
    except (ImportError, OSError, SyntaxError, ValueError):
        pass  # not installed, no hardware free, or viper code for another processor; `stats` tells
    return Leds(pin, *layout)


def oled() -> Oled:
    return Oled(_screen_bus, board.SCREEN_ADDRESS)


def _screen_bus() -> I2C:
    """A screen whose transfer was cut short may hold SDA low until it gets its missing clocks."""
    sda = Pin(board.SCREEN_SDA_PIN, Pin.IN, Pin.PULL_UP)
    scl = Pin(board.SCREEN_SCL_PIN, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
    # No more than it takes: after eight more, the screen would hold SDA to acknowledge them.
    for _ in range(_I2C_CLOCKS_A_BYTE):
        if sda.value():
            break
        for level in (0, 1):
            scl.value(level)
            sleep_us(5)
    return I2C(board.SCREEN_I2C, sda=sda, scl=scl, freq=_I2C_HZ, timeout=_I2C_TIMEOUT_US)


def buzzer() -> Buzzer:
    return Buzzer(PWM(Pin(board.BUZZER_PIN), freq=1000, duty_u16=0))
