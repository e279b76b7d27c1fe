"""The client and `doctor` against real MicroPython."""

import pytest

from spinglass import Client, NoAnswer
from spinglass.client.simulated import SimulatedLink
from spinglass.doctor import prompt
from spinglass.emulator import EmulatedPico

pytestmark = pytest.mark.emulated


@pytest.mark.parametrize(
    ("files", "left_typed", "words"),
    [
        ({}, b"", "not installed"),
        ({}, b"\x01import", "not installed"),  # the raw prompt, as a killed mpremote leaves it
        ({"main.py": b"", "firmware/x.py": b""}, b"", "has stopped"),
        ({"main.py": b"import time\nwhile True: time.sleep(1)"}, b"", "Neither"),
    ],
)
def test_doctor_tells_what_is_there_instead_of_the_firmware(uf2, files, left_typed, words):
    pico = EmulatedPico(uf2, files)
    pico.send(left_typed)
    link = SimulatedLink(pico)
    with pytest.raises(NoAnswer):
        Client(timeout_s=0.6, link=link).hello()
    link.open()
    assert words in prompt.diagnose_link(link, 1)[-1].what


def test_the_client_spoils_half_a_line_and_reads_events(uf2):
    pico = EmulatedPico(uf2)
    pico.send(b"set timer.seconds 30")
    with Client(link=SimulatedLink(pico)) as client:
        client.watch()
        client.tap("timer")
        assert client.wait_for("timer")["left_ms"] == 60_000
