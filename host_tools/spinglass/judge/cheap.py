"""The answers that are only the root in another form."""

from collections.abc import Mapping
from functools import lru_cache

from spinglass.judge import forms
from spinglass.judge.endings import CHEAP, ODD_SPELLINGS, spellings, stems
from spinglass.judge.exceptions import is_lookalike
from spinglass.judge.usage import is_familiar, is_word, uses

# Stands in place of an ending where the word itself changes: teeth, ran, better.
IRREGULAR = "irregular"

# The superlative is left out, since -est is not on the cheap list.
_CHEAP_TAGS = (
    forms.PLURAL,
    forms.PRESENT,
    forms.THIRD_PERSON,
    forms.PAST,
    forms.PARTICIPLE,
    forms.GERUND,
    forms.COMPARATIVE,
)


@lru_cache(maxsize=64)
def cheap_forms(root: str) -> Mapping[str, tuple[str, ...]]:
    """Each cheap answer to `root`, with the endings that make it."""
    found: dict[str, tuple[str, ...]] = {}
    for spelling in sorted(forms.spelling_variants(root)):
        found = _forms_of_spelling(spelling) | found
    return found


def irregular_forms(word: str, *tags: str) -> set[str]:
    """The inflections of `word` under `tags` that no rule of spelling gives."""
    regular = {form for ending in (*CHEAP, "est") for form in spellings(word, ending)}
    listed = forms.inflections(word, *tags) - regular - {word}
    return {form for form in listed if not _is_bad_guess(word, form)}


def _is_bad_guess(word: str, form: str) -> bool:
    """A program made the table of inflections, and gave CAR caring, and ON the Greek plural a."""
    if form in forms.inflections(word, forms.PLURAL):
        if len(form) < 3:
            return True
        if word.endswith("is"):  # bases belongs to basis as well as to base
            return False
    others = stems(form, ("s", "ed", "ing", "er", "est")) - {word}
    return forms.lemma(form) in others or word + "e" in others


def _forms_of_spelling(root: str) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {root: ()}
    for ending in CHEAP:
        for form in spellings(root, ending):
            if not is_lookalike(form, root) and not _is_another_word(root, ending, form):
                found.setdefault(form, (ending,))
    for form, endings in list(found.items()):
        for ending in CHEAP if endings and is_word(form) else ():
            for longer in filter(is_word, spellings(form, ending)):
                if _may_follow(endings[0], ending) and not is_lookalike(longer, root):
                    found.setdefault(longer, (*endings, ending))
    for form in irregular_forms(root, *_CHEAP_TAGS):
        found.setdefault(form, (IRREGULAR,))
    # An ending stuck on against the rules of spelling is cheap too, unless that makes another
    # word: runing is RUN, but card is not CAR, nor hoping HOP.
    for ending in CHEAP:
        form = root + ending
        if not (is_familiar(form) or (forms.lemma(form) == root + "e" and is_familiar(root + "e"))):
            found.setdefault(form, (ending,))
    return found


def _may_follow(first: str, second: str) -> bool:
    """Drivers, dirtier and sharpened; but nothing follows a plural."""
    return first in ("y", "ly", "en") or (second == "s" and first in ("er", "r", "ing"))


def _is_another_word(root: str, ending: str, form: str) -> bool:
    """Whether `form` does not behave as a word made with `ending` would."""
    if not is_familiar(form) or ending == "s" or ODD_SPELLINGS.get(ending, {}).get(root) == form:
        return False
    inflected = form in forms.inflections(root, *_CHEAP_TAGS)
    if form.endswith("er"):
        # One may be cornered or hammered, but never drivered.
        is_verb = is_familiar(form + "ed") and forms.can_be(form, forms.VERB)
        return is_verb and not (inflected and uses(form) < 2 * uses(root))
    if inflected or forms.lemma(form) == root:
        return False
    if ending in ("ed", "d", "ing"):
        return uses(form) > uses(root)
    # The rest make adjectives and verbs. Belly and kitten are nouns, and not rare ones like lefty.
    is_noun = uses(form) < 10 * sum(map(uses, forms.inflections(form, forms.PLURAL) - {form}))
    return is_noun and not forms.can_be(form, forms.ADJECTIVE) and uses(form) > uses(root) / 10
