"""The emulator itself, with small programs. Times are the buses' own, on the chip's clock."""

import textwrap

import pytest

from spinglass.emulator import EmulatedPico
from spinglass.errors import SpinglassError

pytestmark = pytest.mark.emulated

PRELUDE = """
import random, sys, time
from machine import *
def timed(action, *arguments):
    start = time.ticks_us()
    try:
        action(*arguments)
    except OSError as error:
        print('errno', error.errno)
    else:
        print(time.ticks_diff(time.ticks_us(), start))
def leds(data, zero_ns=350):
    bitstream(Pin(16, Pin.OUT), 0, (zero_ns, 1250 - zero_ns, 800, 450), data)
"""


@pytest.fixture
def pico(uf2):
    return EmulatedPico(uf2, {"main.py": PRELUDE.encode()})


def start(pico, code):
    pico.send(b"\x01")
    pico.wait(10)
    pico.lines.clear()
    pico.send(f"print()\n{textwrap.dedent(code)}\nprint('end')\x04".encode())


def run(pico, code):
    """What the code prints."""
    start(pico, code)
    assert pico.wait_until(lambda: "end" in pico.lines, 2000), pico.lines
    return pico.lines[1:-1]


def test_led_frames_are_decoded_from_the_pin_and_bad_timing_is_refused(pico):
    run(pico, "leds(bytes((1, 128, 255)) * 32)")
    (frame,) = pico.led_frames
    assert pico.parts.ring() == [(128, 1, 255)] * 24
    assert frame.end_us - frame.start_us == pytest.approx(32 * 24 * 1.25, rel=0.05)
    with pytest.raises(SpinglassError, match="WS2812: high times"):
        run(pico, "leds(b'abc', zero_ns=450)")


def test_spi_takes_its_time_and_reaches_the_matrices(pico):
    (spi_us,) = run(
        pico,
        """
        load = Pin(17, Pin.OUT, value=0)
        spi = SPI(0, 100_000, sck=Pin(18), mosi=Pin(19), miso=None)
        timed(spi.write, bytes((1, 0x22, 1, 0x11)))
        load(1)
        """,
    )
    assert 320 <= int(spi_us) < 400
    assert [chip.registers[1] for chip in pico.parts.matrices.chips] == [0x11, 0x22]


def test_i2c_takes_its_time_and_fails_as_a_real_bus_does(pico):
    run(pico, "i2c = I2C(0, sda=Pin(20), scl=Pin(21), timeout=4000)")
    write = "timed(i2c.writeto, 0x3c, b'\\x40' + b'x' * 63)"
    assert 65 * 22.5 <= int(run(pico, write)[0]) < 65 * 22.5 * 1.2
    assert pico.parts.screen.ram.startswith(b"x" * 63)
    pico.parts.screen.unplug()
    assert run(pico, write) == ["errno 5"]
    pico.parts.screen.plug_in()
    pico.parts.screen.stretch_us = 5000
    assert run(pico, write) == ["errno 110"]


def test_the_buzzer_follows_pwm_at_each_wrap_and_stopping_it_can_leave_the_pin_high(pico):
    run(pico, "pwm = PWM(Pin(22), freq=100, duty_u16=16384); time.sleep_ms(12); pwm.freq(200)")
    pico.wait(20)
    low, high = list(pico.parts.buzzer.changes)[-2:]
    assert (low.hz, high.hz, round(high.duty, 3)) == (100, 200, 0.25)
    assert high.at_us - low.at_us > 14_000
    run(pico, "pwm.duty_u16(65000); time.sleep_ms(11); pwm.duty_u16(0); pwm.deinit()")
    assert pico.parts.buzzer.tone[1:] == (0, 1.0)


def test_buttons_need_their_pull_up(pico):
    run(pico, "spin = Pin(26, Pin.IN, Pin.PULL_UP); timer = Pin(27, Pin.IN, Pin.PULL_DOWN)")
    assert run(pico, "print(spin(), timer())") == ["1 0"]
    pico.set_button("spin", True)
    assert run(pico, "print(spin())") == ["0"]


def test_flash_takes_its_time_and_outlasts_the_power_but_scratch_does_not(pico):
    pico.flash.erase_us = 400_000
    code = "file = open('kept', 'wb'); timed(file.write, bytes(600)); file.close()"
    assert int(run(pico, code)[0]) >= 400_000
    start(pico, "mem32[0x4005800c] = 7; WDT(timeout=20)")
    assert pico.wait_until(lambda: pico.chip.watchdog_resets, 100)
    pico.await_ready()
    question = "print(mem32[0x4005800c], reset_cause() == WDT_RESET)"
    assert run(pico, question) == ["7 True"]
    pico.power_cycle()
    assert run(pico, question) == ["0 False"]
    assert pico.flash.files()["kept"] == bytes(600)


def test_the_frame_counter_runs_only_while_the_host_is_awake(pico):
    code = """
        time.sleep_ms(20); first = mem32[0x50110048]; time.sleep_ms(10)
        frames = (mem32[0x50110048] - first) % 2048; time.sleep_ms(100); print(frames)
    """
    assert run(pico, code) in (["10"], ["11"])
    start(pico, code)
    pico.wait(15)
    pico.set_host("asleep")
    pico.wait(50)
    pico.set_host("reading")
    pico.wait(100)
    assert pico.lines[1:] == ["0", "end"]


def test_a_host_that_stops_reading_stalls_a_write_until_micropython_gives_up(pico):
    code = """
        start = time.ticks_us(); sys.stdout.write('x' * 5000); end = time.ticks_us()
        time.sleep_ms(1600 - (end - start) // 1000); print(end - start)
    """
    start(pico, code)
    pico.set_host("stalled")
    pico.wait(1500)
    assert not pico.lines
    pico.set_host("reading")
    assert pico.wait_until(lambda: "end" in pico.lines, 200)
    assert 500_000 <= int(pico.lines[1].lstrip("x")) < 1_100_000  # 1.24 takes twice 1.28's


def test_sleep_is_told_from_work(pico):
    before_us = pico.asleep_us
    pico.wait(100)
    assert pico.asleep_us - before_us > 95_000
    start(pico, "while True: pass")
    pico.wait(10)
    before_us = pico.asleep_us
    pico.wait(5)
    assert pico.asleep_us == before_us


def test_each_boot_draws_other_numbers_and_a_seed_repeats_them(uf2, pico):
    draw = "print(random.getrandbits(30))"
    first = run(pico, draw)
    pico.power_cycle()
    assert run(pico, draw) != first
    assert run(EmulatedPico(uf2, {"main.py": PRELUDE.encode()}), draw) == first
