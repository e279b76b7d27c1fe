"""Where the firmware's source is, and how host code borrows its pure modules."""

import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the firmware as data; a checkout has it at the top.
ROOT = _PACKAGE / "device" if (_PACKAGE / "device").is_dir() else _PACKAGE.parents[1]


def sources(root: Path = ROOT) -> dict[str, Path]:
    """Every source file that belongs on the Pico, by its path there."""
    paths = [root / "boot.py", root / "main.py", *sorted(root.glob("firmware/**/*.py"))]
    return {path.relative_to(root).as_posix(): path for path in paths}


def load(name: str) -> ModuleType:
    """Imports `firmware.<name>`, so that the host keeps no second copy of a pin or a rule.

    Only for modules that import nothing of MicroPython's at their top.
    """
    if "firmware" not in sys.modules:
        spec = importlib.util.spec_from_file_location("firmware", ROOT / "firmware/__init__.py")
        assert spec and spec.loader
        sys.modules["firmware"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["firmware"])
    return importlib.import_module(f"firmware.{name}")


def button_pins() -> dict[str, int]:
    """The GPIO number of each button, by its name in the protocol."""
    return dict(zip(load("engine.buttons").NAMES, load("drivers.board").BUTTON_PINS, strict=True))


def game_titles() -> dict[str, str]:
    """Each game's title, by its name in the protocol."""
    games = load("play.games")
    return {name: games.load(name).TITLE for name in games.NAMES}
