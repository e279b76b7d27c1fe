"""Puts the firmware into the wheel as data, under `spinglass/device/`."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CarryFirmware(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # a checkout runs its firmware in place; a copy would go stale
        root = Path(self.root)
        firmware = [*root.glob("firmware/**/*.py"), *root.glob("firmware/**/*.bin")]
        for source in [root / "boot.py", root / "main.py", *firmware]:
            inside = source.relative_to(root).as_posix()
            build_data["force_include"][str(source)] = f"spinglass/device/{inside}"
