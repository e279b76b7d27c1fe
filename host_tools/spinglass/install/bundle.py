"""The files that make a Pico a Spinglass, ready to copy."""

import hashlib
import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from spinglass import device_code, payload
from spinglass.errors import ExitCode, SpinglassError
from spinglass.install.compiler import compile_module

# MicroPython starts these two only as source.
START_FILES = ("boot.py", "main.py")
PACK = "firmware/modules.pack"
INDEX = "firmware/modes.jsonl"
DIGESTS = "firmware/sources.json"  # of what went into the pack, so that `sync` can tell a change
PACK_READERS = ("firmware/__init__.mpy", "firmware/pack.mpy")
# Only these keep their line numbers, for their authors. Those of the rest would take 6 KB of heap.
_MODES = "firmware/play/"
_FILES_A_PART = 10
_INDEX_TIMEOUT_S = 30
# A mode that CPython cannot import is left out, and the device imports it for itself.
_WRITE_INDEX = """
import hashlib
import json, sys
sys.path.insert(0, sys.argv[1])
from firmware.engine.loader import summaries
index = [mode for mode in summaries() if "broken" not in mode]
print(flush=True)
sys.stdout.buffer.write(json.dumps(index).encode())
"""


def build(adafruit: bool = False) -> dict[str, bytes]:
    """Every file, by its path on the device."""
    driver = adafruit_driver() if adafruit else {}
    if adafruit and not driver:
        message = "The driver is missing: run `pip install adafruit-circuitpython-neopixel`."
        raise SpinglassError(message, ExitCode.MISSING_TOOL)
    return firmware(device_code.ROOT) | driver | payload.data_files()


def adafruit_driver() -> dict[str, bytes]:
    """Compiled. It is empty without the `adafruit` extra."""
    return compile_all(_read(payload.adafruit_sources()))


@cache
def firmware(root: Path) -> dict[str, bytes]:
    sources = _read(device_code.sources(root))
    files = {name: sources.pop(name) for name in START_FILES}
    modules = compile_all(sources)
    files |= {name: modules.pop(name) for name in PACK_READERS}
    digests = json.dumps({name: digest_of(source) for name, source in sources.items()})
    return files | {PACK: _pack(modules), INDEX: _index(root), DIGESTS: digests.encode()}


def digest_of(source: bytes) -> str:
    return hashlib.sha256(source.replace(b"\r\n", b"\n")).hexdigest()[:12]


def _index(root: Path) -> bytes:
    """In another process, since this one may have imported another copy of the firmware."""
    command = [sys.executable, "-I", "-B", "-c", _WRITE_INDEX, str(root)]
    try:
        made = subprocess.run(command, capture_output=True, check=True, timeout=_INDEX_TIMEOUT_S)
    except subprocess.TimeoutExpired as error:
        raise SpinglassError("A file in firmware/play/ never finishes being imported.") from error
    except subprocess.CalledProcessError as error:
        cause = error.stderr.decode(errors="replace").strip().splitlines()[-1]
        raise SpinglassError(f"The firmware's modes cannot be listed: {cause}") from error
    modes = json.loads(made.stdout.splitlines()[-1])  # a mode may have printed something before it
    return b"".join(map(index_lines, modes))


def index_lines(summary: dict[str, Any]) -> bytes:
    """As `read_summaries` in firmware/store/index.py reads them."""
    first = {key: value for key, value in summary.items() if key not in ("settings", "help")}
    values = [first, *summary["settings"].items(), *summary["help"]]
    lines = (json.dumps(value, ensure_ascii=False, separators=(",", ":")) for value in values)
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def _read(paths: dict[str, Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in paths.items()}


def compile_all(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Tracebacks call each by its module's name, which the device has in RAM already."""
    stems = {name.removesuffix(".py"): source for name, source in sources.items()}
    return {
        stem + ".mpy": compile_module(source, stem.replace("/", "."), stem.startswith(_MODES))
        for stem, source in stems.items()
    }


def _pack(modules: dict[str, bytes]) -> bytes:
    """firmware/pack.py gives the reason and the format."""
    folders: dict[str, list[str]] = {}
    offset = 0
    for name, module in modules.items():
        folder, _, file = name.removeprefix("firmware").rpartition("/")
        folders.setdefault(folder, []).append(f"\n{file.removesuffix('.mpy')} {offset:05x}")
        offset += len(module)
    parts = [
        folder + "".join(lines[at : at + _FILES_A_PART])
        for folder, lines in folders.items()
        for at in range(0, len(lines), _FILES_A_PART)
    ]
    index = "".join(f"{len(part):04x}{part}" for part in parts)
    return f"{len(index):08x}{index}".encode() + b"".join(modules.values())
