"""Measures how much time and memory each command takes to refuse input that is past a limit.

It needs Linux or macOS. The tests run the same cases, and check what is said.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

Make = Callable[[Path], object]


class Case(NamedTuple):
    command: str  # FILE stands for what `make` has made
    make: Make
    says: str

    def arguments(self, folder: Path) -> list[str]:
        path = folder / "input.py"  # the name suits a game, and the others do not mind
        self.make(path)
        return [str(path) if word == "FILE" else word for word in self.command.split()]


def text(make_text: Callable[[], str]) -> Make:
    return lambda path: path.write_text(make_text(), encoding="utf-8")


def gigabyte(start: bytes = b"") -> Make:
    def make(path: Path) -> None:
        path.write_bytes(start)
        os.truncate(path, 1 << 30)

    return make


def folder_of(count: int, make: Make, name: str = "{}") -> Make:
    def make_all(path: Path) -> None:
        path.mkdir()
        for number in range(count):
            make(path / name.format(number))

    return make_all


def numbered(line: str, count: int) -> Make:
    return text(lambda: "".join(line.format(number) + "\n" for number in range(count)))


def nothing(_: Path) -> None:
    pass


IMPORT, SCRIPT, DECK = "config import FILE", "sim --script FILE", "deck check FILE"
FLASH = f"sim --script {os.devnull} --flash FILE"
CASES = {
    "settings: a dotted key of 40 KB": Case(IMPORT, text(lambda: "a." * 20_000 + "a=1"), "1,000"),
    "settings: a dotted key of 98 KB": Case(IMPORT, text(lambda: "a." * 49_000 + "a=1"), "1,000"),
    "settings: 9,000 hex digits": Case(IMPORT, text(lambda: "volume=0x" + "f" * 9000), "1,000"),
    "settings: 12,000 keys": Case(IMPORT, numbered("k{}=1", 12_000), "20,000 characters"),
    "settings: 5,000 brackets": Case(IMPORT, text(lambda: "a=" + "[\n" * 5000), "too deeply"),
    "settings: 1 GB": Case(IMPORT, gigabyte(), "over 100 KB"),
    "judge: a long root": Case(f"judge {'a' * 50_000} {'b' * 50_000}", nothing, "at most 200"),
    "judge: a long last answer": Case(f"judge ice dice {'b' * 501}", nothing, "at most 500"),
    "base: 1 GB of zeros": Case("image --base FILE", gigabyte(), "is not a UF2 file"),
    "base: 1 GB that starts as a UF2": Case(
        "image --base FILE", gigabyte(b"UF2\nWQ]\x9e"), "over 33 MB"
    ),
    "script: a wait of 35 years": Case(SCRIPT, text(lambda: "!wait 1099511627776"), "30 days"),
    "script: 31 waits of a day": Case(SCRIPT, numbered("!wait 86400000", 31), "line 31"),
    "script: a hold of 31 days": Case(SCRIPT, text(lambda: "!hold spin 2678400000"), "30 days"),
    "script: 5,000 digits": Case(SCRIPT, text(lambda: "!wait " + "9" * 5000), "30 days"),
    "script: 100,001 lines": Case(SCRIPT, numbered("state", 100_001), "100,000 lines"),
    "script: a line of 2 MB": Case(SCRIPT, text(lambda: "a" * 2_000_000), "100,000 bytes"),
    "script: 1 GB": Case(SCRIPT, gigabyte(), "over 4 MB"),
    "deck: 65,536 cards": Case(DECK, numbered("w{}", 65_536), "65,535 cards"),
    "deck: 500,000 lines": Case(DECK, numbered("a", 500_000), "150,000 lines"),
    "deck: 500,000 cells in a line": Case(DECK, text(lambda: "a," * 500_000), "20,000 cells"),
    "deck: 300,000 JSON items": Case(DECK, text(lambda: f"[{'{},' * 300_000}1]"), "150,000"),
    "deck: 1,000,000 brackets": Case(DECK, text(lambda: "[" * 1_000_000), "too deeply"),
    "deck: a workbook of 1 GB": Case(DECK, gigabyte(b"PK\x03\x04"), "is a workbook"),
    "deck: 1 GB": Case(DECK, gigabyte(), "over 1 MB"),
    "wheel: 100,000 faulty faces": Case("wheel check FILE", numbered("a*0", 100_000), "1,000"),
    "print: 10,001 cards": Case("print cards FILE -o -", numbered("w{}", 10_001), "10,000 cards"),
    "print: 1 GB of words": Case("print contact --words FILE -o -", gigabyte(), "over 1 MB"),
    "game: 1 GB": Case("game check FILE", gigabyte(), "60,000 bytes"),
    "flash folder: 501 files": Case(FLASH, folder_of(501, Path.touch), "over 500 files"),
    "flash folder: 1 GB": Case(FLASH, folder_of(1, gigabyte()), "more than a Pico's flash"),
    "sync: 1 GB": Case("sync FILE", folder_of(1, gigabyte(), "boot.py"), "over 8 MB"),
}


def measure(case: Case) -> tuple[float, float]:
    """Seconds of processor time, and the most MB in memory, from Python's start to its exit."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "spinglass", *case.arguments(Path(folder))]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
            assert process.stderr and case.says in process.stderr.read()
            *_, usage = os.wait4(process.pid, 0)
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return usage.ru_utime + usage.ru_stime, peak_bytes / (1 << 20)


if __name__ == "__main__":
    for name, case in CASES.items():
        time_s, peak_mb = measure(case)
        print(f"{name:<34}  {time_s:.2f} s  {peak_mb:4.0f} MB")
