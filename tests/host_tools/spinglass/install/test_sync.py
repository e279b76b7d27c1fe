"""`spinglass sync`. test_emulated_changes.py runs it on the real MicroPython."""

import pytest

from spinglass.install import bundle, installer, remote
from tests.helpers import altered_firmware
from tests.host_tools.spinglass.install.fake_pico import FakePico

CONTACT = "firmware/play/contact.py"


@pytest.fixture
def changed(tmp_path):
    return altered_firmware(tmp_path / "copy", CONTACT, "HAND = const(8 + 2)", "HAND = const(7)")


@pytest.fixture
def sync(spinglass, monkeypatch):
    def sync(pico, *arguments):
        monkeypatch.setattr(remote, "SerialTransport", lambda port: pico)
        monkeypatch.setattr(
            installer, "await_start", lambda port: ({"safe_mode": False, "version": ""}, False)
        )
        return spinglass("sync", "--port", "fake", *map(str, arguments))

    return sync


def test_it_sends_one_changed_file_once_and_takes_it_back_when_the_change_is_undone(sync, changed):
    installed = bundle.build() | {"game.sav": b"theirs"}
    pico = FakePico(installed)
    assert f"Sent {CONTACT}" in sync(pico, changed).output
    assert pico.files().keys() - installed.keys() == {"firmware/play/contact.mpy"}
    assert "Nothing in" in sync(pico, changed).output
    assert (pico.calls["wb"], pico.calls["reset"]) == (1, 2)
    assert f"Back to the installed {CONTACT}" in sync(pico).output
    assert pico.files() == installed


def test_what_it_sends_is_played_among_a_pico_2s_files(sync, changed, boot, micropython):
    pico = FakePico(bundle.build())
    sync(pico, changed)
    device = boot(runtime="micropython", files=dict(pico.files().items() - bundle.build().items()))
    device.command("new contact 1 2")
    assert device.state()["hands"] == {"1": 7, "2": 7}


def test_the_folder_that_it_is_run_in_is_the_default(sync, changed, monkeypatch):
    monkeypatch.chdir(changed)
    assert f"Sent {CONTACT}" in sync(FakePico(bundle.build())).output


def test_files_copied_by_hand_are_never_lost(sync, changed, spinglass):
    pico = FakePico(bundle.build() | {CONTACT: b"first", "firmware/play/quiz.py": b"second"})
    assert "own copy of firmware/play/quiz.py, and goes on using" in sync(pico, changed).output
    assert spinglass("install", "--port", "fake").exit_code == 0
    kept = {CONTACT + ".orig": b"first", "firmware/play/quiz.py.orig": b"second"}
    assert pico.files() == bundle.build() | kept


def test_a_file_that_does_not_compile_changes_nothing(sync, changed):
    (changed / "firmware/play/quiz.py").write_text("def (:")
    pico = FakePico(bundle.build())
    result = sync(pico, changed)
    assert "firmware/play/quiz.py" in result.stderr and "line 1" in result.stderr
    assert (result.exit_code, pico.files(), pico.calls["reset"]) == (1, bundle.build(), 1)


@pytest.mark.parametrize("path", ["firmware/play/__init__.py", "firmware/loose.py"])
def test_a_change_to_a_package_or_to_the_loader_needs_an_install(sync, changed, path):
    (changed / path).write_bytes((changed / path).read_bytes() + b"x = 1\n")
    pico = FakePico(bundle.build())
    result = sync(pico, changed)
    assert path in result.stderr and "needs `spinglass install`" in result.stderr
    assert (result.exit_code, pico.files(), pico.calls["reset"]) == (1, bundle.build(), 1)


def test_it_needs_an_install_and_a_folder_of_firmware(sync, tmp_path):
    assert "run `spinglass install` once" in sync(FakePico()).stderr
    assert sync(FakePico(), tmp_path).exit_code == 2
