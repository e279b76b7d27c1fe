# The benchmark's baseline, run as main.py: what the common tutorials would have one write.
# Buttons polled every 50 ms, `neopixel` filled with tuples, the screen sent as a whole frame.
import asyncio

import framebuf
import neopixel
from machine import I2C, PWM, Pin

buttons = [Pin(number, Pin.IN, Pin.PULL_UP) for number in range(16)]
pixels = neopixel.NeoPixel(Pin(16), 32, timing=(350, 900, 800, 450))  # type: ignore[arg-type]
buzzer = PWM(Pin(22), freq=3000, duty_u16=0)
i2c = I2C(0, sda=Pin(20), scl=Pin(21))
picture = bytearray(1024)
canvas = framebuf.FrameBuffer(picture, 128, 64, framebuf.MONO_VLSB)
flashes = [0] * 8


async def poll_buttons() -> None:
    was_down = [False] * 16
    while True:
        buzzer.duty_u16(0)
        for number, button in enumerate(buttons):
            down = not button.value()
            if down and not was_down[number]:
                flashes[number // 2] = 5
                buzzer.duty_u16(7000)
            was_down[number] = down
        await asyncio.sleep_ms(50)


async def animate() -> None:
    head = 0
    while True:
        head = (head + 1) % 24
        for led in range(24):
            pixels[led] = (0, 60 >> (head - led) % 24, 0)
        for seat in range(8):
            pixels[24 + seat] = (120, 120, 120) if flashes[seat] else (0, 0, 0)
            flashes[seat] = max(0, flashes[seat] - 1)
        pixels.write()
        await asyncio.sleep_ms(16)


async def redraw() -> None:
    i2c.writeto(0x3C, b"\x00\x8d\x14\xa1\xc8\xaf")
    count = 0
    while True:
        count += 1
        canvas.fill(0)
        canvas.text(str(count), 0, 0)
        for page in range(8):
            i2c.writeto(0x3C, bytes([0, 0xB0 + page, 0x00, 0x10]))
            i2c.writeto(0x3C, b"\x40" + picture[128 * page : 128 * page + 128])
        await asyncio.sleep_ms(200)


async def main() -> None:
    await asyncio.gather(poll_buttons(), animate(), redraw())


asyncio.run(main())
