"""Whole games in real Chromium: an upright phone 320 px wide, one on its side, and a TV.

With SPINGLASS_PICTURES set to a folder, each `look` leaves its screenshots there.
"""

import os
from dataclasses import dataclass
from pathlib import Path

import pytest

from spinglass import device_code
from tests.host_tools.spinglass.phones.party import Party, eventually
from tests.host_tools.spinglass.web.conftest import PATIENCE_S

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

ANN, BOB, CY = "<b>=Zoë", "Maximiliana Featherstone", "سارة"
FAULTS = """() => {
  const seen = [...document.querySelectorAll("button, input")].filter((it) => it.checkVisibility());
  const faults = seen.filter((it) => it.offsetHeight < 44).map((it) => `${it.id} is too small`);
  for (const it of seen.filter((it) => it.closest("#dock"))) {
    const { top, bottom } = it.getBoundingClientRect();
    if (top < 0 || bottom > screen.height) faults.push(`${it.id} is off the screen`);
  }
  if (document.documentElement.scrollWidth > screen.width) faults.push("it scrolls sideways");
  return faults;
}"""


@dataclass
class Room:
    party: Party
    ann: object
    bob: object
    cy: object
    tv: object

    @property
    def phones(self):
        return self.ann, self.bob, self.cy

    def until(self, **wanted):
        return eventually(lambda: wanted.items() <= self.party.client.state().items())

    def press(self, phone, button, **wanted):
        """Taps until the state is as wanted: the device ignores a finger that comes too soon."""
        device = self.party.client
        before = device.state()["step"]

        def counted():
            list(device.events(0))
            phone.tap(f"#{button}")
            device.wait_for("press", timeout_s=PATIENCE_S)
            return device.state()["step"] != before

        eventually(counted)
        self.until(**wanted)

    def start(self, mode, *players):
        self.ann.tap("#open-more")
        self.look("more")
        self.ann.tap(f"#games [data-mode={mode}]")
        for phone in players:
            expect(phone.locator("#headline")).to_have_text("Who is in?")
            self.press(phone, "yes")

    def agree(self, asker, deed, other):
        asker.tap("#open-more")
        asker.tap(deed)
        expect(other.locator("#agree")).to_be_visible()
        self.look("proposal")
        other.wait_for_timeout(550)  # a sooner tap is taken for a slip
        other.tap("#agree")
        expect(asker.locator("#proposal")).to_be_hidden()

    def everyone_reads(self, selector, words):
        for page in (*self.phones, self.tv):
            expect(page.locator(selector)).to_contain_text(words)

    def look(self, name):
        if folder := os.environ.get("SPINGLASS_PICTURES"):
            self.tv.wait_for_timeout(400)
            for who in ("ann", "bob", "cy", "tv"):
                getattr(self, who).screenshot(path=Path(folder, f"{name}-{who}.png"))
        assert [phone.evaluate(FAULTS) for phone in self.phones] == [[], [], []]


def buttons(phone, *wanted):
    expect(phone.locator("#dock > button:visible")).to_have_text(list(wanted))


def free_play(room):
    room.everyone_reads("#players", ANN)
    expect(room.tv.locator("#invitation")).to_contain_text(room.party.url[-10:-1])
    room.look("free")
    for phone, button in zip(room.phones, ("#yes", "#no"), strict=False):
        phone.tap(button)
        expect(phone.locator("#me")).to_contain_text("Voted")
    room.party.client.tap("yes7")
    room.look("free-voting")
    room.phones[2].tap("#yes")  # the last of those who are seated
    room.everyone_reads("#tally", "3 : 1")
    room.look("free-voted")


