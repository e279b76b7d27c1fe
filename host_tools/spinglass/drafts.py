"""The one way to replace a file on the computer, whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which takes the file's place if the block ends without an error."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")  # two programs may save at once
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
