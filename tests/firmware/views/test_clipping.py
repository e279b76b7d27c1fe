"""No text is cut off, left out or drawn over other text, on any page that can occur."""

import ast
import io
import itertools
import random
import re
import sys
from functools import cache
from types import SimpleNamespace

import pytest

from firmware.engine import loader
from firmware.play import games
from firmware.play.rules import say
from firmware.views import reveal
from firmware.views.text import SMALL, blank_size, word_size
from spinglass.sim.standins.cpython import framebuf
from tests.firmware.play.chance import SIZES, make, random_game, random_move
from tests.firmware.play.players import Players
from tests.firmware.views.proofreader import Misprint, proofread
from tests.firmware.views.reading import DRAWING_MS, GLYPHS
from tests.firmware.views.scenes import FILES, SCENES, entry, go_to
from tests.helpers import ROOT

sys.modules.setdefault("framebuf", framebuf)
from firmware.views.canvas import Canvas  # noqa: E402 - needs the line above
from firmware.views.pages import Pages  # noqa: E402

FIRMWARE = ROOT / "firmware"
NOTICES = ["", "One line", "A notice that is long enough to need two lines"]


class GlyphFile(io.BytesIO):
    def readinto(self, buffer, size):
        """As MicroPython's, which takes a size."""
        return super().readinto(memoryview(buffer)[:size])


CANVAS = proofread(Canvas)(bytearray(1024), GlyphFile(GLYPHS))


def draw(table, page, *arguments, notice="", face=0):
    """Returns the words on the finished page."""
    motion = SimpleNamespace(face=lambda: face)
    pages = Pages(CANVAS, table.table, table.options)
    pages.begin(notice)
    list(itertools.chain(getattr(pages, page)(*arguments), pages.notice()))
    while pages.update(motion):
        pass
    assert notice in CANVAS.words()
    return CANVAS.words()


def check_prompt(table):
    prompt = table.table.prompt
    hints = [": ".join(hint) for hint in prompt["hints"]]
    if prompt["clock"] and not prompt["timer"] and table.state["timer"]["state"] == "paused":
        hints = ["Paused"]
    body = [*prompt["card"], prompt["figure"], *prompt["text"].split("\n"), *hints]
    counts = [f"{seat} {count}" for seat, count in prompt["points"] if count is not None]
    counts = [re.sub(r"(\d{3}|-\d\d):\d\d", r"\1", count) for count in counts]  # hours lose seconds
    words = draw(table, "prompt", False) + " " + draw(table, "prompt", True)
    heading = [] if prompt["card"] and not prompt["corner"] else [prompt["headline"]]
    for text in [*heading, prompt["corner"], *body, *counts]:
        assert text in words.replace(" ●", "")
    for notice in NOTICES[1:]:
        words = draw(table, "prompt", False, notice=notice)
        for text in [*prompt["card"], *counts]:
            assert text in words.replace(" ●", "")


@pytest.mark.parametrize(
    "misprint",
    [
        lambda canvas: canvas.write(SMALL, b"edge", 120, 20),
        lambda canvas: canvas.write(SMALL, b"foot", 0, 60),
        lambda canvas: canvas.write(SMALL, b"over", 10, 5),
        lambda canvas: canvas.write_dark(SMALL, b"dark", 0, 20),
        lambda canvas: canvas.box(0, 6, 128, 8, 0),
        lambda canvas: canvas.box(0, 0, 128, 8, 1),
    ],
)
def test_the_proofreader_finds_misprints(misprint):
    CANVAS.clear()
    CANVAS.write(SMALL, b"First", 0, 0)
    with pytest.raises(Misprint):
        misprint(CANVAS)


@pytest.mark.parametrize(("mode", "players"), SIZES)
def test_every_prompt_of_random_games(mode, players):
    chance, seen = random.Random(players), set()
    for count in range(1500):
        if count % 300 == 0:
            table = random_game(mode, players, chance)
        make(table, random_move(table, chance))
        prompt, sand = table.table.prompt, table.table.sand.state
        # Digits are all as wide as each other.
        wording = str([prompt[key] for key in ("headline", "text", "hints", "corner", "focus")])
        kind = wording.translate(dict.fromkeys(b"123456789", "0")), sand in ("running", "paused")
        if kind not in seen:
            seen.add(kind)
            check_prompt(table)
    assert len(seen) > 1


def with_each_clock(table):
    for state, length_ms in (("idle", 60_000), ("running", 60_000), ("paused", 3_600_000)):
        table.table.sand.fill(state, length_ms)
        yield table


