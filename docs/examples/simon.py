"""Simon, run on the host: seats light up in turn, and the table presses them in the same order.

Run it with `python simon.py`. It finds the device as the `spinglass` commands do.
"""

import random
import sys
from contextlib import suppress

from spinglass import Client, SpinglassError

# Each seat's colour and tune.
SEATS = {
    1: ("00ff00", "vote"),
    3: ("ff0000", "next"),
    5: ("ffc000", "undo"),
    7: ("0040ff", "point"),
}
PATIENCE_S = 5


def flash(device: Client, seat: int, duration_s: float) -> None:
    colour, tune = SEATS[seat]
    device.light(seat, colour)
    device.beep(tune)
    device.sleep(duration_s)
    device.light(seat, "off")


def next_seat(device: Client) -> int | None:
    """The seat whose YES or NO is pressed next; None if nobody presses in time."""
    for event in device.events(PATIENCE_S):
        if event["event"] == "press" and event["button"][-1].isdigit():
            return int(event["button"][-1])
    return None


def play(device: Client) -> int:
    """Returns the length of the longest sequence that the table repeated."""
    device.new("remote")
    device.watch()
    sequence: list[int] = []
    while True:
        sequence.append(random.choice(list(SEATS)))
        device.show("Watch")
        device.sleep(0.8)
        for seat in sequence:
            device.sleep(0.2)
            flash(device, seat, 0.5)
        list(device.events(0))  # presses made while watching do not count
        device.show("Your turn")
        for seat in sequence:
            if next_seat(device) != seat:
                device.beep("no")
                device.show(len(sequence) - 1)
                return len(sequence) - 1
            flash(device, seat, 0.15)


if __name__ == "__main__":
    try:
        with suppress(KeyboardInterrupt), Client() as client:
            print(f"Score: {play(client)}")
    except SpinglassError as error:
        sys.exit(str(error))
