"""The forms of an English word, from three libraries. Nothing here knows a game's rules.

Words go in and come out in lower case. Each library loads its tables when it is first needed.
"""

from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cache

# Penn Treebank tags, by which pyinflect names the forms.
NOUN, PLURAL = "NN", "NNS"
VERB, PRESENT, THIRD_PERSON, PAST, PARTICIPLE, GERUND = "VB", "VBP", "VBZ", "VBD", "VBN", "VBG"
ADJECTIVE, COMPARATIVE, SUPERLATIVE = "JJ", "JJR", "JJS"

# Beside two spellings of one word, eng pairs words that differ altogether: film and movie.
_SAME_WORD_LIKENESS = 0.6


def lemma(word: str) -> str | None:
    """The dictionary form that `word` most often stands for: foot for feet, but left for left.

    There is none for a name, or for what is no word.
    """
    found = _lemmas().get(word)
    return None if found is None or found.istitle() else found.lower()


def is_name(word: str) -> bool:
    return word.title() in _lemmas()


def inflections(word: str, *tags: str) -> set[str]:
    """What `word` may become under any of `tags`: leave has the PAST left."""
    entry = _inflections().get(word, {})
    return {form for tag in tags for form in entry.get(tag, ())}


def can_be(word: str, *tags: str) -> bool:
    """Whether `word`, as it stands, is a NOUN, VERB or ADJECTIVE."""
    return word in inflections(word, *tags)


def spelling_variants(word: str) -> set[str]:
    """`word`, and its British or American spelling if that differs."""
    others = {table.get(word, word) for table in _spellings()}
    return {word} | {other for other in others - {word} if _alike(word, other)}


def _alike(word: str, other: str) -> bool:
    return other.isalpha() and SequenceMatcher(None, word, other).ratio() >= _SAME_WORD_LIKENESS


@cache
def _lemmas() -> Mapping[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


@cache
def _inflections() -> Mapping[str, Mapping[str, tuple[str, ...]]]:
    import pyinflect  # type: ignore[import-untyped]

    # Its functions give only the commonest of two forms, and so leave out people and rung.
    table: Mapping[str, Mapping[str, tuple[str, ...]]] = pyinflect.InflectionEngine().infl_data
    return table


@cache
def _spellings() -> list[Mapping[str, str]]:
    import eng  # type: ignore[import-untyped]

    return [eng.Fixer(content="", target=target).words for target in eng.Target]
