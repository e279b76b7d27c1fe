"""What the device does when the heap has no gap for something."""

import random
import shutil

import pytest

from firmware.store import records
from spinglass.games import packing
from spinglass.games.source import Source
from spinglass.sim import micropython_runtime
from tests.firmware.engine.modes import mode_source
from tests.firmware.store.changes import OLD_DECK, upload
from tests.firmware.system.test_fuzz import COMMANDS, mutated
from tests.helpers import ROOT, altered_firmware, replies

ALWAYS = 10**6
READS_THE_ID = "    request_id, rest = lines.split_id(line)\n"


@pytest.fixture
def failing(boot, tmp_path):
    """Makes a device, in a game, whose memory runs out at each `line` of a `module`.

    It does so as many times as the id of the last command says, so `#1 state` fails once.
    """

    def failing(*modules_and_lines):
        arming = "    __import__('firmware').failures = request_id or 0\n"
        altered_firmware(
            tmp_path, "firmware/serial/protocol.py", READS_THE_ID, READS_THE_ID + arming
        )
        for module, line in modules_and_lines:
            path = tmp_path / f"firmware/{module}.py"
            lines = path.read_text(encoding="utf-8").splitlines()
            (at,) = [at for at, each in enumerate(lines) if each.strip() == line]
            indent = lines[at].removesuffix(line)
            lines[at:at] = [
                f"{indent}if getattr(package := __import__('firmware'), 'failures', 0):",
                f"{indent}    package.failures -= 1",
                f"{indent}    raise MemoryError('planted')",
            ]
            path.write_text("\n".join(lines), encoding="utf-8")
        device = boot(firmware_root=tmp_path)
        for line in ["new score 1 2", *["adjust 1 1"] * 6]:
            assert device.command(line)["ok"]
        return device

    return failing


def restart_by(device, line):
    device.lines.clear()
    device.send(f"#{ALWAYS} {line}\n".encode())
    device.wait(4000)
    assert (len(device.crashes), replies(device)) == (1, [])
    device.crashes.clear()


@pytest.mark.parametrize(
    ("module", "line", "command"),
    [
        ("store/settings", "return key.lower()", "set volume 1"),
        ("system/stall", "__import__(name)", "set volume 1"),
        ("views/outputs", "self.lights = Lights(self.leds, self._table)", "set ring.size 16"),
        ("drivers/leds_pio", "self._dma = dma = rp2.DMA()", "set ring.size 16"),
        ("system/status", "free_bytes = gc.mem_free()", "stats"),
    ],
)
def test_a_command_is_tried_again_and_no_undo_step_is_lost(failing, module, line, command):
    device = failing((module, line))
    assert device.command("#1 " + command).get("message") is None
    for _ in range(6):
        device.command("tap undo")
    assert device.state()["scores"] == {"1": 0, "2": 0}
    assert device.command("stats")["led_driver"] == "pio"


def test_rules_that_find_no_room_are_loaded_again(failing):
    device = failing(("play/quiz", "TYPE_CHECKING = False"))
    assert device.command("#1 new quiz 1 2").get("message") is None
    assert device.state()["mode"] == "quiz"


def test_a_piece_of_a_file_that_is_tried_again_is_written_once(failing):
    device = failing(("store/library", 'with self._stall, open_file(DECK_DRAFT, "ab") as file:'))
    assert all(device.command("#1 " + line)["ok"] for line in OLD_DECK)
    announced_bytes = int(OLD_DECK[0].split()[-1])
    assert announced_bytes <= len(device.flash.files()["decks/mine.deck"]) < 2 * announced_bytes


def test_a_game_that_has_been_installed_is_followed_up_at_the_second_try(failing):
    device = failing(("store/any_mode", "picked = {}"))
    _, data = packing.device_file(Source("mine", mode_source("")))
    *first, last = upload("game", "mine", data)
    assert all(device.command(line)["ok"] for line in [*first, "#1 " + last, "new mine 1 2"])


