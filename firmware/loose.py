"""Lets a loose file under /firmware win over the installed module of the same name.

MicroPython looks for a module in one place only, its package's `__path__`. So each import first
points that at where the module is: /firmware, or else /lib/firmware, or else the frozen modules.
"""

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LOOSE, _INSTALLED, _FROZEN = "/", "/lib/", ".frozen/"
_FOLDER = 0x4000

_usual_import: "Any" = builtins.__import__
_homes: "dict[str, str]" = {}  # of each module that is a file; one listing is quicker than a search


def files(home: str = _LOOSE, folder: str = "firmware") -> "list[str]":
    """The paths of the modules, such as `firmware/play/quiz.py`."""
    try:
        entries = list(os.ilistdir(home + folder))
    except OSError:
        return []
    paths = []
    for name, kind, *_ in entries:
        if kind == _FOLDER:
            paths += files(home, f"{folder}/{name}")
        elif name.endswith(".py") or name.endswith(".mpy"):
            paths.append(f"{folder}/{name}")
    return sorted(paths)


def take_over_imports(use_loose_files: bool = True) -> None:
    """Call it again after files have come or gone. What is already imported stays."""
    _homes.clear()
    for home in (_INSTALLED, _LOOSE) if use_loose_files else (_INSTALLED,):
        for path in files(home):
            _homes[path.rpartition(".")[0].replace("/__init__", "").replace("/", ".")] = home
    builtins.__import__ = _import  # type: ignore[assignment]


def _import(name: str, *rest: "Any") -> "Any":
    if name in sys.modules or not name.startswith("firmware."):
        return _usual_import(name, *rest)
    package = name.rpartition(".")[0]
    _import(package)
    parent: Any = sys.modules[package]
    parent.__path__ = _homes.get(name, _FROZEN) + package.replace(".", "/")
    # Each `import time` or `os` in it would first look for such a file, at over 1 ms a look.
    path, sys.path[:] = sys.path[:], [".frozen"]
    try:
        return _usual_import(name, *rest)
    finally:
        sys.path[:] = path
