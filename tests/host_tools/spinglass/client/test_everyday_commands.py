"""`finish`, and the commands of `remote`."""

import pytest

from spinglass.client import Refused, State


def test_show_and_light_are_set_and_cleared(spinglass):
    spinglass.new("remote")
    spinglass.show("Zoë's Turn")
    spinglass.light(3, "FF8000")
    state = spinglass.state()
    assert (state["prompt"]["text"], state["lights"]) == ("Zoë's Turn", {"3": "ff8000"})
    spinglass.show(0)
    assert spinglass.state()["prompt"]["figure"] == "0"
    spinglass.show()
    spinglass.light(3, "off")
    state = spinglass.state()
    assert (state["prompt"]["headline"], state["lights"]) == ("Remote", {})


def test_beep_reaches_the_buzzer(spinglass, spinglass_sim):
    spinglass.new("remote")
    spinglass.sleep(2)
    spinglass_sim.parts.buzzer.changes.clear()
    spinglass.beep("buzzer")
    spinglass.sleep(0.1)
    assert spinglass_sim.parts.buzzer.changes[0].hz == pytest.approx(2800, abs=5)


@pytest.mark.parametrize(
    ("mode", "method", "arguments", "code"),
    [
        ("free", "show", ["Hello"], "not_now"),
        ("free", "finish", [], "not_now"),
        ("remote", "show", ["one\nnew free"], "bad_encoding"),
        ("remote", "light", [9, "off"], "bad_argument"),
        ("remote", "light", [1, "orange"], "bad_argument"),
        ("remote", "beep", ["anthem"], "bad_argument"),
    ],
)
def test_a_refusal_changes_nothing(spinglass, mode, method, arguments, code):
    spinglass.new(mode)
    before = spinglass.state()
    with pytest.raises(Refused) as refusal:
        getattr(spinglass, method)(*arguments)
    assert (refusal.value.code, spinglass.state()) == (code, before)


@pytest.mark.parametrize("mode", ["score", "quiz", "clocks"])
def test_finish_ends_a_game_whose_keys_are_all_typed(spinglass, mode):
    spinglass.new(mode, 1, 2)
    spinglass.finish()
    state = spinglass.state()
    assert (state["phase"], set(state) - set(State.__annotations__)) == ("over", set())
