"""`spinglass wheel`, and the lists that it reads."""

import json

import pytest

from firmware.store import records
from spinglass.client import Client
from spinglass.client.simulated import SimulatedLink
from spinglass.decks.wheels import pack, read_file

CHORES = [("Wash up", 2), ("Zoë's bins", 1), ("Dog", 1), ("Dog", 1)]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "list.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Wash up*2\nZoë's bins\nDog\nDog",
        "\r\n Wash  up * 2 \r\nZoë's bins\r\n\r\nDog\r\nDog*1\r\n",
        "chore,weight\nWash up,2\nZoë's bins\nDog,1\nDog,1",
        "1. Wash up*2\n2. Zoë's bins\n3. Dog\n4. Dog",
        'Our chores\nName\n"Wash up*2",\nZoë\'s bins,\nDog,\nDog,\n',
        "Jobs;;\nWeight;Room;Name\n2,0;hall;Wash up\n;;Zoë's bins\n1;;Dog\n;;\n1;;Dog\n5;;Total",
    ],
)
def test_a_list_is_read_however_it_was_saved(saved, text, encoding):
    wheel = read_file(saved(text, encoding))
    assert (wheel.faces, wheel.problems) == (CHORES, [])
    assert records.decode(pack(wheel.faces)) == [list(face) for face in CHORES]


def test_joiners_stay_only_where_they_spell_something(saved):
    scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    names = ["Tari 👨\u200d💻", "می\u200cشود", scotland]
    wheel = read_file(saved("\n".join([*names, "\u200dA\u200cnn\u200b", "Ю\u200dля"])))
    assert [face.name for face in wheel.faces] == [*names, "Ann", "Юля"]


def test_a_weight_may_be_in_scientific_form(saved):
    wheel = read_file(saved("name;weight\na;2.00E+00\nb;1,25E+02\nc;1e3\nd;1.5E+00\ne;1E+99"))
    assert wheel.faces == [("a", 2), ("b", 125), ("c", 1000)]
    assert [remark.line for remark in wheel.problems] == [5, 6]


def test_commas_and_stars_may_be_part_of_a_name(saved):
    wheel = read_file(saved("left hand, red*3\nM*A*S*H\n2*3*1\n7\n"))
    assert wheel.faces == [("left hand, red", 3), ("M*A*S*H", 1), ("2*3", 1), ("7", 1)]
    assert [remark.line for remark in wheel.warnings] == [2]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a\n\nb*0", 'line 3: the weight is "0"; write a whole number from 1 to 1000'),
        ("a\nb*1001", "line 2: the weight"),
        ("a\nb*1.5", "line 2: the weight"),
        ("a\nb*1.000", "line 2: the weight"),
        ("name,weight\na,1\nb,lots", 'line 3: the weight is "lots"'),
        ("a\n*2", "line 2: there is a weight and no name"),
        ("a\n" + "x" * 33, "has 33 letters; shorten it to 32"),
        ("a\nb\x1b[2J", 'line 2: "b?[2J" has a control character'),
        ("Ann, 2\nBo, 1", "line 1: there are several columns"),
        ("a\nb\nc\td", "line 3: there are several columns"),
        ("a\n" * 61, "line 61: this is face 61; a wheel has 60 at most"),
        (("字" * 32 + "\n") * 60, "Shorten the names"),
        ("a\n", "only one face"),
        ("", "no faces"),
        ("PK\x03\x04", "Save it as CSV"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_faulty_list_is_refused_before_any_device_is_sought(run, saved, text, said):
    result = run("wheel", "add", "mine", saved(text))
    assert (result.exit_code, said in result.stderr, "\x1b" in result.stderr) == (2, True, False)


@pytest.mark.parametrize("name", ["die", "d20", "2d6", "my wheel", "x" * 17])
def test_a_name_that_means_something_else_is_refused(run, saved, name):
    result = run("wheel", "add", name, saved("a\nb"))
    assert (result.exit_code, "will not do" in result.stderr) == (2, True)


def test_add_list_replace_and_remove(run, link, saved):
    assert "No wheels yet" in run("wheel", "list").stdout
    added = run("wheel", "add", "Chores", saved("a\nb\nb"))
    assert "Added chores: 3 faces" in added.stdout
    assert "spinglass config set spinner.faces chores" in added.stdout
    largest = "".join(f"{n:é>27}*1000\n" for n in range(60))
    assert "Replaced chores: 60" in run("wheel", "add", "chores", saved(largest), "--use").stdout
    assert run("wheel", "add", "chores", saved("a\nb*0")).exit_code == 2
    listed = json.loads(run("wheel", "list", "--json").stdout)
    assert (listed["wheels"], listed["in_use"]) == ([{"name": "chores", "faces": 60}], "chores")
    assert run("wheel", "list").stdout.splitlines()[1].split() == ["chores", "60", "in", "use"]
    assert "back to Contact's" in run("wheel", "remove", "chores").stdout
    assert run("config", "get", "spinner.faces").stdout == "contact\n"
    assert "no such wheel" in run("wheel", "remove", "chores").stderr


def test_add_waits_for_a_turning_wheel(run, link, saved):
    run("send", "tap", "spin")
    assert "SPIN uses it now" in run("wheel", "add", "--use", "two", saved("a\nb")).stdout


def test_every_face_comes_up_as_written_even_if_the_screen_lacks_its_letters(
    run, saved, boot, runtime, monkeypatch
):
    names = ['Jo "J"', "太郎", "Pizza 🍕", "Sam", "Sam"]
    device = boot(runtime=runtime)
    monkeypatch.setattr("spinglass.client.client.SerialLink", lambda *_: SimulatedLink(device))
    added = run("wheel", "add", "class", saved("\n".join(names)), "--use")
    assert (added.exit_code, added.stderr.count("warning: the screen lacks")) == (0, 2)
    drawn = []
    with Client() as client:
        client.set("spinner.repeat", False)
        client.watch()
        for _ in names:
            client.tap("spin")
            drawn.append(client.wait_for("spin")["result"])
            client.sleep(1.5)
    assert sorted(drawn) == sorted(names)
