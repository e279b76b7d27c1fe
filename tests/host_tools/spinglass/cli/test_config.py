import tomllib

import pytest

from spinglass import Client, Refused

pytestmark = pytest.mark.usefixtures("link")


@pytest.fixture
def load(run, tmp_path):
    def import_file(content):
        path = tmp_path / "settings.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("config", "import", path)

    return import_file


def settings():
    with Client() as client:
        return client.settings()


def test_set_get_and_list(run):
    assert run("config", "set", "spinner.faces", "tea,", "more coffee*2").exit_code == 0
    assert run("config", "get", "spinner.faces").output == "tea, more coffee*2\n"
    assert "from 5 to 3600" in run("config").output
    refused = run("config", "set", "volume", "-1")
    assert (refused.exit_code, "0 to 3" in refused.stderr) == (2, True)


def test_an_export_brings_everything_back(run, load):
    run("config", "set", "spinner.faces", 'Zoë,"a\\n",#1')
    before = settings()
    exported = run("config", "export").stdout
    assert tomllib.loads(exported)["timer"]["seconds"] == 60
    assert load('volume = 0\nspinner.faces = "die"').exit_code == 0
    assert "2 changed" in load(exported).output
    assert settings() == before


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_as_windows_editors_save_them(load, encoding, ending):
    text = f'# Café{ending}[spinner]{ending}faces =\xa0"thé,café"{ending}'
    assert load(text.encode(encoding)).exit_code == 0
    assert settings()["spinner.faces"] == "thé,café"


def test_settings_copied_with_their_markdown_fence(load):
    assert load("```toml\r\nvolume = 0\r\n```\r\n").exit_code == 0
    assert settings()["volume"] == 0


def test_values_as_people_write_them(load):
    load(
        'spinner.faces = ["a", "b*2", 3]\n"led.order" = "rgb"\n'
        "[ring]\n[Timer]\nTicks = false\nseconds = 30.0"
    )
    wanted = {"spinner.faces": "a,b*2,3", "led.order": "RGB", "timer.ticks": "off"}
    assert settings().items() >= (wanted | {"timer.seconds": 30}).items()


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("timer.seconds = 4", ["timer.seconds", "5 to 3600"]),
        ("timer.seconds = 30.5", ["timer.seconds", "5 to 3600"]),
        ("timer.seconds = 00:01:00", ["timer.seconds", "5 to 3600"]),
        ("brightness = true", ["brightness", "1 to 100"]),
        ('contact.tie = ""', ["contact.tie", "reject, accept"]),
        ('cards = "absent"', ["cards", "deck on the device"]),
        ('spinner.faces = "a,b\\nnew contact"', ["spinner.faces", "red,blue*2"]),
        ('spinner.faces = ["a,b", "c"]', ["spinner.faces"]),
        ("spinner.faces = [{a = 1}]", ["spinner.faces"]),
        (f'spinner.faces = "{"a" * 300},b"', ["spinner.faces"]),
        ("timer.secnods = 30", ["timer.secnods", "Did you mean timer.seconds"]),
        ("[brightness]", ["brightness", "1 to 100"]),
        ('"timer.seconds" = 30\ntimer.seconds = 40', ["timer.seconds is given twice"]),
        ("contact.tie = accept\nbrightness = 5", ["line 2", "contact.tie"]),
        ("brightness = 0\nring.size = 0", ["brightness", "ring.size", "12 to 60"]),
    ],
)
def test_a_bad_file_is_refused_whole(load, line, named):
    before = settings()
    result = load(f"volume = 0\n{line}")
    assert result.exit_code == 2
    assert [words for words in named if words not in result.stderr] == []
    assert settings() == before


@pytest.mark.parametrize("content", [b"", b"\x89PNG\0\xff", b"#" * 200_000], ids=len)
def test_a_file_of_another_kind_is_refused(load, content):
    assert load(content).exit_code == 2


def test_an_import_that_flash_cuts_short_is_taken_back(load, monkeypatch):
    before, real_set = settings(), Client.set

    def failing_set(client, key, value):
        if key == "brightness":
            raise Refused("storage", "flash is full")
        return real_set(client, key, value)

    monkeypatch.setattr(Client, "set", failing_set)
    result = load("volume = 0\nbrightness = 5")
    assert (result.exit_code, "Nothing was changed" in result.stderr) == (1, True)
    assert settings() == before


@pytest.mark.spinglass(held=("undo",))
def test_safe_mode_s_defaults_never_replace_an_export(run, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(b"volume = 0")
    assert "safe mode" in run("config", "export", path).stderr
    assert path.read_bytes() == b"volume = 0"


def test_typed_faces_that_the_screen_cannot_spell_are_set_with_a_warning(run, link):
    result = run("config", "set", "spinner.faces", "żurek,寿司*2,борщ")
    assert (result.exit_code, result.stdout) == (0, 'spinner.faces = "żurek,寿司*2,борщ"\n')
    (warning,) = result.stderr.splitlines()
    assert 'in "寿司", and shows the face\'s number, 2, instead' in warning


def test_a_file_in_another_code_page_is_warned_of_until_it_is_named(run, link, tmp_path):
    (path := tmp_path / "settings.toml").write_text('spinner.faces = "да,нет"', encoding="cp1251")
    assert "--encoding" in run("config", "import", path).stderr
    named = run("config", "import", "--encoding", "cp1251", path)
    assert (named.stderr, run("config", "get", "spinner.faces").stdout) == ("", "да,нет\n")
