"""The current model: what each part may draw, so that the whole stays under the limit."""

LIMIT_MA = 450

PICO_MA = 50
SCREEN_MA = 30  # every pixel lit
BUZZER_MA = 35  # averaged over a cycle, at the loudest volume
MATRIX_CHIP_MA = 8  # each MAX7219, with nothing lit

# A cheap module drives about 40 mA a segment, for one row in eight, for (2 * intensity + 1) / 32
# of that row's time.
MATRIX_SEGMENT_MA = 40
MATRIX_MAX_INTENSITY = 2
MATRIX_LIT_MA = 128 * MATRIX_SEGMENT_MA * (2 * MATRIX_MAX_INTENSITY + 1) // (8 * 32)

LED_DARK_MA = 1
LED_CHANNEL_MA = 20  # one colour of one LED at 255
MOST_LEDS = 60 + 8  # always allowed for, since `ring.size` may say less than is wired

_OTHERS_MA = PICO_MA + SCREEN_MA + BUZZER_MA + 2 * MATRIX_CHIP_MA + MATRIX_LIT_MA
# The most that the channel values of one LED frame may add up to.
LED_BUDGET = (LIMIT_MA - _OTHERS_MA - MOST_LEDS * LED_DARK_MA) * 255 // LED_CHANNEL_MA - 1
