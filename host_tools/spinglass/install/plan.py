"""Works out what an install must change, from what is on the device. It changes nothing itself."""

import hashlib
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from spinglass.install.bundle import INSTALLED, START_FILES
from spinglass.install.uf2 import SECTOR_BYTES

MARK = b"Spinglass firmware"  # in the first line of our main.py and boot.py
OUR_FOLDERS = ("firmware", "builtin")
MODULES = INSTALLED + "firmware"
HALF_COPIED = "install.tmp"

# littlefs keeps a small file inside its folder's entry, and links the sectors of a larger one.
_INLINE_BYTES, _LINK_BYTES, _SECTORS_A_FOLDER = 512, 8, 2


class Found(NamedTuple):
    """A file on the device. Only those that may be ours are read, so the rest have just a size."""

    size: int
    sha256: bytes = b""
    first_line: bytes = b""


@dataclass(frozen=True)
class Plan:
    set_aside: dict[str, str]  # someone else's, and the name to keep it under
    remove: list[str]
    copy: list[str]
    needed_bytes: int  # of free flash, at the worst moment

    def __bool__(self) -> bool:
        return bool(self.set_aside or self.remove or self.copy)


def differing(files: Mapping[str, bytes], found: Mapping[str, Found]) -> list[str]:
    return [
        path
        for path, content in files.items()
        if path not in found or found[path].sha256 != hashlib.sha256(content).digest()
    ]


def make(files: Mapping[str, bytes], found: Mapping[str, Found]) -> Plan:
    set_aside = {name: _unused_name(name, found) for name in _foreign(found)}
    left = {path: file for path, file in found.items() if not _is_in(path, *set_aside)}
    set_aside |= switched_off([path for path in left if is_loose_source(path)], found)
    left = {path: file for path, file in left.items() if path not in set_aside}
    remove = sorted(path for path in left if path not in files and _is_ours(path, files))
    copy = sorted(set(differing(files, left)) - {"main.py"})
    if set_aside or remove or copy or "main.py" in differing(files, left):
        # Without main.py nothing starts, so an interruption cannot leave a mix of versions running.
        remove = ["main.py"] * ("main.py" in left) + remove
        copy.append("main.py")
    return Plan(set_aside, remove, copy, needed_bytes(files, left, remove, copy))


def is_loose_source(path: str) -> bool:
    return _is_in(path, "firmware", MODULES) and path.endswith(".py")


def switched_off(paths: Iterable[str], found: Mapping[str, Found]) -> dict[str, str]:
    """New names for files that a maker has copied over the firmware, and may have nowhere else."""
    return {path: _unused_name(path, found) for path in paths}


def _is_in(path: str, *names: str) -> bool:
    return any(f"{path}/".startswith(f"{name}/") for name in names)


def _foreign(found: Mapping[str, Found]) -> list[str]:
    marked = [name for name in START_FILES if name in found and MARK in found[name].first_line]
    names = [
        name for name in START_FILES if name in found and found[name].size and name not in marked
    ]
    if not marked:
        names += [folder for folder in (*OUR_FOLDERS, MODULES) if folder in _names(found)]
    return names


def _names(found: Mapping[str, Found]) -> set[str]:
    return {*found, *folders(found)}


def _unused_name(name: str, found: Mapping[str, Found]) -> str:
    taken = _names(found)
    numbered = (f"{name}.orig{number}" for number in itertools.count(2))
    return next(new for new in itertools.chain([f"{name}.orig"], numbered) if new not in taken)


def _is_ours(path: str, files: Mapping[str, bytes]) -> bool:
    hides_ours = path.endswith(".py") and path.removesuffix(".py") + ".mpy" in files
    in_our_folder = _is_in(path, *OUR_FOLDERS) and ".py.orig" not in path
    is_module = _is_in(path, MODULES) and path.endswith(".mpy")
    return in_our_folder or is_module or path == HALF_COPIED or hides_ours


def needed_bytes(
    files: Mapping[str, bytes], left: Mapping[str, Found], remove: list[str], copy: list[str]
) -> int:
    """An upper bound. A file's old copy goes only once the new one is complete."""
    if not copy:
        return 0
    freed = {path: _sectors(file.size) for path, file in left.items() if file.size > _INLINE_BYTES}
    new = {path: _sectors(len(files[path])) for path in copy}
    growth = sum(max(0, new[path] - freed.get(path, 0)) for path in copy)
    growth -= sum(freed.get(path, 0) for path in remove if path not in copy)
    growth += _SECTORS_A_FOLDER * len(set(folders(copy)) - set(folders(left.keys() - {*remove})))
    return max(0, growth + max(new.values())) * SECTOR_BYTES


def _sectors(size: int) -> int:
    return -(-size // (SECTOR_BYTES - _LINK_BYTES))


def folders(paths: Iterable[str]) -> list[str]:
    """The folders that lead to these files, each before those inside it."""
    return sorted({path[:at] for path in paths for at, letter in enumerate(path) if letter == "/"})
