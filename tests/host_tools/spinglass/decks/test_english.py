from collections import Counter

from spinglass import payload
from spinglass.decks.cards import is_large
from spinglass.decks.packing import ENGLISH, pack
from spinglass.decks.reading import read_file
from tests.firmware.store.dealing import draw, use

FOUND = read_file(ENGLISH)
CARDS = list(FOUND.cards.values())


def test_it_has_200_sound_cards_of_each_kind():
    assert Counter(card.kind for card in CARDS) == {"scratch": 200, "match": 200}
    assert FOUND.problems == FOUND.warnings == []


def test_every_card_is_in_large_type():
    assert [card for card in CARDS if not is_large(card)] == []


def test_no_word_and_no_prompt_comes_twice():
    texts = Counter(text for card in CARDS for text in card[1:] if text)
    assert set(texts.values()) == {1}


def test_every_device_gets_the_cards_that_were_checked():
    assert payload.data_files()["builtin/english.deck"] == pack(CARDS)


def test_a_new_device_deals_it(either_device):
    use(either_device, "english")
    for kind in ("scratch", "match"):
        card = draw(either_device, kind)
        assert (kind, card["word"], *(card["blanks"] or [""] * 3)) in CARDS
