"""Runs the code in the file of a game that the owner has added."""

import io
import sys

import vfs

from firmware import const
from firmware.store.game_files import path_of, read_sizes, source_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.play.rules import State

_MOUNT_POINT = const("/game")
_MODULE = const("_game")  # the game's own name might be that of one of MicroPython's modules
_ENOENT = const(2)
_IOCTL_BUFFER_SIZE = const(11)


def run(name: str) -> "State":
    """Returns what the game defines."""
    with open(path_of(name), "rb") as file:
        summary_bytes, compiled_bytes = read_sizes(file)
        compiled_at = file.tell() + summary_bytes
        if compiled_bytes:
            file.seek(compiled_at)
            try:
                return _import(file)
            except ValueError as error:
                if "incompatible .mpy" not in str(error):
                    raise
        file.seek(compiled_at + compiled_bytes)
        code = compile(file.read(), source_name(name), "exec")
    defined: State = {"__name__": name}
    exec(code, defined)
    return defined


class _Module(io.IOBase):
    """A file from the module's start on. The importer knows where to stop."""

    def __init__(self, file: "Any") -> None:
        self.readinto = file.readinto

    def ioctl(self, request: int, argument: int) -> int:
        """Asks for large reads, and lets `close` pass, since `run` closes the file."""
        return 255 if request == _IOCTL_BUFFER_SIZE else 0


class _Folder:
    """A filesystem that holds one module, since MicroPython loads compiled code only by import."""

    def __init__(self, file: "Any") -> None:
        self._file = file

    def mount(self, read_only: bool, make: bool) -> None:
        """Nothing to do, but `vfs` calls it."""

    def umount(self) -> None:
        """As for `mount`."""

    def stat(self, path: str) -> "tuple[int, ...]":
        if path != f"/{_MODULE}.mpy":
            raise OSError(_ENOENT)
        return (0x8000,) + (0,) * 9

    def open(self, path: str, mode: str) -> "Any":
        return _Module(self._file)


def _import(file: "Any") -> "State":
    vfs.mount(_Folder(file), _MOUNT_POINT)
    sys.path.insert(0, _MOUNT_POINT)
    try:
        defined: State = __import__(_MODULE).__dict__
        return defined
    finally:
        sys.modules.pop(_MODULE, None)
        sys.path.remove(_MOUNT_POINT)
        vfs.umount(_MOUNT_POINT)
