"""Sets up .venv when it must, then runs a job in it. It needs only Python 3.11 or newer.

python3 run.py sim [OPTIONS]    open the table in a browser; any `spinglass` command works so
python3 run.py test [OPTIONS]   run the tests; the options go to pytest
python3 run.py check            run ruff, mypy, import-linter and mpy-cross
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MICROPYTHON = VENV / "micropython/bin/micropython"
STUBS = VENV / "rp2-stubs"
STUB_PACKAGES = ["micropython-rp2-stubs==1.29.0.post1", "micropython-stdlib-stubs==1.29.0.post2"]

FETCH_MICROPYTHON = """
import asyncio, os, sys
from rattler import VirtualPackage, install, solve

async def main():
    system = VirtualPackage.detect()
    records = await solve(["conda-forge"], ["micropython=1.29"], virtual_packages=system)
    await install(records, sys.argv[1], show_progress=False)

asyncio.run(main())
os._exit(0)  # rattler's threads can crash an orderly exit
"""


def python(*arguments: object, **options: Any) -> int:
    return subprocess.call([str(PYTHON), *map(str, arguments)], **options)


def pip_install(*arguments: object) -> None:
    if python("-m", "pip", "install", "--quiet", *arguments, cwd=ROOT, stdout=sys.stderr):
        sys.exit("pip could not install the packages: check the network, and run this again.")


def set_up(extra: str) -> None:
    recipe = b"".join(
        (ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.lock")
    )
    stamp = VENV / f"{extra}-{hashlib.sha256(recipe + bytes(ROOT)).hexdigest()[:16]}.installed"
    if stamp.exists() and PYTHON.exists():
        return
    print("Setting up .venv; this happens once.", file=sys.stderr)
    if not (PYTHON.exists() and python("-m", "pip", "--version", stdout=subprocess.DEVNULL) == 0):
        made = subprocess.run([sys.executable, "-m", "venv", "--clear", VENV], capture_output=True)
        if made.returncode:
            sys.exit("Python cannot make a virtual environment: install python3-venv, and retry.")
    pip_install("--constraint", "requirements.lock", "--editable", f".[{extra}]")
    stamp.touch()


def find_micropython() -> str | None:
    if "MICROPYTHON" in os.environ:
        return os.environ["MICROPYTHON"]
    if not MICROPYTHON.exists() and os.name != "nt":  # there is no Windows build
        print("Fetching MicroPython from conda-forge.", file=sys.stderr)
        python("-c", FETCH_MICROPYTHON, MICROPYTHON.parents[1])
    return str(MICROPYTHON) if MICROPYTHON.exists() else shutil.which("micropython")


def test(options: list[str]) -> int:
    set_up("dev")
    if found := find_micropython():
        os.environ["MICROPYTHON"] = found
    return python("-m", "pytest", "--numprocesses", "auto", *options, cwd=ROOT)


def check() -> int:
    set_up("dev")
    if not STUBS.exists():  # apart from the rest, since they describe another `time` and `asyncio`
        pip_install("--target", STUBS, *STUB_PACKAGES)
    jobs: list[list[object]] = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["mypy", "--config-file", "firmware/mypy.ini"],
    ]
    with tempfile.TemporaryDirectory() as folder:
        for source in [ROOT / "boot.py", ROOT / "main.py", *ROOT.glob("firmware/**/*.py")]:
            jobs.append(["mpy_cross", "-march=armv6m", "-o", Path(folder, "out.mpy"), source])
        failures = [job for job in jobs if python("-m", *job, cwd=ROOT)]
    if subprocess.call([PYTHON.with_name("lint-imports"), "--no-cache", "--no-logo"], cwd=ROOT):
        failures.append(["lint-imports"])
    for job in failures:
        print("Failed:", *job, file=sys.stderr)
    return len(failures) > 0


def spinglass(arguments: list[str]) -> int:
    set_up("adafruit")
    if MICROPYTHON.exists():
        os.environ.setdefault("MICROPYTHON", str(MICROPYTHON))
    if os.name != "nt":  # become the command, so that signals go straight to it
        os.execv(PYTHON, [str(PYTHON), "-m", "spinglass", *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command gets its own Ctrl-C
    return python("-m", "spinglass", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Spinglass needs Python 3.11 or newer.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    job, options = sys.argv[1], sys.argv[2:]
    sys.exit(
        test(options) if job == "test" else check() if job == "check" else spinglass(sys.argv[1:])
    )
