"""Mirrors the simulated device's files in a folder, as plain files."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from spinglass import input_files
from spinglass.drafts import replacing
from spinglass.errors import ExitCode, SpinglassError
from spinglass.sim.flash import BLOCK_BYTES, BLOCK_COUNT

MAX_ENTRIES = 500


class FlashFolder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.files: dict[str, bytes] = {}
        room_bytes = BLOCK_BYTES * BLOCK_COUNT
        try:
            path.mkdir(parents=True, exist_ok=True)
            entries = list(islice(path.rglob("*"), MAX_ENTRIES + 1))
            if len(entries) > MAX_ENTRIES:
                raise OSError(0, f"it holds over {MAX_ENTRIES:,} files and folders")
            for file in filter(Path.is_file, entries):
                name = file.relative_to(path).as_posix()
                if name != name.encode(errors="replace").decode():
                    raise OSError(0, f"the name {name} is not UTF-8")
                self.files[name] = input_files.first_bytes(file, room_bytes + 1)
                room_bytes -= len(self.files[name])
                if room_bytes < 0:
                    raise OSError(0, "it holds more than a Pico's flash can")
        except OSError as error:
            raise self._unusable(error) from error

    def update(self, files: Mapping[str, bytes]) -> None:
        """Writes what changed, each file whole or not at all, then removes what went."""
        try:
            for name, content in files.items():
                if self.files.get(name) != content:
                    with replacing(self._path / name) as draft:
                        draft.parent.mkdir(parents=True, exist_ok=True)
                        draft.write_bytes(content)
            for name in self.files.keys() - files.keys():
                (self._path / name).unlink(missing_ok=True)
        except OSError as error:
            raise self._unusable(error) from error
        self.files = dict(files)

    def _unusable(self, error: OSError) -> SpinglassError:
        return SpinglassError(
            f"Cannot keep the device's files in {self._path} ({error.strerror}): "
            "give --flash another folder.",
            ExitCode.BAD_INPUT,
        )
