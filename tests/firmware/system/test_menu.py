"""The menu, worked through the pins and read from the glass."""

import pytest

from tests.firmware.store.deck_files import deck_file
from tests.firmware.views.reading import shows

ENTRIES = ["New game", "Timer", "Spinner", "Volume", "Brightness", "Correct", "Rules", "Cards"]
ENTRIES += ["Self-test"]


def taps(device, buttons):
    for button in buttons.split():
        device.tap(button)


def open_menu(device, entry=None):
    device.tap("undo", hold_ms=1050)
    if entry:
        taps(device, "timer " * ENTRIES.index(entry) + "spin")


def is_open(device):
    return shows(device, "UNDO: back")


def test_a_hold_of_one_second_opens_it_and_undoes_nothing(device):
    device.command("new contact")
    taps(device, "yes1 yes2")
    device.tap("undo", hold_ms=950)
    assert (is_open(device), device.state()["seats"]) == (False, [1])
    open_menu(device)
    assert (is_open(device), device.state()["seats"]) == (True, [1])


def test_timer_steps_round_the_entries_and_the_screen_says_what_the_buttons_do(device):
    open_menu(device)
    assert shows(device, "TIMER: next  SPIN: choose")
    for place, entry in [*enumerate(ENTRIES, 1), (1, ENTRIES[0])]:
        assert shows(device, entry)
        assert shows(device, f"{place}/9")
        device.tap("timer")
    assert device.events("timer") == []


def test_undo_goes_back_a_page_at_a_time_and_changes_nothing(device):
    before = device.command("get")
    open_menu(device, "Timer")
    taps(device, "timer undo")
    assert shows(device, "Menu")
    device.tap("undo")
    assert (is_open(device), device.command("get")) == (False, before)


def test_a_hold_closes_it_from_any_page(device):
    open_menu(device, "Rules")
    device.tap("undo", hold_ms=1050)
    assert not is_open(device)


def test_seat_buttons_get_a_hint_and_do_not_reach_the_game(device):
    open_menu(device)
    device.tap("yes1")
    assert (len(device.events("notice")), device.state()["voted"]) == (1, [])


def test_it_pauses_the_sand_and_leaves_it_paused(device):
    device.command("new phrases 1 2")
    device.tap("timer")
    open_menu(device)
    timer = device.state()["timer"]
    device.tap("undo")
    device.wait(5000)
    assert (timer["state"], device.state()["timer"]) == ("paused", timer)
    assert shows(device, "Paused. TIMER: go on")


def test_it_closes_after_thirty_seconds_untouched(device):
    open_menu(device)
    device.wait(20_000)
    device.tap("timer")
    device.wait(29_400)
    assert is_open(device)
    device.wait(600)
    assert not is_open(device)


def test_it_does_not_open_while_the_wheel_turns(device):
    device.tap("spin")
    open_menu(device)
    device.wait(4000)
    assert (is_open(device), len(device.events("spin"))) == (False, 1)


def test_with_no_screen_it_does_not_open(device):
    device.parts.screen.unplug()
    device.power_cycle()
    open_menu(device)
    device.tap("timer")
    assert device.state()["timer"]["state"] == "running"


@pytest.mark.parametrize(("steps", "mode"), [(0, "contact"), (1, "phrases")])
def test_a_new_game_goes_to_join(device, steps, mode):
    open_menu(device, "New game")
    taps(device, "timer " * steps + "spin")
    assert (device.state()["mode"], device.state()["phase"]) == (mode, "join")
    assert not is_open(device)


@pytest.mark.parametrize(
    ("answer", "mode"), [("spin", "contact"), ("undo", "contact"), ("timer spin", "free")]
)
def test_it_asks_before_it_ends_a_game(device, answer, mode):
    device.command("new contact 1 2")
    open_menu(device, "New game")
    taps(device, "timer timer spin")
    assert shows(device, "End this game?")
    taps(device, answer)
    assert device.state()["mode"] == mode


def test_it_does_not_ask_before_a_game_has_begun(device):
    device.command("new contact")
    open_menu(device, "New game")
    taps(device, "timer spin")
    assert device.state()["mode"] == "phrases"


@pytest.mark.parametrize(
    ("entry", "steps", "label", "key", "value"),
    [
        ("Timer", 1, "90 s", "timer.seconds", 90),
        ("Spinner", 1, "Die", "spinner.faces", "die"),
        ("Spinner", 2, "Pick a seat", "spinner.faces", "seat"),
        ("Spinner", 3, "Coin", "spinner.faces", "coin"),
        ("Volume", 2, "Mute", "volume", 0),
        ("Brightness", 3, "100 %", "brightness", 100),
    ],
)
def test_a_setting_is_chosen_and_kept(device, entry, steps, label, key, value):
    open_menu(device, entry)
    taps(device, "timer " * steps)
    assert shows(device, label)
    device.tap("spin")
    device.power_cycle()
    assert device.command(f"get {key}")["settings"] == {key: value}


def test_a_value_set_from_a_host_is_offered_too(device):
    device.command("set timer.seconds 77")
    open_menu(device, "Timer")
    assert shows(device, "77 s")
    device.tap("spin")
    assert device.state()["timer"]["left_ms"] == 77_000


def test_a_deck_is_chosen_and_deals(boot):
    device = boot(files={"decks/zoo.deck": deck_file(["ZEBRA"], [])})
    device.command("new phrases 1 2")
    open_menu(device, "Cards")
    taps(device, "timer " * len(device.command("deck list")["decks"]) + "spin undo timer")
    assert shows(device, "ZEBRA")


def test_a_count_is_corrected_and_the_correction_can_be_undone(either_device):
    device = either_device
    device.command("new contact 2 5")
    open_menu(device, "Correct")
    taps(device, "timer spin spin spin timer spin")
    assert shows(device, "Seat 5: 11")
    taps(device, "undo undo undo")
    assert device.state()["hands"] == {"2": 10, "5": 11}
    device.tap("undo")
    assert device.state()["hands"] == {"2": 10, "5": 12}


def test_a_score_is_not_corrected_below_zero(device):
    device.command("new phrases 1 2")
    open_menu(device, "Correct")
    taps(device, "spin timer spin")
    assert (len(device.events("notice")), device.state()["scores"]["1"]) == (1, 0)


def test_free_play_has_nothing_to_correct(device):
    open_menu(device, "Correct")
    assert shows(device, "No game to correct")


@pytest.mark.parametrize(
    ("mode", "topics"),
    [
        ("contact", ["side of a tile", "second", "must connect", "wildcard", "Link 5 of 5"]),
        ("phrases", ["common", "character", "cheap"]),
    ],
)
def test_help_opens_at_the_game_in_play_and_covers_what_the_device_cannot_see(device, mode, topics):
    device.command(f"new {mode} 1 2")
    open_menu(device, "Rules")
    for _ in range(12):
        device.tap("spin")
        if topics and shows(device, topics[0]):
            topics = topics[1:]
    assert topics == []


def test_the_selftest_opens_and_leaves_the_game_as_it_was(device):
    device.command("new contact 1 2")
    before = device.state()
    open_menu(device, "Self-test")
    assert device.command("selftest")["selftest"]["step"] == "colour"
    device.tap("undo")
    assert (device.command("selftest")["selftest"], device.state()) == (None, before)
