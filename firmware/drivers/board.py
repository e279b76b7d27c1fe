"""The one home of every pin number. The host tools read them too."""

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
