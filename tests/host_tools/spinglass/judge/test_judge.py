import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from spinglass.cli import main
from spinglass.errors import SpinglassError
from spinglass.judge import judge
from tests.helpers import FIXTURES

# ROOT | cheap | no_root | plausible. The rulebook turns down "junky boat" and "noisy boat" as not
# common, which letters cannot tell.
RULEBOOK = """
CENTER | | | shopping center, service center, command center, center field, center stage
CENTER | | | centerpiece, front and center, center of gravity, center of attention, self-centered
CENTER | | | Journey To The Center Of The Earth, the United Center, center ice
BOAT | | | speedboat, sailboat
ICE | | dice, mice | dry ice, thin ice
SEA | | seam, seat | seahorse, seaweed
DIRT | dirty | | dirty shame, down and dirty
DRIVE | driver | | cab driver, screwdriver
FISH | fishing | | fishing lure, gone fishing
GOLD | golden | | golden rule, golden retriever
GROUND | grounds | | grounds keeper, coffee grounds
HIGH | highly | | highly unlikely, highly educated
UP | upper | | upper case, upper class
"""

IRREGULAR_FORMS = """
FOOT | feet | | cold feet, tenderfeet
TOOTH | teeth | | false teeth, eyeteeth
PERSON | people | | people carrier
RING | rang, rung | |
LEAVE | left | | left luggage
BREAK | broke, broken | | heartbroken
CHILD | children | | grandchildren
CRISIS | crises | |
GOOD | better | | best, better half
CAR | | caring, cared, carer |
TAP | tapping | taping |
ON | | a cat |
"""

SPELLING_VARIANTS = """
GRAY | grey, greyer | | grey area
GREY | gray | | gray matter
COLOR | colours | | watercolour, colourful, colouring book
NEIGHBOUR | neighbors | | neighborhood
WATER | | | watercolour
TYRE | tires | | flat tire
FILM | | movie |
"""

JOINTS = """
EGG | | | eggnog
PIG | | | pigsty
WATER | | | waterfowl
HOT | | gunshot, snapshot | hotshot
SHOT | | | gunshot
HIP | | spaceship, friendship | hipbone
EAT | | backseat |
HOP | | workshop | bellhop
TONE | | limestone | ringtone
TIE | | beauties | neckties
TEN | | flatten |
SING | | missing |
VENT | | reinvent |
SPORT | | | sportswear
PAPER | | | newspaperman
HOME | | | homesickness
MOON | | | overthemoon
ZORB | | | zorbball
"""

WORDS_OF_THEIR_OWN = """
MISS | missing | mission | missing link
MOTH | | mother |
CORN | | corner shop |
BELL | | belly |
LEFT | lefty | |
KIT | | kitten |
CORD | | record | cordless
ZIP | zipper | | zipper pull
ROD | | nimrod |
"""

BEYOND_THE_DICTIONARY = """
RAIN | | Ukraine | rainbwo
REGEN | Regen | Schirm | Regenbogen
HAND | | | Handschuh
दिल | दिल | दाल | दिल का दौरा
หมู | | หมี | ข้าวหมูแดง
ガラス | | カラス | 窓ガラス
"""


def labelled(text):
    for line in text.splitlines():
        if line and not line.startswith("#"):
            root, *columns = (column.strip() for column in line.split("|"))
            for verdict, answers in zip(("cheap", "no_root", "plausible"), columns, strict=True):
                yield from ((root, answer, verdict) for answer in answers.split(", ") if answer)


def mistakes(name):
    cases = list(labelled((FIXTURES / name).read_text(encoding="utf-8")))
    return [case for case in cases if judge(*case[:2]).verdict != case[2]], len(cases)