@pytest.mark.parametrize(
    ("module", "line", "command"),
    [
        ("store/settings", "return key.lower()", "set volume 1"),
        ("system/modes", "game = engine.new_game(mode, seats)", "new quiz 1 2"),
    ],
)
def test_a_command_that_never_finds_room_is_refused_and_changes_nothing(
    failing, module, line, command
):
    device = failing((module, line))
    before = device.state(), device.command("get")
    assert device.command(f"#{ALWAYS} {command}")["error"] == "not_now"
    assert (device.state(), device.command("get")) == before


def test_a_command_that_is_half_done_restarts_the_device_and_is_not_refused(failing):
    device = failing(("system/setup", "self._engine.options_changed()"))
    restart_by(device, "set volume 1")
    assert device.command("get volume")["settings"] == {"volume": 1}


def test_a_driver_that_finds_no_room_gives_way_to_the_plain_one(failing):
    device = failing(("drivers/leds_adafruit", "count = self.count"))
    assert device.command(f"#{ALWAYS} set led.driver adafruit")["ok"]
    assert device.command("stats")["led_driver"] == "bitstream"


def test_the_menu_closes_if_the_rules_cannot_be_loaded_beside_it(failing):
    device = failing(
        ("system/status", "free_bytes = gc.mem_free()"), ("play/score", "TYPE_CHECKING = False")
    )
    # The first leaves the heap treated as small, so that the rules make way for the list of games.
    for line in ("#1 stats", "hold undo", "tap spin"):
        assert device.command(line)["ok"]
    device.command("#1 tap undo")
    reply = device.command("state")
    assert (reply["menu"], reply["state"]["scores"]) == (False, {"1": 6, "2": 0})


def test_a_crash_that_leaves_no_room_for_its_traceback_is_recorded_and_the_game_saved(failing):
    device = failing(
        ("system/commands", 'self._actions.request("finish")'),
        ("system/health", "text = io.StringIO()"),
    )
    restart_by(device, "finish")
    assert device.command("stats")["last_crash"] == "MemoryError('planted')"
    assert records.decode(device.flash.files()["game.sav"])["state"]["scores"][0] == 6


def test_a_long_message_is_sent_when_there_is_no_gap_for_a_copy_of_it(boot, tmp_path):
    short_gaps = (
        "import json as real\n"
        "class json:\n"
        "    def dumps(value):\n"
        "        if len(real.dumps(value)) > 200: raise MemoryError\n"
        "        return real.dumps(value)\n"
    )
    root = altered_firmware(tmp_path, "firmware/serial/link.py", "import json\n", short_gaps)
    reply = boot(firmware_root=root).command("get nothing")
    assert len(reply["message"]) > 400
    assert reply == boot().command("get nothing")


@pytest.mark.parametrize("seed", [5, 8])
def test_random_commands_leave_a_picos_heap_usable(boot, micropython, seed, long_run):
    """Each run moves what is on the heap by a little, and so has other gaps."""
    for run in range(seed, 100 * (20 if long_run else 1), 100):
        chance = random.Random(run)
        ballast = b"import sys\nsys.modules['ballast'] = bytearray(%d)\n" % chance.randrange(900)
        files = {"boot.py": ballast + (ROOT / "boot.py").read_bytes()}
        with boot(runtime="micropython", files=files) as device:
            assert device.command("set led.driver adafruit")["ok"]
            for number in range(600):
                line = mutated(chance, COMMANDS).translate(None, b"\x03\r\n")
                assert device.command(b"#%d %s" % (number, line))["id"] == number
                device.lines.clear()


def test_the_unix_builds_heap_does_not_depend_on_where_spinglass_is(
    boot, micropython, tmp_path, monkeypatch
):
    here = boot(runtime="micropython").command("stats")["free_bytes"]
    moved = shutil.copytree(micropython_runtime.STANDINS, tmp_path / ("long" * 30))
    monkeypatch.setattr(micropython_runtime, "STANDINS", moved)
    assert boot(runtime="micropython").command("stats")["free_bytes"] == here
