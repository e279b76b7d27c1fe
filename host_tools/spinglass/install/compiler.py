"""Compiles a module for the device, with MicroPython's mpy-cross."""

import subprocess
import sysconfig
import tempfile
from pathlib import Path
from types import ModuleType

from spinglass.errors import ExitCode, SpinglassError


def compile_module(source: bytes, name: str) -> bytes:
    """`name` is what tracebacks will call it.

    Viper code is built for the Cortex-M0+, which the RP2350's Arm cores run too. A module with
    none is plain bytecode, and loads anywhere.
    """
    mpy_cross = _mpy_cross()
    with tempfile.TemporaryDirectory() as folder:
        source_file, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        source_file.write_bytes(source)
        arguments = ("-march=armv6m", "-s", name, "-o", str(output), str(source_file))
        try:
            compiler = mpy_cross.run(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        except OSError as error:
            message = f"Cannot run mpy-cross ({error.strerror}): reinstall it with pip."
            raise SpinglassError(message, ExitCode.MISSING_TOOL) from error
        complaint = compiler.communicate()[0].decode(errors="replace")
        if compiler.returncode:
            where_and_why = " ".join(complaint.split("\n", 1)[-1].split())
            raise SpinglassError(f"{name} does not compile: {where_and_why}.")
        return output.read_bytes()


def _mpy_cross() -> ModuleType:
    """Imported late, so that a computer without it can run everything that does not compile."""
    try:
        import mpy_cross
    except ImportError as error:
        if sysconfig.get_platform() == "win-arm64":
            cure = (
                "which has no build for Windows on Arm. Windows runs its x86 build instead; "
                "to get that, run `pip install mpy-cross --platform win32 --no-deps "
                f'--target "{sysconfig.get_path("purelib")}"`'
            )
        else:
            cure = "which is not installed: run `pip install mpy-cross`"
        message = f"This needs MicroPython's compiler, mpy-cross, {cure}."
        raise SpinglassError(message, ExitCode.MISSING_TOOL) from error
    module: ModuleType = mpy_cross
    return module
