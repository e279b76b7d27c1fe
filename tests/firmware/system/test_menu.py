"""The menu, worked through the pins and read from the glass."""

import pytest

from firmware.play import games
from tests.firmware.store.deck_files import deck_file
from tests.firmware.views.reading import shows

ENTRIES = ["New game", "Timer", "Spinner", "Volume", "Brightness", "Correct", "Rules", "Cards"]
ENTRIES += ["Self-test", "Game options", "Join or leave", "Who is here", "Vote time", "More"]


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
        assert shows(device, f"{place}/{len(ENTRIES)}")
        device.tap("timer")
    assert device.events("timer") == []


def test_undo_goes_back_a_page_at_a_time_and_changes_nothing(device):
    before = device.command("get")
    open_menu(device, "Timer")
    taps(device, "timer undo")
    assert shows(device, "Menu")
    device.tap("undo")
    assert (is_open(device), device.command("get")) == (False, before)


def test_a_host_can_ask_whether_it_is_open(device):
    assert device.command("state")["menu"] is False
    open_menu(device)
    assert device.command("state")["menu"] is True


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
    taps(device, "timer " * steps + "spin spin")
    assert (device.state()["mode"], device.state()["phase"]) == (mode, "join")
    assert not is_open(device)


@pytest.mark.parametrize(
    ("answer", "mode"), [("spin", "contact"), ("undo", "contact"), ("timer spin", "free")]
)
def test_it_asks_before_it_ends_a_game(device, answer, mode):
    device.command("new contact 1 2")
    open_menu(device, "New game")
    taps(device, "timer " * 6 + "spin")
    assert shows(device, "End this game?")
    taps(device, answer)
    assert device.state()["mode"] == mode


def test_it_does_not_ask_before_a_game_has_begun(device):
    device.command("new contact")
    open_menu(device, "New game")
    taps(device, "timer spin spin")
    assert device.state()["mode"] == "phrases"


