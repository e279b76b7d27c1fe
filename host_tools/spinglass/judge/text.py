"""An answer as it was typed, turned into plain words."""

import re
import unicodedata

import regex

from spinglass.judge.script import without_optional_marks

_APOSTROPHES = "'`\N{ACUTE ACCENT}\u2018\u2019\u02bc"
_PLAIN_MARKS = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | {"œ": "oe", "æ": "ae", "ø": "o"})


def plain_words(text: str) -> list[str]:
    """In lower case, without accents, punctuation or the possessive's s. Vowel signs stay."""
    text = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_MARKS))
    text = without_optional_marks(regex.sub(r"[\p{Cf}\p{DI}]", "", text)).casefold()
    text = re.sub(r"(?<=\w\win)'(?!\w)", "g", text) if "'" not in text[:1] else text  # fishin'
    text = re.sub(r"(?<=\w)'(s|d|ll|re|ve)\b|(?<=n)'(?=t\b)", "", text)
    return regex.findall(r"\p{L}[\p{L}\p{M}]*|\d+", text)
