"""The scoreboard in real Chromium, against the simulator's serial port."""

import pytest

from spinglass.client import Client
from spinglass.history import Store

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

TV = {"width": 1920, "height": 1080}
NAME = "<b>=Zoë"


@pytest.fixture
def board(sim, start):
    return start("table", "--port", sim.serial_ports[0], "--http-port", 0)


@pytest.fixture
def page(board, open_page):
    page = open_page(board.url, viewport=TV)
    expect(page.locator("#title")).to_have_text("Free play")
    return page


@pytest.fixture
def device(sim):
    with Client(sim.serial_ports[0], timeout_s=30) as client:
        yield client


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def seat(page, number):
    return page.locator(f"#players [data-seat='{number}']")


def press_until(device, button, **state):
    """Seat buttons are ignored for a moment after the reader changes."""
    for _ in range(300):
        if state.items() <= device.state().items():
            return
        device.tap(button)
        list(device.events(0.1))
    pytest.fail(f"{button} never led to {state}")


def test_a_whole_game_with_a_replug_and_a_name_that_looks_like_markup(
    sim, start_sim, board, page, open_page
):
    click(page, "Players")
    page.get_by_label("Name at seat 2").fill(NAME)
    page.get_by_label("Name at seat 5").fill("Ben")
    click(page, "Save")
    click(page, "New game")
    page.locator("[name=mode]").select_option(label="Match & Scratch")
    page.locator("[name=starter]").select_option(label="Ben")
    click(page, "Start")
    expect(page.locator("#headline")).to_have_text("Ben")
    expect(page.locator("#players .name")).to_have_text([NAME, "Ben"])

    def play_match_card(device, chooser):
        """With two players a match is worth 5. Seat 2 always finds one, and seat 5 never does."""
        device.tap("spin")
        device.tap("spin")
        if chooser == 2:
            press_until(device, "yes2", reader=5)
            press_until(device, "no5", phase="choose")
        else:
            press_until(device, "no5", reader=2)
            press_until(device, "yes2", reader=None)

    with Client(sim.serial_ports[0], timeout_s=30) as device:
        for chooser in (5, 2, 5):
            play_match_card(device, chooser)
    expect(page.locator("#players .count")).to_have_text(["15", "0"])

    page.get_by_role("button", name="Correct a score").click()
    click(page, "+1 for Ben")
    expect(page.locator("#players .count")).to_have_text(["15", "1"])
    click(page, "Close")
    sim.stop()
    expect(page.get_by_role("alert")).to_contain_text("Waiting for the device")
    with Client(start_sim(like=sim).serial_ports[0], timeout_s=30) as device:
        expect(page.locator("#trouble")).to_be_empty()
        device.adjust(2, 15)
        for chooser in (2, 5):
            play_match_card(device, chooser)

    for each in (page, open_page(board.url, viewport=TV)):
        expect(each.locator("#headline")).to_have_text(f"{NAME} wins!")
        expect(each.locator("#headline *")).to_have_count(0)
        expect(each.locator("figcaption")).to_contain_text(f"{NAME}: 0, 5, 10, 15, 15, 30, 35, 40")
    assert board.stop() == (0, "")
    (game,) = Store().games()
    assert (game.winners, game.points, game.name(2)) == ((2,), {2: 40, 5: 1}, NAME)


def test_it_shows_the_wheel_the_sand_and_a_vote_that_stays_secret_until_it_closes(page, device):
    device.new("contact", 1, 2, 3, 4)
    device.tap("timer")
    device.tap("spin")
    expect(page.locator("#text")).to_contain_text("Draw")
    expect(page.locator("#face")).to_have_text(device.state()["spin"])
    expect(page.locator("#sand")).to_have_class("running")
    for button in ("yes1", "no2", "yes3"):
        device.tap(button)
    expect(page.locator("#players .chip")).to_have_text(["voted", "voted"])
    click(page, "Players")
    page.get_by_label("Name at seat 1").fill("{seat} & Co")
    click(page, "Save")
    expect(page.locator("#text")).to_contain_text("Does {seat} & Co's tile connect?")
    device.tap("yes4")
    expect(page.locator("#players .chip")).to_have_text(["✕ no", "✓ yes", "✓ yes"])
    expect(page.locator("#vote")).to_contain_text("Yes wins")


def test_it_shows_the_card_and_objections(page, device):
    device.set("timer.seconds", 5)
    device.set("cards", device.command("deck list")["decks"][0]["name"])
    device.new("phrases", 1, 2, 3)
    device.tap("timer")
    expect(page.locator("#card p")).to_have_text(device.state()["card"]["word"])
    device.tap("timer")
    press_until(device, "no2", objectors=[2])
    expect(seat(page, 2)).to_contain_text("objects")
    device.tap("no3")
    expect(page.locator("#news")).to_have_text("Scratched! Seat 2 and Seat 3 objected.")


def test_settings_are_the_devices_to_accept_or_refuse(page, device):
    click(page, "Settings")
    seconds = page.get_by_label("Sand, in seconds")
    seconds.fill("2")
    seconds.press("Enter")
    expect(page.locator("#settings .status")).to_contain_text("5 to 3600")
    seconds.fill("90")
    seconds.press("Enter")
    expect(page.locator("#left")).to_have_text("1:30")
    page.get_by_label("A tied vote").select_option("accept")
    expect(page.locator("#settings .status")).to_contain_text("The tile stays")
    assert device.get("contact.tie") == "accept"


def test_it_listens_by_the_same_rules_as_the_simulator(board):
    assert board.url.startswith("http://127.0.0.1:")
    assert board.status() == 200
    assert board.status(Host="other.example") == board.status(Origin="http://other.example") == 403


def test_the_advice_box(page):
    click(page, "Advice")
    page.get_by_label("Word on the card").fill("rain")
    for answer, verdict in [("raining", "cheap"), ("rain check", "plausible"), ("sun", "no root")]:
        page.get_by_label("Answer", exact=True).fill(answer)
        click(page, "Ask")
        expect(page.locator("#judging .chip")).to_have_text(verdict)


def test_a_new_game_first_shows_its_set_up_as_it_was_last_time(page, device):
    for offered, chosen in (("accept", None), ("accept", "The tile goes"), ("reject", None)):
        click(page, "New game")
        page.locator("[name=mode]").select_option(label="Contact")
        tie = page.get_by_label("A tied vote in Contact")
        expect(tie).to_have_value(offered)
        if chosen:
            tie.select_option(label=chosen)
        taken = tie.input_value()
        click(page, "Start")
        expect(page.locator("dialog[open]")).to_have_count(0)
        assert (device.get("contact.tie"), device.state()["phase"]) == (taken, "join")
