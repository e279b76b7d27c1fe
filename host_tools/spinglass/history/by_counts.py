"""Follows the game of a device with firmware 1.0.0, which sends no `game_id`.

The counts have to decide whether a state is part of a game, so this can be wrong about what it
did not see. `seen` is always a game of one step, made from the state that was just reported.
"""

from dataclasses import replace
from datetime import timedelta

from spinglass.history.game import Game, Names
from spinglass.history.sighting import Sighting
from spinglass.history.store import Transaction

# How many games back to look, since other tables may be writing to the same file.
_RECENT_GAMES = 4
# After this long, a game is taken up again only if it stands exactly as it was left.
_ONE_SITTING = timedelta(hours=12)
# How far an undo can plausibly move a count. Not rules: they only tell an undo from a new game.
_UNDO_REACH = {"tiles": 3, "points": 8, "seconds": 0}


class ByCounts:
    def __init__(self) -> None:
        self.game: Game | None = None  # as this recorder last wrote it

    def follow(self, file: Transaction, sighting: Sighting) -> None:
        before, seen = self.game, sighting.seen
        if seen and seen.game_id:
            seen = None
        if before and not (seen and _continues(before, seen)):
            if _is_false_start(before, seen) and _agree(file.get(before), before):
                file.delete(before)
            self.game = None
        if seen:
            saved = self.game or _recorded(file, seen, but_not=before)
            game = saved or seen
            self.game = _save(file, _advance(game, seen), saved, sighting.names_for(game))


def _recorded(file: Transaction, seen: Game, but_not: Game | None) -> Game | None:
    """The recorded game that `seen` belongs to, as after a restart."""
    recent = file.latest_like(seen, _RECENT_GAMES)
    found = [game for game in recent if game.stands_as(seen)]
    if recent and seen.changed - recent[0].changed < _ONE_SITTING:
        found += recent[:1] if _continues(recent[0], seen) else []
    left_id = but_not.id if but_not else None
    return next((game for game in found if game.id != left_id), None)


def _save(file: Transaction, game: Game, saved: Game | None, names: Names) -> Game:
    """`saved` is the game as this recorder last wrote or read it."""
    in_file = file.get(game)
    if in_file and not (_agree(in_file, saved) or _agree(in_file, game)):
        # Another recorder has taken that row elsewhere: it watches another table, or is ahead.
        game, in_file = replace(game, id=None), None
    if in_file:
        game = replace(game, names=in_file.names)
    game = game.with_names(names)
    if twin := _twin(file, game):
        file.delete(game)
        fuller = max(twin, game, key=lambda one: len(one.steps))
        game = replace(fuller, id=twin.id, names=twin.names).with_names(game.names)
    return file.put(game)


def _agree(one: Game | None, other: Game | None) -> bool:
    return one is not None and other is not None and one.stands_as(other)


def _twin(file: Transaction, game: Game) -> Game | None:
    """Another recorder's copy of a finished game: played at the same time, to the same end."""
    for other in file.latest_like(game, _RECENT_GAMES) if game.winners else []:
        if other.id != game.id and other.stands_as(game) and other.changed > game.started:
            return other
    return None


def _continues(game: Game, seen: Game) -> bool:
    if game.stands_as(seen):
        return True
    if not game.same_table(seen) or _is_fresh_deal(game, seen):
        return False
    if game.winners:
        return not seen.winners and _is_near(game, seen)
    undone = seen.last in game.steps or _is_near(game, seen)
    return undone or _is_later(game, seen) or _is_correction(game, seen)


def _is_false_start(game: Game, seen: Game | None) -> bool:
    """Nothing happened in `game`, or the one thing that did has been taken back."""
    taken_back = seen is not None and game.same_table(seen) and game.steps[:-1] == seen.steps
    return not game.winners and (len(game.steps) == 1 or taken_back)


def _advance(game: Game, seen: Game) -> Game:
    if len(game.steps) == 1 and not _is_later(game, seen):  # an undo, to before it was watched
        game = replace(game, steps=seen.steps)
    return game.brought_up_to(seen)


def _is_fresh_deal(game: Game, seen: Game) -> bool:
    if seen.measure == "points":
        return not any(_totals(seen))
    level = len(set(seen.last.points)) == 1
    return level and (seen.last == game.steps[0] or seen.last.pile > game.steps[0].pile)


def _is_later(game: Game, seen: Game) -> bool:
    if seen.measure == "tiles":
        return seen.last.pile <= game.last.pile
    return all(new >= old for old, new in zip(game.last.points, seen.last.points, strict=True))


def _is_near(game: Game, seen: Game) -> bool:
    pairs = [*zip(_totals(game), _totals(seen), strict=True), (game.last.pile, seen.last.pile)]
    return all(abs(old - new) <= _UNDO_REACH[game.measure] for old, new in pairs)


def _is_correction(game: Game, seen: Game) -> bool:
    moved = sum(old != new for old, new in zip(game.last.points, seen.last.points, strict=True))
    return moved == 1 and game.last.pile == seen.last.pile


def _totals(game: Game) -> list[int]:
    return [sum(pair) for pair in zip(game.last.points, game.unsettled, strict=True)]
