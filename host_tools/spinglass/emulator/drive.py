"""A folder that stands for the drive of a Pico in BOOTSEL mode."""

from pathlib import Path

from spinglass.emulator.pico import EmulatedPico
from spinglass.errors import SpinglassError
from spinglass.install import uf2


def serve(pico: EmulatedPico, folder: Path) -> None:
    """Call it often. It restarts the chip once a whole UF2 has been put there."""
    if not pico.chip.in_bootsel:
        return
    info = folder / "INFO_UF2.TXT"
    if not info.exists():
        info.write_text("Board-ID: RPI-RP2\n", encoding="ascii")
    for path in folder.glob("*.uf2"):
        try:
            pico.flash.write(uf2.load(path))
        except SpinglassError:
            continue  # it may still be arriving
        path.unlink()
        info.unlink()
        pico.power_cycle(boot=False)
        return
