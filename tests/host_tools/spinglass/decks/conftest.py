import pytest
from click.testing import CliRunner

from spinglass.cli import main
from spinglass.client.simulated import SimulatedLink


@pytest.fixture
def deck(monkeypatch):
    """Runs `spinglass deck ...` against the simulator given as `on`, or with no device at all."""
    monkeypatch.delenv("SPINGLASS_PORT", raising=False)
    monkeypatch.setattr("serial.tools.list_ports.comports", list)

    def run(*arguments, on=None):
        if on:
            monkeypatch.setattr("spinglass.client.client.SerialLink", lambda *_: SimulatedLink(on))
        result = CliRunner().invoke(main, ["deck", *map(str, arguments)], catch_exceptions=False)
        if on:
            on.set_host("reading")
        return result

    return run
