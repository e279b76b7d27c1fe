"""Which typed answers are one answer, and which are near enough to ask the table about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from spinglass.judge import forms, usage
from spinglass.judge.text import plain_words

_ARTICLES = ("a", "an", "the")
_FILLERS = ("and", "n", "or", "of", "my", "your", "his", "her", "their")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELT_OUT = {str(number): word for number, word in enumerate(_NUMBERS.split())}
_NO_APOSTROPHES = str.maketrans("", "", "'`\u00b4\u2018\u2019\u02bc")
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
_MOST_READINGS = 64  # a long title could otherwise have thousands
_SHORTEST_WORD = 3
# One letter apart, rain coat and rain boat are worth a question; cat and car are not.
_LETTERS_FOR_A_SLIP = 7
_LETTERS_FOR_TWO_TYPOS = 8
_CLOSEST_SPELLINGS = 16
_WORDS_IN_A_SAYING = 3
_QUESTIONS_AN_ANSWER = 3  # or a list of look-alikes would raise thousands


@dataclass(frozen=True)
class Link:
    """Two spellings of one answer if `sure`, and otherwise a near miss. The table may overrule."""

    first: str
    second: str
    sure: bool

    @property
    def name(self) -> str:
        return " ".join(sorted([letters(self.first), letters(self.second)]))

    def holds(self, rulings: Mapping[str, bool]) -> bool:
        return rulings.get(self.name, self.sure)


class Groups:
    """Answers that have been joined have the same `of`."""

    def __init__(self, links: Iterable[Link] = ()) -> None:
        self._joined_to: dict[str, str] = {}
        for link in links:
            self.join(link.first, link.second)

    def of(self, answer: str) -> str:
        key = letters(answer)
        while key in self._joined_to:
            key = self._joined_to[key]
        return key

    def join(self, first: str, second: str) -> bool:
        """Returns whether they had been apart."""
        one, other = self.of(first), self.of(second)
        if one != other:
            self._joined_to[other] = one
        return one != other


@lru_cache(4096)
def letters(answer: str) -> str:
    """What is left without case, accents, spacing and punctuation; or all, if that is nothing."""
    return "".join(plain_words(answer) or answer.split())


@lru_cache(32)
def links(answers: tuple[str, ...], blank: str | None = None) -> list[Link]:
    """As few as connect what is alike, so that no question is put twice.

    For Match, `blank` is the card's line, such as `butter_`, or empty if that is not known.
    """
    answers = tuple(dict.fromkeys(answers))
    groups, first_with = Groups(), dict[str, str]()
    found = []
    for answer in answers:
        for reading in sorted(_readings(answer) | _without_the_card(answer, blank or "")):
            if groups.join(first_with.setdefault(reading, answer), answer):
                found.append(Link(first_with[reading], answer, sure=True))
    asked, times_asked = set(), Counter[str]()
    for first, second in _near_misses(answers, blank is not None):
        pair = frozenset([groups.of(first), groups.of(second)])
        is_new = len(pair) == 2 and pair not in asked
        if is_new and min(times_asked[each] for each in pair) < _QUESTIONS_AN_ANSWER:
            asked.add(pair)
            times_asked.update(pair)
            found.append(Link(first, second, sure=False))
    return found


# One answer.


def _without_articles(words: list[str]) -> list[str]:
    """A last word is never one: vitamin A."""
    return [word for word in words[:-1] if word not in _ARTICLES] + words[-1:]


@lru_cache(4096)
def _words(answer: str) -> list[str]:
    return _without_articles(plain_words(answer.replace("&", " and ")))


@lru_cache(4096)
def _readings(answer: str) -> frozenset[str]:
    readings = {letters(answer)}
    for words in (_words(answer), _words(answer.translate(_NO_APOSTROPHES))):
        choices = product(*map(_forms_of, words))
        readings.update(map("".join, islice(choices, _MOST_READINGS)))
    return frozenset(readings - {""})


@lru_cache(4096)
def _forms_of(word: str) -> list[str]:
    """The shortest comes first, so that a long answer's singular reading is among those kept."""
    same = {word, _SPELT_OUT.get(word, word)} | _singulars(word)
    spellings = {spelling for form in same for spelling in forms.spelling_variants(form)}
    return sorted(spellings, key=lambda form: (len(form), form))


