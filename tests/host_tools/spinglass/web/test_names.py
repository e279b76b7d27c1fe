import pytest

from spinglass.errors import SpinglassError
from spinglass.web.names import Names


def test_names_are_tidied_and_kept(tmp_path):
    Names(tmp_path / "new/players.json").update({"1": " Zoe\u0308\x1b\ud800 B ", "2": "", "9": "X"})
    assert Names(tmp_path / "new/players.json").by_seat == {"1": "Zoë B"}


def test_a_name_that_is_too_long_changes_nothing(tmp_path):
    names = Names(tmp_path / "players.json")
    with pytest.raises(SpinglassError, match="seat 2"):
        names.update({"1": "Ann", "2": "x" * 25})
    assert names.by_seat == {}


@pytest.mark.parametrize("content", [b"", b"\xff", b"7", b'["1"]', b'{"1": 5}'])
def test_a_damaged_file_means_no_names(tmp_path, content):
    (tmp_path / "players.json").write_bytes(content)
    assert Names(tmp_path / "players.json").by_seat == {}
