"""The cheap endings, and what adding an ending does to an English word's spelling."""

import re
from collections.abc import Iterable

CHEAP = ("s", "ed", "d", "er", "r", "en", "n", "ing", "ly", "y")

_ONE_SYLLABLE_CLOSED = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][^aeiouwxy]")
_ENDS_CLOSED = re.compile(r".*(?:[^aeiou]|qu|^)[aeiou][^aeiouwxy]")
_CONSONANT_Y = re.compile(r".*[^aeiou]y")
_LOST_ENDS = ("", "e", "y", "f", "fe")  # what an ending may take from its word
# Words made with an ending that the rules miss. They are not inflections, so no library has them.
ODD_SPELLINGS = {
    "er": {"beg": "beggar", "law": "lawyer", "lie": "liar", "zip": "zipper"},
    "ly": {"due": "duly", "true": "truly", "whole": "wholly"},
    "y": {"anger": "angry", "fire": "fiery", "hunger": "hungry", "winter": "wintry"},
}


def spellings(word: str, ending: str) -> set[str]:
    """How English may spell `word` with `ending`: hop and ing give hopping, never hoping."""
    odd = ODD_SPELLINGS.get(ending, {}).get(word)
    return _regular(word, ending) | ({odd} if odd else set())


def stems(word: str, endings: Iterable[str] = CHEAP) -> set[str]:
    """Whatever gives `word` with one of `endings`, be it a word or not."""
    found = set()
    for ending in endings:
        if word.endswith(ending):
            bare = word.removesuffix(ending)
            guesses = {start + end for start in (bare, bare[:-1], bare[:-2]) for end in _LOST_ENDS}
            found |= {stem for stem in guesses if stem and word in spellings(stem, ending)}
    return found


def _regular(word: str, ending: str) -> set[str]:
    if ending == "s":
        return _plurals(word)
    if ending in ("d", "r", "n"):
        return {word + ending} if word.endswith(("e", "w") if ending == "n" else "e") else set()
    if ending[0] in "aeiouy":
        return {stem + ending for stem in _stems_before_vowel(word, ending)}
    forms = {word + ending}
    if _CONSONANT_Y.fullmatch(word) or word == "day":
        forms.add(word[:-1] + "i" + ending)
    if ending == "ly" and re.search(r"[^aeiou]le$|ll$", word):  # gently, fully
        forms.add(word[:-1] + "y")
    if ending == "ly" and word.endswith("ic"):
        forms.add(word + "ally")
    return forms


def _plurals(word: str) -> set[str]:
    if _CONSONANT_Y.fullmatch(word):
        return {word[:-1] + "ies", word + "s"}
    if word.endswith(("s", "x", "z", "sh")):
        return {word + "es", word + word[-1] + "es"}
    if word.endswith(("ch", "o")):
        return {word + "es", word + "s"}
    if re.search(r"(?:l|ea|oa|ie|oo|ar)f$|ife$", word):
        return {word.removesuffix("e")[:-1] + "ves", word + "s"}
    return {word + "s"}


def _stems_before_vowel(word: str, ending: str) -> set[str]:
    if word.endswith("ie") and ending == "ing":
        return {word[:-2] + "y"}
    if word.endswith(("ee", "ye", "oe")) and ending[0] != "e":
        return {word}
    if word.endswith("e"):
        return {word[:-1]} if ending[0] == "e" else {word[:-1], word}  # ageing, pricey
    if word.endswith("ay") and ending == "y":
        return {word + "e"}
    if _CONSONANT_Y.fullmatch(word):
        return {word} if ending[0] == "i" else {word[:-1] + "i", word}
    if word.endswith("ic"):
        return {word + "k", word}
    if _ONE_SYLLABLE_CLOSED.fullmatch(word):
        return {word + word[-1]} | ({word} if word.endswith("s") else set())
    if _ENDS_CLOSED.fullmatch(word) or word.endswith("l"):  # stress and country decide
        return {word + word[-1], word}
    return {word}