def _singulars(word: str) -> set[str]:
    guesses = {word.removesuffix(end) + was for end, was in _PLURAL_ENDINGS if word.endswith(end)}
    guesses.add(forms.lemma(word) or word)
    found = {guess for guess in guesses if word in forms.inflections(guess, forms.PLURAL)}
    if word.endswith("s") and not usage.is_word(word) and not usage.is_word(word[:-1]):
        found.add(word[:-1])  # a name, or a compound that no dictionary has
    return {singular for singular in found if len(singular) >= _SHORTEST_WORD or singular == "ox"}


def _without_the_card(answer: str, blank: str) -> set[str]:
    """For `butter_`, some write fly and some write butterfly."""
    before, _, after = ("".join(_words(side + " x")[:-1]) for side in blank.partition("_"))
    return {
        reading.removeprefix(before).removesuffix(after) or reading for reading in _readings(answer)
    }


# Two answers.


def _near_misses(answers: tuple[str, ...], match: bool) -> Iterator[tuple[str, str]]:
    answers = tuple(answer for answer in answers if _words(answer))
    yield from _typos(answers)
    by_stems = defaultdict(list)
    for answer in answers:  # rain dance, rain dancing; rock and roll, rock n roll
        stems = [forms.lemma(word) or word for word in _words(answer) if word not in _FILLERS]
        by_stems["".join(stems) or answer].append(answer)
    for alike in by_stems.values():
        yield from combinations(alike, 2)
    yield from _word_and_compound(answers) if match else _saying_and_longer(answers)


def _typos(answers: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    spellings = [
        (spelling, answer)
        for answer in answers
        for spelling in sorted({"".join(_words(answer)), min(_readings(answer), key=_by_length)})
    ]
    texts = [spelling for spelling, _ in spellings]
    for at, (text, answer) in enumerate(spellings):
        close = process.extract(
            text, texts[:at], scorer=OSA.distance, score_cutoff=2, limit=_CLOSEST_SPELLINGS
        )
        for other_text, edits, other_at in close:
            other, length = spellings[other_at][1], max(len(text), len(other_text))
            differing = set(_words(answer)) ^ set(_words(other))
            if all(map(str.isdigit, differing)):  # route 66 and route 61
                continue
            misspelt = not all(map(_is_familiar, differing))
            if edits == 1:
                enough = _SHORTEST_WORD if misspelt else _LETTERS_FOR_A_SLIP
            elif misspelt:
                enough = _LETTERS_FOR_TWO_TYPOS
            else:
                continue
            if length >= enough:
                yield other, answer


_is_familiar = lru_cache(4096)(usage.is_familiar)


def _by_length(text: str) -> tuple[int, str]:
    return len(text), text


def _word_and_compound(answers: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Nut and peanut; or fly and butterfly, when the card is not known."""
    for pair in combinations(answers, 2):
        short, long = sorted(("".join(_words(answer)) for answer in pair), key=len)
        both_are_words = min(len(short), len(long) - len(short)) >= _SHORTEST_WORD
        if both_are_words and (long.startswith(short) or long.endswith(short)):
            yield pair


def _saying_and_longer(answers: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Rain or shine, and come rain or shine."""
    spaced = {answer: f" {' '.join(_words(answer))} " for answer in answers}
    for saying in answers:
        if len(_words(saying)) >= _WORDS_IN_A_SAYING:
            yield from ((saying, other) for other in answers if spaced[saying] in spaced[other])
