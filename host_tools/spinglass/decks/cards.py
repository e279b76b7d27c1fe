"""A card, and whether the device can show it."""

from typing import NamedTuple

from spinglass import device_code

COLUMNS = ("kind", "word", "blank1", "blank2", "blank3")
BLANK = "_"
_MOST_MEASURED = 200  # letters, which is already far more than the screen holds


class Card(NamedTuple):
    kind: str
    word: str
    blank1: str = ""
    blank2: str = ""
    blank3: str = ""

    @property
    def blanks(self) -> tuple[str, str, str]:
        return self.blank1, self.blank2, self.blank3

    def stored(self) -> bytes:
        """As the device's file holds it."""
        return "\t".join(self[1:] if self.kind == "match" else [self.word]).encode()


def faults(card: Card, for_screen: bool = True) -> list[str]:
    """Why `card` cannot be dealt, and what to do about it."""
    limits = device_code.load("store.decks")
    if card.kind not in limits.KINDS:
        kind = quoted(card.kind) if card.kind else "empty"
        return [f"the kind is {kind}; write scratch or match"]
    found = _scratch_faults(card) if card.kind == "scratch" else _match_faults(card)
    if not for_screen:
        return found
    found += _screen_faults(card)
    stored = card.stored()
    escapes = stored.count(b'"') + stored.count(b"\\")  # a saved game holds the card as JSON
    if not found and len(stored) + escapes > limits.MAX_CARD_BYTES:
        return [f"the card takes over {limits.MAX_CARD_BYTES} bytes; shorten it"]
    return found


def is_large(card: Card) -> bool:
    text = device_code.load("views.text")
    if card.kind == "scratch":
        return bool(text.word_size(card.word) == "large")
    return all(text.blank_size(line) == "large" for line in card.blanks)


def quoted(text: str, most: int = 40) -> str:
    """For a message, which may be in JSON too: short, and with ? for what cannot be seen."""
    shown = "".join(character if character.isprintable() else "?" for character in text[:most])
    return f'"{shown}{"..." * (len(text) > most)}"'


def _scratch_faults(card: Card) -> list[str]:
    if any(card.blanks):
        return ["a Scratch card has no blanks; empty them, or make its kind match"]
    if not card.word:
        return ["the word is empty; write one, or delete the row"]
    if BLANK in card.word:
        return [f"{quoted(card.word)} has a blank; only a Match card's blank1 to blank3 may"]
    return []


def _match_faults(card: Card) -> list[str]:
    found = []
    for column, line in zip(COLUMNS[2:], card.blanks, strict=True):
        if not line:
            found.append(f"{column} is empty; a Match card needs three prompts")
        elif line.count(BLANK) != 1:
            blanks = f"{line.count(BLANK)} blanks" if BLANK in line else "no blank"
            found.append(f"{column} {quoted(line)} has {blanks}; mark exactly one with {BLANK}")
        elif line == BLANK:
            found.append(f"{column} is only a blank; put a word beside it")
    return found


def _screen_faults(card: Card) -> list[str]:
    text = device_code.load("views.text")
    found = []
    for column, cell in zip(COLUMNS[1:], card[1:], strict=True):
        fits = text.word_size if column == "word" else text.blank_size
        cell = cell[:_MOST_MEASURED]
        if missing := list(dict.fromkeys(text.missing(cell))):
            found.append(f"{column} {quoted(cell)} has {_unshowable(missing)}")
        elif cell and not fits(cell):
            found.append(f"{column} {quoted(cell)} is too long for the screen; shorten it")
    return found


def _unshowable(characters: list[str]) -> str:
    if "\N{REPLACEMENT CHARACTER}" in characters:
        return "a garbled letter; give --encoding, or type it again and save as UTF-8"
    named = ", ".join(f"{quoted(each)} (U+{ord(each):04X})" for each in characters[:3])
    return f"{named}, which the screen cannot show; use Latin or Cyrillic letters"