def score_pad(room):
    ann, bob, cy = room.phones
    room.start("score", *room.phones)
    room.party.client.tap("yes4")
    room.look("joining")
    room.press(cy, "spin", phase="play")
    ann.fill("#points", "99999")
    ann.tap("#adding .yes")
    expect(ann.locator("#said")).to_contain_text("9999")
    expect(ann.locator("#points")).to_have_value("99999")
    ann.fill("#points", "37")
    ann.locator("#adding .yes").dblclick()
    bob.fill("#points", "4")
    bob.tap("#adding .no")
    room.until(scores={"1": 37, "2": -4, "3": 0, "4": 0})
    room.look("score")
    room.agree(ann, "#undo", cy)
    room.until(scores={"1": 37, "2": 0, "3": 0, "4": 0})
    cy.once("dialog", lambda question: question.accept())
    cy.tap("#open-more")
    cy.tap("#leave-game")
    room.until(seats=[1, 2, 4])
    room.agree(bob, "#finish", ann)
    room.everyone_reads("#headline", f"{ANN} wins!")
    room.look("score-won")


def quiz(room):
    ann, bob, asker = room.phones
    room.party.client.set("quiz.target", 1)
    room.start("quiz", ann, bob)
    room.look("quiz-joining")
    room.press(asker, "spin", phase="open")
    expect(ann.locator("#slower")).to_be_in_viewport()
    expect(bob.locator("#slower")).to_contain_text("slower than a wire")
    room.press(ann, "yes", order=[1])
    room.press(bob, "no", order=[1, 2])
    buttons(asker, "SPIN", "TIMER")
    buttons(ann, "YES", "NO")
    room.look("quiz")
    room.press(asker, "timer", order=[2], locked=[1])
    room.press(asker, "spin", winners=[2])
    room.everyone_reads("#headline", f"{BOB} wins!")


def clocks(room):
    ann, bob, cy = room.phones
    room.start("clocks", *room.phones)
    room.press(ann, "spin", phase="paused")
    room.press(bob, "timer", phase="running")
    room.press(ann, "yes", turn=2)
    room.press(bob, "no", turn=3, passed=[2])
    room.look("clocks")
    ann.get_by_role("button", name="Take the turn").tap()
    room.until(turn=1)
    room.agree(cy, "#finish", bob)
    room.everyone_reads("#headline", "Time used")
    room.look("clocks-over")


def contact(room):
    ann, bob, cy = room.phones
    room.start("contact", *room.phones)
    room.press(ann, "spin", phase="spin")
    buttons(bob, "TIMER", "YES", "NO")
    room.press(ann, "spin", phase="place")
    room.press(ann, "yes")
    buttons(bob, "SPIN", "TIMER", "YES", "NO")  # the next player may begin
    expect(bob.locator("#hints li")).to_have_text(["SPIN next player", "NO challenge it"])
    room.look("contact")
    room.press(bob, "no", voted=[2])
    room.look("contact-vote")
    room.press(cy, "yes", phase="place")  # a tie, at which the tile stays
    expect(ann.locator("#said")).to_contain_text("The tile stays")
    for left in reversed(range(room.party.client.state()["hands"]["1"])):
        room.press(ann, "yes", hands={"1": left, "2": 10, "3": 10})
    room.press(ann, "no", winners=[1])
    room.everyone_reads("#headline", f"{ANN} wins!")


def an_owners_game(room):
    ann, bob, _ = room.phones
    device = room.party.client
    room.start("bullseye", ann, bob)
    device.set("bullseye.seconds", 20)
    room.press(ann, "spin", phase="ready")
    while not device.state()["winners"]:
        room.press(bob, "spin", phase="counting")
        room.press(ann, "yes")
        expect(ann.locator("#private dd")).to_have_text(str(device.private(1)["late_ms"]))
        expect(bob.locator("#private")).to_be_hidden()
        room.look("owners")
        room.press(bob, "yes")
    room.everyone_reads("#headline", "wins!")


def test_an_evening_with_no_pico_and_no_hand_on_the_computer(start_party, long_run):
    party = start_party("--game", device_code.ROOT / "docs/examples/bullseye.py")
    party.client.new("free")
    party.client.watch()
    phones = party.phone(ANN, 1), party.phone(BOB, 2, 568, 320), party.phone(CY, 3, 390, 664)
    room = Room(party, *phones, party.tv())
    longer = [clocks, contact, an_owners_game] if long_run else []
    for game in (free_play, score_pad, quiz, *longer):
        game(room)
