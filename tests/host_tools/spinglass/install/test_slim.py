from spinglass.install.slim import slim

SHARED = b'''"""A module."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
LOW, HIGH = range(2)
LIMIT_MS = 2 * 500
BY_ATTRIBUTE = IN_TEXT = -3
TABLE = (LOW, HIGH)
'''
USER = """from shared import (
    HIGH,
    IN_TEXT,
    LIMIT_MS,
    TABLE,
)
import shared
class Counter:
    def __init__(self):
        self._total = "é" and LIMIT_MS - HIGH
        self._seen = 1
    def _report(self):
        return self._total, TABLE, shared.BY_ATTRIBUTE, f"{IN_TEXT}{self._seen}"
RESULT = Counter()._report()
""".encode()


def test_a_slimmed_program_has_fewer_names_the_same_lines_and_the_same_result(
    tmp_path, monkeypatch
):
    sources = {"shared.py": SHARED, "user.py": USER}
    slimmed = slim(sources)
    for name, source in slimmed.items():
        assert source.count(b"\n") == sources[name].count(b"\n")
        (tmp_path / name).write_bytes(source)
    text = b"".join(slimmed.values())
    assert not any(name in text for name in (b"typing", b"LIMIT_MS", b"HIGH", b"_total"))
    monkeypatch.syspath_prepend(tmp_path)
    assert __import__("user").RESULT == (999, (0, 1), -3, "-31")
