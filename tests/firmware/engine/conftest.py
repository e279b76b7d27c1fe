import importlib
from textwrap import dedent

import pytest

from firmware import play
from firmware.play import games
from tests.firmware.engine.modes import mode_source
from tests.firmware.play.players import Players


@pytest.fixture
def trial(tmp_path, monkeypatch):
    """Seats players at a mode called `trial`, which is `mode_source` with these lines added."""
    monkeypatch.setattr(play, "__path__", [*play.__path__, str(tmp_path)])
    monkeypatch.setattr(games, "NAMES", [*games.NAMES, "trial"])
    monkeypatch.setattr("sys.dont_write_bytecode", True)  # a test may write it twice in a second

    def trial(lines, *seats, **arguments):
        (tmp_path / "trial.py").write_text(mode_source(dedent(lines)), encoding="utf-8")
        importlib.invalidate_caches()
        return Players("trial", *seats, **arguments)

    return trial
