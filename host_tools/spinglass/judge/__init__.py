"""Advice on a Scratch answer, and whether two answers are one. See docs/judge.md."""

from dataclasses import dataclass
from typing import Literal

from spinglass.errors import ExitCode, SpinglassError
from spinglass.judge.affixes import derived_from
from spinglass.judge.cheap import IRREGULAR, cheap_forms
from spinglass.judge.compounds import compound_on
from spinglass.judge.forms import is_name
from spinglass.judge.joints import halves
from spinglass.judge.likeness import alike
from spinglass.judge.text import plain_words
from spinglass.judge.usage import is_word

__all__ = ["Advice", "Verdict", "alike", "check_lengths", "judge"]

Verdict = Literal["cheap", "no_root", "plausible"]

MAX_ROOT_CHARACTERS = 200  # more than any card of a deck can hold
MAX_ANSWER_CHARACTERS = 500

_LONGEST_WORD = 45
_TABLE_DECIDES = "Whether it is common is for the table to say."
_BUILD_ON_IT = "Build a phrase on it instead."


@dataclass(frozen=True)
class Advice:
    answer: str
    verdict: Verdict
    reason: str


def judge(root: str, answer: str) -> Advice:
    """Raises SpinglassError if `root` holds no word, or if either is over its length limit."""
    check_lengths(root, answer)
    root_words = plain_words(root)
    if not root_words:
        raise SpinglassError("Give the word on the card as the root.", ExitCode.BAD_INPUT)
    name = " ".join(root.split()).upper()
    return Advice(answer, *_weigh(name, root_words, plain_words(answer)))


def check_lengths(root: str, *answers: str) -> None:
    _check_length("The root", root, MAX_ROOT_CHARACTERS)
    for answer in answers:
        _check_length("An answer", answer, MAX_ANSWER_CHARACTERS)


def _check_length(what: str, text: str, most: int) -> None:
    if len(text) > most:
        message = f"{what} may have at most {most} characters, and this one has {len(text):,}."
        raise SpinglassError(message, ExitCode.BAD_INPUT)


def _weigh(name: str, root_words: list[str], words: list[str]) -> tuple[Verdict, str]:
    root, span = "".join(root_words), len(root_words)
    forms = cheap_forms(root)
    endings = forms.get("".join(words))
    # A root of two words may be written as one; and "fish-ing" is no phrase.
    if endings is not None and (len(words) <= span or endings == ("".join(words[span:]),)):
        return "cheap", _why_cheap(name, endings)
    runs = ["".join(words[start : start + span]) for start in range(len(words))]
    if any(word in forms for word in words + runs):
        return "plausible", f"It is a phrase built on {name}. {_TABLE_DECIDES}"
    candidates = [word for word in dict.fromkeys(words + runs) if len(word) <= _LONGEST_WORD]
    for word in candidates:
        if parts := " + ".join(compound_on(root, word)):
            return "plausible", f"It is a compound built on {name}: {parts}. {_TABLE_DECIDES}"
    for word in candidates:
        if derived_from(root, word):
            reason = f'"{word}" adds something to {name} that is not on the cheap list.'
            return "plausible", f"{reason} Whether that is enough is for the table to say."
    for word in words:
        if root in word and _is_beyond_the_dictionary(root, word):
            reason = f'{name} is in "{word}", which the judge does not know.'
            return "plausible", f"{reason} Whether it is built on {name} is for the table to say."
    for word in words:
        if root in word:
            return "no_root", f'{name} is only letters inside "{word}", which is another word.'
    return "no_root", f"{name} is not in it."


def _is_beyond_the_dictionary(root: str, word: str) -> bool:
    """Regenbogen and rainbwo. Some scripts have no spaces, so the root may be anywhere in those."""
    is_at_an_end = word.startswith(root) or word.endswith(root)
    is_explained = is_word(word) or is_name(word) or halves(word)
    return (is_at_an_end or not word.isascii()) and not is_explained


def _why_cheap(name: str, endings: tuple[str, ...]) -> str:
    if not endings:
        return f"It is {name} with nothing added."
    if IRREGULAR in endings:
        return f"It is only another form of {name}. {_BUILD_ON_IT}"
    added = " and ".join(f"-{ending}" for ending in endings)
    return f"It only adds {added} to {name}. {_BUILD_ON_IT}"
