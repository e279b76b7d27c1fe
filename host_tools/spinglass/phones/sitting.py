"""Taking a seat under a name, and leaving it."""

from contextlib import suppress

from spinglass.errors import SpinglassError
from spinglass.phones.buttons import under_way
from spinglass.phones.table import Table
from spinglass.web.names import MAX_LETTERS, Names, NotSaved, SameName


class Sitting:
    def __init__(self, table: Table, names: Names) -> None:
        self._table = table
        self._names = names
        self._left: dict[int, tuple[str, str]] = {}  # the phone that last left a seat, and the game

    def sit(self, phone: str, seat: int, name: str, moved: bool) -> None:
        """`moved` says that the same name at another seat is this player's own."""
        table = self._table
        if held := table.seating.seat_of(phone):
            raise SpinglassError(f"This phone has seat {held}. Leave that one first.")
        if seat in table.seated:
            raise SpinglassError(f"Seat {seat} is taken. Choose another.")
        if game := self._game_of(seat):
            for other, leaver in self._left.items():
                if other != seat and leaver == (phone, game):
                    raise SpinglassError(
                        f"This phone has played seat {other} in this game, so it cannot play "
                        "another. Take that one, and free it on the computer if it was a mistake."
                    )
        if not any(letter.isprintable() and not letter.isspace() for letter in name):
            raise SpinglassError(f"Type your name first, in up to {MAX_LETTERS} letters.")
        try:
            self._name({str(seat): name})
        except SameName as same:
            if not (moved and self.may_give_up_name(int(same.other_seat))):
                raise
            self._name({same.other_seat: "", str(seat): name})
        self._left.pop(seat, None)
        table.seating.take(seat, phone)
        table.seating_changed()
        # Said aloud, so that nobody takes the seat of a player with real buttons unnoticed.
        table.announce(f"{self._names.by_seat.get(str(seat), 'A phone')} has taken seat {seat}.")

    def leave(self, phone: str, seat: int) -> None:
        """A phone that went from seat to seat could vote or play for each."""
        table = self._table
        if table.state and seat in table.state["voted"]:
            raise SpinglassError("Wait until the vote has closed.")
        table.free(seat)
        if game := self._game_of(seat):
            self._left[seat] = phone, game
        else:
            self._name({str(seat): ""})

    def may_give_up_name(self, seat: int) -> bool:
        return not self._game_of(seat) and seat not in self._table.seated

    def _game_of(self, seat: int) -> str | None:
        """The id of the game in progress, if the seat plays in it."""
        state = self._table.state
        return state["game_id"] if state and under_way(state) and seat in state["seats"] else None

    def _name(self, changes: dict[str, str]) -> None:
        with suppress(NotSaved):  # they hold for this evening, and the host is told of the folder
            self._names.update(changes)
