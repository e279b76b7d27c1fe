"""`machine`, with the rp2 port's checks and its traps."""

import _interrupts
import _pico

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PWRON_RESET = 1
WDT_RESET = 3
_FLOATING, _PULLED_UP, _OUTPUT, _PERIPHERAL = range(4)
_OPEN_DRAIN = 5
_ETIMEDOUT = 110


class Pin:
    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP = 1
    IRQ_FALLING, IRQ_RISING = 4, 8

    def __init__(self, number: int, mode: int = -1, pull: int = -1, *, value: int = 0) -> None:
        if not 0 <= number <= 29:
            raise ValueError("invalid pin")
        self.number = number
        if mode in (Pin.OUT, Pin.OPEN_DRAIN):
            _pico.pin_mode(number, _OUTPUT if mode == Pin.OUT else _OPEN_DRAIN)
            _pico.pin_write(number, value)
        elif mode == Pin.IN:
            _pico.pin_mode(number, _PULLED_UP if pull == Pin.PULL_UP else _FLOATING)

    def value(self, level: "int | None" = None) -> "int | None":
        if level is None:
            return int(_pico.pin_read(self.number))
        _pico.pin_write(self.number, level)
        return None

    def irq(
        self, handler: "Callable[[Pin], None] | None", trigger: int = 12, hard: bool = False
    ) -> None:
        if handler:
            if not hard:
                raise NotImplementedError("soft interrupts, which drop edges, have no model")
            _interrupts.handlers[self.number] = (handler, self)
        _pico.pin_irq(self.number, trigger if handler else 0)


class PWM:
    def __init__(self, pin: Pin, *, freq: int, duty_u16: int) -> None:
        self._pin = pin.number
        self._duty_u16 = duty_u16
        _pico.pin_mode(pin.number, _PERIPHERAL)
        self.freq(freq)

    def freq(self, hz: int) -> None:
        if hz < 8:
            raise ValueError("freq too small")
        self._hz = hz
        _pico.pwm(self._pin, hz, self._duty_u16)

    def duty_u16(self, duty_u16: int) -> None:
        self._duty_u16 = duty_u16
        _pico.pwm(self._pin, self._hz, duty_u16)

    def deinit(self) -> None:
        """Only halts the counter, so take the worst case: the pin stays high."""
        _pico.pwm(self._pin, self._hz, 65535)


class SPI:
    def __init__(
        self, bus: int, baudrate: int, *, sck: Pin, mosi: Pin, miso: "Any" = "default"
    ) -> None:
        for pin, role in ((sck, 2), (mosi, 3)):
            if pin.number & 3 != role or pin.number >> 3 & 1 != bus:
                raise ValueError("bad SPI pin")
        if miso == "default":
            _pico.pin_mode(8 if bus else 16, _PERIPHERAL)
        self._sck, self._mosi, self._hz = sck.number, mosi.number, baudrate

    def write(self, data: bytes) -> None:
        _pico.spi_write(self._sck, self._mosi, self._hz, data=data)
        _interrupts.serve()


class I2C:
    def __init__(
        self, bus: int, *, sda: Pin, scl: Pin, freq: int = 400_000, timeout: int = 50_000
    ) -> None:
        for pin, role in ((sda, 0), (scl, 1)):
            if pin.number & 1 != role or pin.number >> 1 & 1 != bus:
                raise ValueError("bad I2C pin")
            _pico.pin_mode(pin.number, _PERIPHERAL)
        self._sda, self._hz, self._timeout_us = sda.number, freq, timeout

    def writeto(self, address: int, data: bytes) -> int:
        result: int = _pico.i2c_begin(self._sda, address, self._hz, len(data))
        if result >= 0:
            _interrupts.spend(min(result, self._timeout_us))
            timed_out = result > self._timeout_us
            result = -_ETIMEDOUT if timed_out else _pico.i2c_end(address, self._hz, data=data)
        _interrupts.serve()
        if result < 0:
            raise OSError(-result)
        return result


class Timer:
    ONE_SHOT = 0

    def __init__(self, number: int) -> None:
        if number != -1:
            raise ValueError("Timer doesn't exist")

    def init(self, *, mode: int, period: int, callback: "Callable[..., None]", hard: bool) -> None:
        if mode != Timer.ONE_SHOT or not hard:
            raise NotImplementedError("only a hard timer that fires once has a model")
        _interrupts.handlers[_interrupts.TIMER] = (callback, self)
        _pico.timer_start(1000 * period)

    def deinit(self) -> None:
        _pico.timer_start(-1)


class WDT:
    def __init__(self, *, timeout: int) -> None:
        if timeout > 8388:
            raise ValueError("timeout exceeds 8388")
        _pico.watchdog_start(timeout)

    def feed(self) -> None:
        _pico.watchdog_feed()


class _Registers:
    def __getitem__(self, address: int) -> int:
        return int(_pico.register_read(address))

    def __setitem__(self, address: int, value: int) -> None:
        _pico.register_write(address, value)


mem32 = _Registers()


def bitstream(pin: Pin, encoding: int, timing_ns: "tuple[int, ...]", data: bytes) -> None:
    if encoding != 0 or len(timing_ns) != 4:
        raise ValueError("invalid encoding")
    _pico.bitstream(pin.number, timing_ns[0], timing_ns[2], data=data)
    _interrupts.serve()


def disable_irq() -> bool:
    was_off, _interrupts.off = _interrupts.off, True
    return bool(was_off)


def enable_irq(was_off: bool) -> None:
    _interrupts.off = was_off


def reset() -> None:
    _pico.reset()


def reset_cause() -> int:
    return int(_pico.reset_cause())
