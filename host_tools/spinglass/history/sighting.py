"""What one state of the device tells a recorder."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from spinglass.history.game import Game, Names


@dataclass(frozen=True)
class Sighting:
    state: Mapping[str, Any]
    seen: Game | None  # a game of one step; None if no game is under way
    names: Names
    renames: bool = False  # the players have asked for this game to have these names

    def names_for(self, game: Game) -> Names:
        """The names that `game`, as it stood before, is to take.

        A game takes names as it is played. Those typed after its last move are for the next one.
        """
        assert self.seen
        moved = not game.stands_as(self.seen)
        if self.renames or (not game.names_fixed and (moved or not game.names)):
            return self.names
        newcomers = set(self.seen.seats) - set(game.seats)
        return {int(seat): name for seat, name in self.names.items() if int(seat) in newcomers}

    def repeats(self, earlier: "Sighting") -> bool:
        one, other = self.seen, earlier.seen
        if not one or not other:
            return one is other
        if self.names != earlier.names:
            return False
        return other == replace(one, started=other.started, changed=other.changed, step=other.step)
