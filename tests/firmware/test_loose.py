"""A loose file on the flash wins over the installed module. Only MicroPython loads one."""

import pytest

from spinglass.install import bundle
from tests.helpers import ROOT

CONTACT = (ROOT / "firmware/play/contact.py").read_bytes()


def hand_of(tiles):
    assert b"HAND = const(8 + 2)" in CONTACT
    return CONTACT.replace(b"HAND = const(8 + 2)", b"HAND = const(%d)" % tiles)


@pytest.mark.parametrize(
    ("source", "compiled", "expected"), [(0, 0, 10), (7, 0, 7), (0, 6, 6), (7, 6, 7)]
)
def test_loose_source_wins_then_loose_bytecode_then_what_is_installed(
    boot, micropython, source, compiled, expected
):
    files = {}
    if source:
        files["firmware/play/contact.py"] = hand_of(source)
    if compiled:
        files["firmware/play/contact.mpy"] = bundle.compile_module(hand_of(compiled), "contact.py")
    device = boot(runtime="micropython", files=files)
    device.command("new contact 1 2")
    assert device.state()["hands"] == {"1": expected, "2": expected}
    assert device.command("new phrases 1 2")["ok"]  # as installed, beside it


def test_a_loose_module_that_every_start_needs(boot, micropython):
    errors = (ROOT / "firmware/errors.py").read_bytes().replace(b"not_now", b"later")
    device = boot(runtime="micropython", files={"firmware/errors.py": errors})
    assert device.command("adjust 1 1")["error"] == "later"
    assert "firmware/errors.py" in device.command("stats")["loose"]


def test_a_loose_file_that_keeps_it_from_starting_is_passed_over_in_safe_mode(boot, micropython):
    device = boot(runtime="micropython", files={"firmware/views/lights.py": b"\n1 // 0"})
    assert device.command("hello")["safe_mode"]
    stats = device.command("stats")
    assert 'views/lights.py", line 2' in stats["last_crash"]
    assert ("firmware/views/lights.py" in stats["loose"], len(device.crashes)) == (True, 3)
    device.crashes.clear()


@pytest.mark.parametrize("module", ["drivers/leds", "drivers/board", "system/loop"])
def test_one_that_does_not_compile_ends_in_safe_mode(boot, micropython, module):
    device = boot(runtime="micropython", files={f"firmware/{module}.py": b"def ("})
    assert device.command("hello")["safe_mode"]
    assert "SyntaxError" in device.command("stats")["last_crash"]
    device.crashes.clear()


@pytest.mark.parametrize(("line", "cause"), [(b"[].nope", "AttributeError"), (b"1 // 0", "Zero")])
def test_a_mistake_in_a_loose_mode_is_that_modes_fault(boot, micropython, line, cause):
    device = boot(runtime="micropython", files={"firmware/play/contact.py": b"\n" + line})
    assert device.command("new contact")["message"].startswith(f"contact.py, line 2: {cause}")
    assert device.command("new quiz")["ok"]