def run(*arguments):
    return CliRunner().invoke(main, ["judge", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(("root", "answer", "verdict"), list(labelled(RULEBOOK)))
def test_the_rulebooks_examples(root, answer, verdict):
    assert judge(root, answer).verdict == verdict


@pytest.mark.parametrize(
    ("root", "answer", "verdict"),
    list(labelled(IRREGULAR_FORMS + SPELLING_VARIANTS + JOINTS + WORDS_OF_THEIR_OWN))
    + list(labelled(BEYOND_THE_DICTIONARY)),
)
def test_forms_spellings_and_joints(root, answer, verdict):
    assert judge(root, answer).verdict == verdict


def test_english_beyond_the_rulebook():
    wrong, _ = mistakes("judge-examples.txt")
    assert wrong == []


def test_answers_that_it_was_not_tuned_on():
    wrong, count = mistakes("judge-held-out.txt")
    print(f"{count - len(wrong)} of {count} agree. The rest: {wrong}")
    assert len(wrong) < count * 0.05


@pytest.mark.parametrize(
    "answer",
    ["taked", "takeed", "taken", "takeer", "taking", "takely", "taker", "takes", "takey"],
)
def test_a_listed_ending_is_cheap_even_where_it_makes_no_word(answer):
    assert judge("take", answer).verdict == "cheap"


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("  Café ", "cheap"),
        ("cafe\u0301s", "cheap"),
        ("“café”", "cheap"),
        ("cafe\u2019s", "cheap"),
        ("CAFÉ\u00a0AU\u00a0LAIT", "plausible"),
        ("cafe\u2013bar", "plausible"),
        ("", "no_root"),
        ("?!", "no_root"),
    ],
)
def test_case_accents_and_punctuation_do_not_count(answer, verdict):
    advice = judge("Cafe", answer)
    assert (advice.answer, advice.verdict) == (answer, verdict)


def test_reasons_name_what_was_found():
    assert "-ing" in judge("ice", "icing").reason
    assert '"nice"' in judge("ice", "nice day").reason
    assert "screw + driver" in judge("drive", "screwdriver").reason
    assert "another form of TOOTH" in judge("tooth", "teeth").reason


def test_a_root_must_be_a_word():
    with pytest.raises(SpinglassError, match="root"):
        judge(" - ", "ice")


@settings(deadline=None, derandomize=True)
@given(st.text(max_size=400))
def test_any_text_beside_the_root_is_no_worse_than_cheap(text):
    assert judge("ice", f"ice {text}").verdict != "no_root"


def test_the_command_prints_a_list_in_the_order_given():
    result = run("--json", "ICE", "thin ice", "dice", "icy")
    printed = json.loads(result.stdout)
    assert result.exit_code == 0
    assert [list(each) for each in printed] == [["answer", "verdict", "reason"]] * 3
    assert [(each["answer"], each["verdict"]) for each in printed] == [
        ("thin ice", "plausible"),
        ("dice", "no_root"),
        ("icy", "cheap"),
    ]


def test_the_command_prints_a_line_for_each_answer():
    lines = run("sea", "seas", "seat").stdout.splitlines()
    assert [line.split()[:2] for line in lines] == [["cheap", "seas:"], ["no_root", "seat:"]]


def test_the_command_refuses_an_empty_root():
    assert run("", "ice").exit_code == 2


@pytest.mark.parametrize(
    ("root", "answer", "message"),
    [
        ("a" * 201, "ice", "The root may have at most 200 characters, and this one has 201."),
        ("ice", "a " * 5000, "An answer may have at most 500 characters, and this one has 10,000."),
    ],
    ids=["root", "answer"],
)
def test_the_command_refuses_what_is_too_long(root, answer, message):
    result = run(root, "thin ice", answer)
    assert (result.exit_code, result.stdout, result.stderr) == (2, "", f"Error: {message}\n")


def test_a_root_and_an_answer_at_their_limits_are_judged():
    root = "ice " * 50
    assert judge(root, (root + "cream").ljust(500)).verdict == "plausible"


@pytest.mark.parametrize("escape", ["\x1b[2J", "\x1b]0;title\x07", "\x9b2J", "\r", "\n", "\b"])
def test_the_command_prints_nothing_that_a_terminal_would_obey(escape):
    arguments = ["judge", f"ice{escape}", f"thin{escape}ice"]
    printed = CliRunner().invoke(main, arguments, color=True).stdout_bytes.decode()
    _, after_the_verdict = printed.split("\x1b[0m")
    assert after_the_verdict.startswith("  thin\\u00")
    assert after_the_verdict.removesuffix("\n").removesuffix("\r").isprintable()


def test_json_gives_an_answer_back_exactly_but_escaped():
    printed = run("--json", "ice", "ice\x1b[2J\x9b").stdout
    assert json.loads(printed)[0]["answer"] == "ice\x1b[2J\x9b"
    assert all(line.isprintable() for line in printed.splitlines())