@pytest.mark.parametrize(
    ("entry", "steps", "label", "key", "value"),
    [
        ("Timer", 1, "90 s", "timer.seconds", 90),
        ("Spinner", 1, "Die", "spinner.faces", "die"),
        ("Spinner", 2, "Pick a seat", "spinner.faces", "seat"),
        ("Spinner", 4, "2d6", "spinner.faces", "2d6"),
        ("Spinner", 13, "Coin", "spinner.faces", "coin"),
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
    assert device.command("selftest")["selftest"]["step"] == "screen"
    device.tap("undo")
    assert (device.command("selftest")["selftest"], device.state()) == (None, before)


def setting(device, key):
    return device.command(f"get {key}")["settings"][key]


@pytest.mark.parametrize(
    ("entry", "steps", "words"),
    [
        ("Timer", 1, "Timer length: 90 s"),
        ("Volume", 2, "Volume: Mute"),
        ("Vote time", 1, "5 s"),
    ],
)
def test_a_choice_is_confirmed(device, entry, steps, words):
    open_menu(device, entry)
    taps(device, "timer " * steps + "spin")
    assert (shows(device, words), len(device.events("notice"))) == (True, 1)


@pytest.mark.parametrize("by", ["menu", "host"])
def test_an_own_wheel_is_still_on_offer_after_a_preset_and_a_power_cut(either_device, by):
    device = either_device
    device.command("set spinner.faces Ann,Bo*2")
    if by == "menu":
        open_menu(device, "Spinner")
        taps(device, "timer spin")
    device.command("set spinner.faces seat")
    device.power_cycle()
    open_menu(device, "Spinner")
    taps(device, "timer " * 11)  # past the dice
    assert shows(device, "Your own")
    device.tap("spin")
    assert setting(device, "spinner.faces") == "Ann,Bo*2"


@pytest.mark.parametrize("game", ["free", "contact 1 2", "phrases 1 2"])
def test_what_a_tie_does_can_be_reached_in_any_mode(device, game):
    device.command(f"new {game}")
    open_menu(device, "Game options")
    taps(device, "spin " * ("contact" not in game) + "timer spin")
    assert setting(device, "contact.tie") == "accept"


def test_people_say_who_is_here_with_their_yes(either_device):
    device = either_device
    open_menu(device, "Who is here")
    taps(device, "yes6 yes1 yes2 no2 yes3")
    assert shows(device, "1, 3, 6")
    device.tap("spin")
    assert setting(device, "table.seats") == "1,3,6"
    taps(device, "spin timer spin")
    assert setting(device, "table.seats") == "all"


def test_a_seat_leaves_and_another_joins(either_device):
    device = either_device
    device.command("new phrases 1 2 3")
    for steps, seats in ((0, [2, 3]), (1, [2, 3]), (4, [2, 3, 5])):
        open_menu(device, "Join or leave")
        taps(device, "timer " * steps + "spin")
        assert device.state()["seats"] == seats
        if steps == 1:
            assert shows(device, "at least two")
            device.tap("undo", hold_ms=1050)


def test_a_stutter_on_the_spin_that_closes_it_does_not_reach_the_game(device):
    device.command("new phrases 1 2")
    open_menu(device, "New game")
    taps(device, "spin spin spin")
    assert (is_open(device), device.state()["phase"]) == (False, "choose")


def test_a_host_that_watches_is_told_what_it_shows(device):
    open_menu(device)
    taps(device, "timer yes1 undo")
    pages = [event["page"] for event in device.events("menu")]
    assert [page and (page["option"], page["place"]) for page in pages] == [
        ("New game", 1),
        ("Timer", 2),
        None,
    ]


# A game's set-up.


def set_up(device, place):
    device.command(f"new {games.NAMES[place]}")  # which is then the one offered first
    device.command("new free")
    open_menu(device, "New game")
    device.tap("spin")


@pytest.mark.parametrize(
    ("place", "key", "default", "suggested", "words", "other_words"),
    [
        (0, "contact.tie", "reject", "accept", "The tile stays", "The tile goes"),
        (1, "cards", "box", "english", "English deck", "Printed"),
    ],
)
def test_it_suggests_until_someone_has_chosen_and_then_offers_that(
    either_device, place, key, default, suggested, words, other_words
):
    device = either_device
    set_up(device, place)
    assert (shows(device, words), shows(device, "SPIN: play  TIMER: change")) == (True, True)
    taps(device, "undo undo undo")
    assert (setting(device, key), device.state()["mode"]) == (default, "free")
    set_up(device, place)
    device.tap("spin")
    assert (setting(device, key), device.state()["phase"]) == (suggested, "join")
    set_up(device, place)
    taps(device, "timer timer spin spin")
    device.wait(2000)
    device.power_cycle()
    set_up(device, place)
    assert (setting(device, key), shows(device, other_words)) == (default, True)


def test_a_default_that_a_host_has_set_counts_as_chosen(device):
    assert device.command("setup phrases")["setup"][0]["value"] == "english"
    device.command("set cards box")
    assert device.command("setup phrases")["setup"] == [
        {
            "key": "cards",
            "question": "Match & Scratch cards",
            "value": "box",
            "offered": [["box", "Printed"], ["english", "English deck"]],
        }
    ]


def test_the_protocols_new_asks_nothing_and_uses_the_settings(device):
    for line in ("new phrases 1 2", "tap timer"):
        device.command(line)
    assert (device.state()["phase"], device.state()["card"]) == ("scratch_write", None)


def test_a_dealt_word_stays_up_while_its_lists_are_read(device):
    for line in ("set cards english", "set timer.seconds 5", "new phrases 1 2 3", "tap timer"):
        device.command(line)
    word = device.state()["card"]["word"]
    device.tap("timer")
    device.wait(6500)
    for button in ("yes1", "no2", "no3", "no1", "yes2"):
        device.tap(button)
        device.wait(1500)
        assert shows(device, word)


@pytest.mark.parametrize("mode", ["contact", "phrases", "score", "quiz", "clocks"])
def test_the_game_used_last_is_five_presses_from_joining_even_after_a_power_cut(device, mode):
    device.command(f"new {mode}")
    device.command("new free")
    device.wait(2000)
    device.power_cycle()
    open_menu(device)
    taps(device, "spin spin spin yes4")
    assert (device.state()["mode"], device.state()["seats"]) == (mode, [4])


def test_no_mode_is_more_than_twelve_presses_away():
    hold_spin_spin_spin_yes, steps_at_most = 5, len([*games.NAMES, "free"]) - 1
    assert hold_spin_spin_spin_yes + steps_at_most <= 12


def test_several_settings_share_one_screen_and_teams_form_by_pressing(either_device):
    device = either_device
    set_up(device, 2)
    assert all(
        shows(device, line) for line in ("A press adds: 1", "Teams: None", "Winner: Highest")
    )
    taps(device, "timer timer spin" + " timer" * 7 + " spin")
    taps(device, "timer timer timer spin yes3 yes1 timer yes2 yes5 no5 yes4 spin")
    assert (shows(device, "Play to: 400"), shows(device, "Teams: 1+3,2+4")) == (True, True)
    taps(device, "spin yes1 yes2 yes3 yes4 spin")
    state = device.state()
    assert (state["target"], state["teams"]) == (400, [[1, 3], [2, 4]])


@pytest.mark.parametrize(
    ("steps", "key", "value"),
    [(0, "vote.reveal", "count"), (1, "spinner.repeat", "off"), (3, "screen.follow", "off")],
)
def test_the_tables_other_settings_are_under_more(device, steps, key, value):
    open_menu(device, "More")
    taps(device, "timer " * steps + "spin timer spin")
    assert setting(device, key) == value


@pytest.mark.parametrize("mode", ["score", "quiz", "clocks"])
def test_finish_comes_second_in_a_game_that_has_no_end_of_its_own(device, mode):
    device.command(f"new {mode} 1 2")
    open_menu(device)
    taps(device, "timer spin spin")
    assert (is_open(device), device.state()["phase"]) == (False, "over")


@pytest.mark.parametrize(
    ("buttons", "teams"),
    [
        ("spin", "1+3,2+4"),
        ("no1 spin", "1+3,2+4"),
        ("timer spin", "none"),
        ("yes1 yes2 timer yes3 yes4 spin", "1+2,3+4"),
    ],
)
@pytest.mark.parametrize("in_set_up", [False, True])
def test_teams_start_as_they_are_saved(device, in_set_up, buttons, teams):
    device.command("set table.teams 1+3,2+4")
    set_up(device, 2) if in_set_up else open_menu(device, "More")
    taps(device, "timer " * (2 + in_set_up) + "spin")
    assert shows(device, "1+3,2+4")
    taps(device, buttons + " spin" * in_set_up)
    assert setting(device, "table.teams") == teams


@pytest.mark.parametrize(
    ("entry", "begun", "rest", "key", "value"),
    [
        ("New game", "timer timer spin timer spin timer", "spin spin", "score.step", 2),
        ("Who is here", "yes1", "yes4 spin", "table.seats", "1,4"),
        ("More", "timer timer spin yes1", "yes4 spin", "table.teams", "1+4"),
    ],
)
def test_what_is_half_entered_waits_but_lets_the_screen_rest(
    device, entry, begun, rest, key, value
):
    device.command("set idle.minutes 1")
    open_menu(device, entry)
    taps(device, begun)
    device.wait(125_000)
    assert not device.parts.screen.lit
    taps(device, rest)
    assert setting(device, key) == value