@pytest.mark.parametrize("mode", [*games.NAMES, "free"])
def test_joining_and_voting_seat_by_seat(mode):
    table = Players(mode)
    for seat in range(1, 9):
        for _ in with_each_clock(table):
            check_prompt(table)
        make(table, f"yes{seat}")


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("score", [0, 88, 888])
def test_scores_of_up_to_three_digits_with_ticks(players, score):
    seats = range(1, players + 1)
    table = Players("phrases", *seats).adjust(dict.fromkeys(seats, score))
    check_prompt(table.press(f"spin yes{players}"))


@pytest.mark.parametrize("players", range(1, 9))
@pytest.mark.parametrize("score", [-9999, -99, -1, 99, 999, 9999])
def test_a_score_pads_longest_scores(players, score):
    seats = range(1, players + 1)
    table = Players("score", *seats, options={"score.step": 1000, "score.target": 9999})
    check_prompt(table.adjust(dict.fromkeys(seats, score)))
    check_prompt(table.press("yes1" if score < 0 else "no1"))
    check_prompt(table.finish())


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize(("kind", "seconds"), [("bank", 14_400), ("turn", 5), ("up", 5)])
def test_clocks_of_hours_and_clocks_that_run_over(players, kind, seconds):
    options = {"clocks.kind": kind, "clocks.seconds": seconds}
    table = Players("clocks", *range(1, players + 1), options=options).press("timer")
    for seat in range(1, players + 1):
        check_prompt(table.wait(3_000_000))
        check_prompt(table.press(f"no{seat}"))
    check_prompt(table.finish())


@pytest.mark.parametrize("dice", ["d100", "2d2", "6d100-999", "6d100+999"])
def test_dice(dice):
    table = Players(options={"spinner.faces": dice}).press("spin").wait(1500)
    for _ in with_each_clock(table):
        words = draw(table, "wheel")
        assert all(str(number) in words for number in [table.state["spin"], *table.state["dice"]])


@pytest.mark.parametrize("winners", range(1, 7))
def test_wins_alone_and_shared(winners):
    table = Players("contact", *range(1, 7)).adjust(dict.fromkeys(range(1, winners + 1), -10))
    for _ in with_each_clock(table.spin("smile").press("no1").has(phase="over")):
        check_prompt(table)


def test_the_last_turn():
    table = Players("contact", *range(1, 7))
    while table.spin(3).state["pile"]:
        table.press(f"no{table.state['turn']}")
    for _ in with_each_clock(table.press(f"yes{table.state['turn']}")):
        check_prompt(table)
    assert "Last turn" in draw(table, "prompt", False)


def longest(size_of, size, text):
    return max((text[:end] for end in range(1, len(text)) if size_of(text[:end]) == size), key=len)


@pytest.mark.parametrize("size", ["large", "small"])
@pytest.mark.parametrize("players", [2, 8])
def test_the_longest_cards_that_the_deck_checker_lets_through(size, players):
    word = longest(word_size, size, "Égypt jugglingly " * 5).strip()
    line = longest(blank_size, size, "_Égyptjugglingly" * 5)
    cards = {"scratch": [word], "match": [word, line, line, line]}
    for button in ("timer", "spin"):
        table = Players("phrases", *range(1, players + 1), options={"cards": "x"}, deal=cards.get)
        check_prompt(table.press(button))
        check_prompt(table.press(button))
    for button in ("yes1", "no2") if players == 2 else ("yes2", "yes1", "yes1"):
        check_prompt(table.slowly(button))


@pytest.mark.parametrize("notice", NOTICES)
def test_the_wheel(notice):
    names = ["1", "smile", "1000", "heads", "Égypt", "Wash the dishes", "W" * 16, "_" * 16]
    table = Players(options={"spinner.faces": ",".join(names)}).press("spin").wait(4000)
    names += ["Right foot yellow", "W" * 32, "Щ" * 32, "Take the recycling out to the bin"[:32]]
    for _, (face, name) in itertools.product(with_each_clock(table), enumerate(names)):
        table.table.wheel.result = name
        shown = draw(table, "wheel", notice=notice, face=face).replace("☺", "smile")
        assert name.lower().replace(" ", "") in shown.lower().replace(" ", "")
    for _ in with_each_clock(table := Players("contact", 1, 2).spin("smile")):
        assert "☺" in draw(table, "wheel", notice=notice, face=3)


