"""Follows the game of a device that names each with `game_id`, and numbers its changes."""

from dataclasses import replace
from functools import partial

from spinglass.history.game import Game, Names
from spinglass.history.store import InFile, Transaction


class ById:
    def __init__(self, in_file: InFile) -> None:
        self.game: Game | None = None
        self._in_file = in_file
        self._written = False
        self._start_seen = False  # whether players have been joining since the last game seen

    def follow(self, seen: Game | None, names: Names) -> None:
        """`seen` is a game of one step, made from the state that the device has just reported."""
        before = self.game
        if not seen:
            self.game, self._start_seen = None, True
            return
        # Only a power cut sets `step` back; and then the file, which is ahead, is wrong.
        overrules = not before or before.game_id != seen.game_id or seen.step < before.step
        if not before or before.game_id != seen.game_id:
            before, self._written = self._recorded(seen), False
        if before.seats != seen.seats:
            # Either the start was taken back and others joined, or a player has come or gone.
            before, self._written = seen if self._start_seen else before.reseated(seen), False
        self._start_seen = False
        self.game = game = before.brought_up_to(seen).with_names(names)
        if not self._written or replace(game, step=before.step) != before:
            self._written = self._in_file(partial(_write, game=game, overrules=overrules))

    def _recorded(self, seen: Game) -> Game:
        """What the file has of that game, as after a restart; or else `seen` itself."""
        found = [seen]

        def search(file: Transaction) -> None:
            if game := _row_of(file, seen):
                found.append(game)

        self._in_file(search)
        return found[-1]


def _row_of(file: Transaction, game: Game) -> Game | None:
    """A game that was under way when the device was upgraded has a row with no id yet."""
    older = (row for row in file.latest_like(game, 1) if not row.game_id and row.stands_as(game))
    return file.with_game_id(game) or next(older, None)


def _write(file: Transaction, game: Game, overrules: bool) -> None:
    row = _row_of(file, game)
    if not row:
        file.put(replace(game, id=None))
        return
    another_is_ahead = row.step > game.step and not overrules
    names = row.names | game.names if row.seats == game.seats else game.names
    file.put(replace(row if another_is_ahead else game, id=row.id, names=names))
