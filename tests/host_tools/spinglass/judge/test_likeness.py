import csv
import unicodedata
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spinglass.judge import alike
from spinglass.judge.likeness import worth_comparing


def lines(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()


def examples():
    for row in csv.DictReader(lines("answers.csv")):
        yield row["first"], row["second"], row["allowed"]
    for line in lines("more_answers.txt"):
        if line.startswith("["):
            allowed = line.strip("[]")
        elif line and not line.startswith("#"):
            yield *line.split(" | "), allowed


EXAMPLES = list(examples())


@pytest.mark.parametrize(("first", "second", "allowed"), EXAMPLES)
def test_a_pair_comes_out_as_allowed_in_either_order_and_encoding(first, second, allowed):
    assert alike(first, second) == alike(second, first)
    for form in ("NFC", "NFD"):
        assert alike(unicodedata.normalize(form, first), second) in allowed.split(" or ")


def test_no_pair_that_is_alike_is_passed_over():
    texts = sorted({text for *pair, _ in EXAMPLES for text in pair})
    pairs = combinations(range(len(texts)), 2)
    wanted = {
        (one, other) for one, other in pairs if alike(texts[one], texts[other]) != "different"
    }
    missed = wanted - worth_comparing(texts)
    assert {(texts[one], texts[other]) for one, other in missed} == set()


@settings(deadline=None, derandomize=True)
@given(st.text(max_size=120), st.text("aI ß'-.1/0the", max_size=12))
def test_any_text_is_itself_and_the_order_does_not_count(first, second):
    assert alike(first, first) == alike(second, second) == "same"
    assert alike(first, unicodedata.normalize("NFD", first)) == "same"
    assert alike(first, second) == alike(second, first)
