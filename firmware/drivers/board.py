"""The one home of every pin number, and of the drivers that are built on them.

Host tools read the numbers too, so MicroPython's modules are imported only where they are used.
"""

from firmware import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import ThreadSafeFlag
    from typing import Any

    from machine import I2C

    from firmware.drivers.buttons import Buttons
    from firmware.drivers.buzzer import Buzzer
    from firmware.drivers.leds import Leds
    from firmware.drivers.matrices import Matrices
    from firmware.drivers.oled import Oled

# Seat n has YES on GP(2n-2) and NO on GP(2n-1). Every button closes to ground.
YES_PINS = (0, 2, 4, 6, 8, 10, 12, 14)
NO_PINS = (1, 3, 5, 7, 9, 11, 13, 15)
SPIN_PIN = 26
TIMER_PIN = 27
UNDO_PIN = 28
# In the order of engine.buttons.NAMES.
BUTTON_PINS = [pin for pair in zip(YES_PINS, NO_PINS) for pin in pair]
BUTTON_PINS += [SPIN_PIN, TIMER_PIN, UNDO_PIN]

LED_PIN = 16  # the ring, then one LED for each of seats 1 to 8

MATRIX_SPI = 0
MATRIX_CS_PIN = 17
MATRIX_SCK_PIN = 18
MATRIX_MOSI_PIN = 19

SCREEN_I2C = 0
SCREEN_SDA_PIN = 20
SCREEN_SCL_PIN = 21
SCREEN_ADDRESS = 0x3C

BUZZER_PIN = 22

_SPI_HZ = const(1_000_000)  # slow enough for jumper wires
_I2C_HZ = 400_000
_I2C_CLOCKS_A_BYTE = const(9)
_I2C_TIMEOUT_US = 4000  # a piece of the screen takes 1.7 ms; the default would hold the loop for 50


def make_safe() -> None:
    """Silence and darkness. LEDs keep their colour through a reset, and a matrix may wake lit."""
    from machine import Pin

    from firmware.drivers.leds import LONGEST_CHAIN_BYTES, Wire

    Pin(BUZZER_PIN, Pin.OUT, value=0)
    matrices().shut_down()
    Wire(Pin(LED_PIN, Pin.OUT, value=0)).send(bytes(LONGEST_CHAIN_BYTES))


def buttons(wake: "ThreadSafeFlag") -> "Buttons":
    from time import sleep_us

    from machine import Pin, disable_irq, enable_irq

    from firmware.drivers.buttons import Buttons
    from firmware.drivers.chip import usb_has_gp15

    pins = None
    while not pins:
        # USB gives GP15 back as it found it, which would undo a pull-up that was set meanwhile.
        interrupts = disable_irq()
        try:
            if not usb_has_gp15():
                pins = [Pin(number, Pin.IN, Pin.PULL_UP) for number in BUTTON_PINS]
        finally:
            enable_irq(interrupts)
        sleep_us(1000)  # also for the pull-ups to charge the cable of a hand-held pod
    return Buttons(BUTTON_PINS, pins, wake)


def leds(driver: str, *layout: "Any") -> "Leds":
    """The driver of that name, or else `bitstream`. `layout` is what `Leds` takes."""
    from machine import Pin

    pin = Pin(LED_PIN, Pin.OUT, value=0)
    try:
        if driver == "pio":
            from firmware.drivers.leds_pio import PioLeds

            return PioLeds(pin, *layout)
        if driver == "adafruit":
            from firmware.drivers.leds_adafruit import AdafruitLeds

            return AdafruitLeds(pin, *layout)
    except (ImportError, OSError, SyntaxError, ValueError):
        pass  # not installed, no hardware free, or viper code for another processor; `stats` tells
    except MemoryError:
        if driver == "pio":  # unlike Adafruit's, it is quicker, and small enough to make room for
            raise
    from firmware.drivers.leds_bitstream import BitstreamLeds

    return BitstreamLeds(pin, *layout)


def matrices() -> "Matrices":
    from machine import SPI, Pin

    from firmware.drivers.matrices import Matrices

    chip_select = Pin(MATRIX_CS_PIN, Pin.OUT, value=1)
    # Without miso=None, SPI0 takes the LEDs' pin. MicroPython 1.24 does so regardless, which is
    # why the LEDs are always set up after this.
    spi = SPI(MATRIX_SPI, _SPI_HZ, sck=Pin(MATRIX_SCK_PIN), mosi=Pin(MATRIX_MOSI_PIN), miso=None)
    return Matrices(spi, chip_select)


def oled() -> "Oled":
    from firmware.drivers.oled import Oled

    return Oled(_screen_bus, SCREEN_ADDRESS)


def _screen_bus() -> "I2C":
    """A screen whose transfer was cut short may hold SDA low until it gets its missing clocks."""
    from time import sleep_us

    from machine import I2C, Pin

    sda = Pin(SCREEN_SDA_PIN, Pin.IN, Pin.PULL_UP)
    scl = Pin(SCREEN_SCL_PIN, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
    # No more than it takes: after eight more, the screen would hold SDA to acknowledge them.
    for _ in range(_I2C_CLOCKS_A_BYTE):
        if sda.value():
            break
        for level in (0, 1):
            scl.value(level)
            sleep_us(5)
    return I2C(SCREEN_I2C, sda=sda, scl=scl, freq=_I2C_HZ, timeout=_I2C_TIMEOUT_US)


def buzzer() -> "Buzzer":
    from machine import PWM, Pin

    from firmware.drivers.buzzer import Buzzer

    return Buzzer(PWM(Pin(BUZZER_PIN), freq=1000, duty_u16=0))
