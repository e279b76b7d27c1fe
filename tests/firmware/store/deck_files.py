"""Deck files for tests, built from the description in docs/formats.md."""

import struct
from itertools import accumulate


def deck_file(words, match_cards):
    cards = [word.encode() for word in words] + ["\t".join(card).encode() for card in match_cards]
    header = struct.pack("<8sHH", b"SGDECK01", len(words), len(match_cards))
    offsets = accumulate(map(len, cards), initial=len(header) + 4 * (len(cards) + 1))
    return header + b"".join(struct.pack("<I", offset) for offset in offsets) + b"".join(cards)
