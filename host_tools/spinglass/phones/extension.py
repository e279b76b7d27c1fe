"""What one mode adds to the phones and the TV, beyond buttons."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from spinglass.web.server import not_understood

if TYPE_CHECKING:
    from spinglass.phones.table import Table


class Extension:
    """No two of its coroutines run at once. Each may raise SpinglassError, to show a sentence.

    Each script exports `mount(element, link)`, as static/extension.js describes.
    """

    mode: str
    static: Path  # its files are served beside the pages' own, so their names must differ
    seat_script: str
    tv_script: str
    style: str

    def __init__(self, table: "Table") -> None:
        self.table = table

    async def changed(self) -> None:
        """The state, the names or the seating has changed. It is called in every mode."""

    async def receive(self, seat: int, message: dict[str, Any]) -> None:
        """From that seat's phone, while the mode is in play."""
        raise not_understood()

    def withholds(self, seat: int) -> set[str]:
        """Those of `yes`, `no`, `spin` and `timer` that this seat's phone is not to have now."""
        return set()
