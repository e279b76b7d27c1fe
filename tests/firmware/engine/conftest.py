from textwrap import dedent

import pytest

from firmware.engine import loader
from tests.firmware.engine.modes import mode_source
from tests.firmware.play.players import Players


@pytest.fixture
def trial(monkeypatch):
    """Seats players at a mode called `trial`, which is `mode_source` with these lines added."""

    def trial(lines, *seats, **arguments):
        defined = {}
        exec(mode_source(dedent(lines)), defined)
        monkeypatch.setitem(loader._built_in, "trial", loader.load("trial", lambda _: defined))
        return Players("trial", *seats, **arguments)

    return trial
