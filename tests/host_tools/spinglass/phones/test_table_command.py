"""`spinglass table --phones`, and what both commands say as they start."""

from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from click.testing import CliRunner

from spinglass import device_code
from spinglass.cli import _web_options, sim, table
from spinglass.web import server
from spinglass.web.listening import Listener
from tests.host_tools.spinglass.phones.party import eventually


def test_an_owners_game_tells_each_seat_its_own_secret_and_a_lost_device_is_said(
    start, start_party
):
    game = device_code.ROOT / "docs/examples/bullseye.py"
    pico = start("sim", "--game", game, "--port", 0, "--serial-port", 0)
    party = start_party(device=pico.serial_ports[0])
    ann, bob, tv = party.socket("Ann", 1), party.socket("Bob", 2), party.socket(tv=True)
    party.client.set("bullseye.seconds", 20)
    party.client.new("bullseye", 1, 2)
    bob.until(lambda shown: shown["state"]["phase"] == "ready")
    bob.press("spin")
    eventually(lambda: party.client.state()["phase"] == "counting")
    ann.press("yes")
    secret = ann.until(lambda shown: shown["private"])
    assert secret == party.client.private(1)
    for page in (bob, tv):
        page.until(lambda shown: shown["state"]["prompt"]["marked"] == [1])
        page.refused("{}")
        assert f": {secret['late_ms']}" not in page.heard
    assert not (ann.shown["has_sound"] or ann.shown["tones"])  # a Pico has its own buzzer

    pico.stop()
    ann.until(lambda shown: shown["unplugged"])
    assert "device is not there" in ann.refused({"do": "press", "button": "yes"})
    assert pico.serial_ports[0] not in ann.heard + tv.heard


@pytest.fixture
def run(monkeypatch):
    """Runs a command up to the point of serving, with sockets that are only said to be open."""
    hosts = {}

    def listen(host, port, port_option, *_):
        hosts[port_option] = host
        return Listener(SimpleNamespace(getsockname=lambda: (host, port)), host)

    for module in (sim, table, _web_options):
        monkeypatch.setattr(module, "listen", listen)
    monkeypatch.setattr(table, "Client", MagicMock())
    monkeypatch.setattr(server, "run_until_stopped", lambda work: work.close())
    return lambda module, *arguments: (CliRunner().invoke(module.command, arguments), hosts)


@pytest.mark.parametrize("module", [sim, table])
def test_phones_alone_opens_one_port_to_the_network(run, module):
    result, hosts = run(module, "--phones")
    assert (result.exit_code, result.stderr) == (0, "")
    assert hosts.pop("--phones-port") == "0.0.0.0"
    assert set(hosts.values()) == {"127.0.0.1"}


@pytest.mark.parametrize(("module", "what"), [(sim, "serial socket"), (table, "scoreboard")])
def test_with_host_as_well_it_warns(run, module, what):
    result, _ = run(module, "--phones", "--host", "0.0.0.0")
    assert what in result.stderr and "with no code" in result.stderr


def test_the_phones_options_need_phones(run):
    result, _ = run(table, "--phones-port", "9000")
    assert (result.exit_code, "need --phones" in result.stderr) == (2, True)
