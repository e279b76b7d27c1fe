"""The lists of words that the rules get wrong."""

from functools import cache
from importlib import resources

from spinglass.judge.endings import stems


def is_lookalike(word: str, root: str) -> bool:
    """Whether `word` only seems to be built on `root`, as carpet seems to be on car."""
    listed = _listed("lookalikes.txt") & ({word} | stems(word))
    return any(lookalike not in root for lookalike in listed)


def listed_parts(word: str) -> list[str]:
    """The parts of a compound that no rule takes apart, such as Tuesday; else none."""
    return _odd_compounds().get(word, [])


def is_false_plural(word: str) -> bool:
    return word in _listed("false_plurals.txt")


def other_names(word: str) -> list[str]:
    """One name for each entry that has `word`, which the entry's other words share."""
    entries = (entry.split("=") for entry in _listed("other_names.txt") if word in entry)
    return sorted(names[0] for names in entries if word in names)


@cache
def _listed(name: str) -> frozenset[str]:
    lines = resources.files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def _odd_compounds() -> dict[str, list[str]]:
    return {entry.replace("+", ""): entry.split("+") for entry in _listed("odd_compounds.txt")}