@pytest.mark.parametrize("notice", NOTICES)
def test_the_sand_the_tally_and_the_announcement(notice):
    table = Players()
    for state, seconds in itertools.product(("idle", "running", "paused", "done"), (5, 599, 3600)):
        table.table.sand.fill(state, seconds * 1000)
        clock = f"{seconds // 60}{seconds % 60:02}"
        assert draw(table, "sand", notice=notice).replace(" ", "").endswith(clock)
    for table in (
        Players().press("yes1 yes2 spin"),
        Players().press("yes1 no2 spin"),
        Players("contact", 1, 2).spin(1).press("yes1 no2"),
        Players("contact", 1, 2, 3, 4).spin(1).press("yes1 no2 yes3 yes4"),
    ):
        for _ in with_each_clock(table):
            draw(table, "tally", 1, notice=notice)
            assert notice or table.table.verdict in draw(table, "tally", reveal.COMPLETE)
            draw(table, "tally", reveal.COMPLETE, notice=notice)
    table = Players("phrases", 1, 2).press("timer").wait(60_000).slowly("no2")
    assert "SCRATCHED!" in draw(table, "announcement", notice=notice)


def sentences(node):
    """The strings under `node`, with each gap in an f-string filled."""
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "say":
        for template in sentences(node.args[0]):
            yield str(say(template, seat=8, count="eight", blank=3, change="-9999"))
    elif isinstance(node, ast.JoinedStr):
        gaps = {
            "trouble": "flash is failing",
            "cause": "flash is failing",
            "lowest": "-9999",
            "highest": "9999",
            "text": "w" * 16,
        }
        yield "".join(
            part.value if isinstance(part, ast.Constant) else gaps.get(ast.unparse(part.value), "8")
            for part in node.values
        )
    elif isinstance(node, ast.Constant):
        yield from [node.value] if " " in str(node.value) else []
    else:
        for child in ast.iter_child_nodes(node):
            yield from sentences(child)


@cache
def notices():
    """Hints, undo's notices and warnings, from the source, so that a new one cannot be missed."""
    found = set()
    for path in FIRMWARE.glob("**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("Refused"), [text]):
                    found.update(sentences(text))
                case ast.Call(ast.Attribute(attr="warn" | "hint"), [text, *_]):
                    found.update(sentences(text))
                case ast.Tuple([ast.Constant("did"), text]):
                    found.update("Took back " + name for name in sentences(text))
                case ast.Tuple([ast.Constant("notice"), text]):
                    found.update(sentences(text))
                case ast.Assign(value=ast.Call(ast.Name("const"))):
                    pass
                case ast.Assign(value=text) if path.stem in ("saves", "device", "cards"):
                    found.update(sentences(text))
    return sorted(found)


def test_every_notice_fits_in_two_lines():
    assert {
        "No tile? Press your NO",
        "Took back seat 8's tile",
        "Not saved: flash is failing. Play on",
        "Cards may repeat: flash is failing",
    } <= set(notices())
    table = Players("contact", 1, 2).spin(1).press("yes1")
    for notice in notices():
        draw(table, "prompt", False, notice=notice)


# The menu needs the whole device. There, a misprint is a crash.


def read_page(device, canvases, under_notice=True):
    """Returns the words on the page. Then it has a seat's button refused, to get a notice."""
    device.wait(DRAWING_MS)
    words = canvases[-1].words()
    if under_notice:
        device.command("tap yes1")
        device.wait(DRAWING_MS)
    return words


@pytest.mark.parametrize("place", range(8))
def test_every_option_of_the_menu(boot, canvases, place):
    device = boot(files=FILES | {f"decks/{'w' * 16}.deck": FILES["decks/short.deck"]})
    own_values = "set timer.seconds 3599; set spinner.faces a,b; set brightness 99"
    go_to(device, f"{own_values}; new phrases 1 8; adjust 8 999; {entry(place)}")
    for _ in range(14):
        assert "TIMER: next SPIN: choose UNDO: back" in read_page(device, canvases)
        device.command("tap timer")


def test_safe_mode_asks_before_it_sets_a_saved_game_aside(boot, canvases):
    device = boot(held=("undo",))
    assert "Safe mode" in read_page(device, canvases, under_notice=False)
    for line in ("hold undo", "tap spin", "tap spin"):
        device.command(line)
    assert "Set the saved game aside?" in read_page(device, canvases)


@pytest.mark.parametrize("mode", [*games.NAMES, "free"])
def test_every_page_of_help_is_whole(boot, canvases, mode):
    go_to(device := boot(), f"new {mode}; {entry(6)}; tap spin")
    for paragraph in loader.built_in(mode).help:
        assert paragraph in read_page(device, canvases)
        assert paragraph in canvases[-1].words()
        device.command("tap timer")


@pytest.mark.parametrize("scene", SCENES["selftest"])
def test_every_page_of_the_selftest_is_whole(boot, canvases, scene):
    go_to(device := boot(), SCENES["selftest"][scene])
    test = device.command("selftest")["selftest"]
    for index, option in list(enumerate(test["options"]))[:8]:
        device.command(f"selftest show {index}")
        words = read_page(device, canvases, under_notice=False)
        assert test["question"] in words
        assert option in words
    read_page(device, canvases)
