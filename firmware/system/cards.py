"""Deals the cards that a mode asks for, and tells the players when the deck lets them down."""

from random import randrange

from firmware.errors import Refused, StorageTrouble
from firmware.store.decks import Dealer
from firmware.views.text import missing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.system.publisher import Publisher


class Cards:
    def __init__(self, publisher: "Publisher") -> None:
        self._publisher = publisher
        self._dealer = Dealer(randrange)
        self.unsaved = False

    def deal(self, deck: str, kind: str) -> "list[str]":
        """The card's lines, or [] if the players must use a printed one."""
        try:
            card = self._dealer.deal(deck, kind)
            if missing("".join(card)):
                raise ValueError
        except (Refused, OSError, ValueError):
            card, warning = [], "Cannot read the deck: use a printed card"
        else:
            warning = "" if card else "None in this deck: use a printed card"
        try:
            self._dealer.save()  # before the card is seen, or a power cut could repeat it
            self.unsaved = False
        except StorageTrouble as trouble:
            self.unsaved = True
            warning = warning or f"Cards may repeat: {trouble}"
        if warning:
            self._publisher.warn(warning)
        return card
