import hashlib

import pytest
from click.testing import CliRunner

from spinglass.cli import main
from spinglass.install import bootsel, download
from tests.host_tools.spinglass.install import uf2_files as make


@pytest.fixture(autouse=True)
def nothing_of_the_users(tmp_path, monkeypatch):
    """No test sees the user's files or Pico, or reaches micropython.org."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPINGLASS_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("SPINGLASS_DOWNLOAD_FROM", (tmp_path / "no-site").as_uri())
    monkeypatch.delenv("SPINGLASS_PORT", raising=False)
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    monkeypatch.setattr(bootsel, "_mount_points", lambda: sorted(tmp_path.glob("media/*")))
    monkeypatch.setattr(bootsel, "unmounted_disk", lambda: None)


@pytest.fixture
def releases(tmp_path, monkeypatch):
    """The site has a stand-in for each board's release, and the checksums are those of these."""
    (tmp_path / "no-site").mkdir()
    pinned = {}
    for board in make.LAYOUTS:
        data = make.micropython(board)
        (tmp_path / f"no-site/RPI_{board.upper()}-20260406-v1.28.0.uf2").write_bytes(data)
        if board in download.SHA256:
            pinned[board] = hashlib.sha256(data).hexdigest()
    monkeypatch.setattr(download, "SHA256", pinned)


@pytest.fixture
def spinglass():
    def run(*arguments, answers=None):
        return CliRunner().invoke(main, arguments, input=answers, catch_exceptions=False)

    return run
