"""The pad's dealings with the device, which keeps the score and says whose list is being read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from spinglass.client import Client, Refused, State
from spinglass.errors import SpinglassError

_GUARD_S = 1  # for this long after a prompt changes, the device ignores most seats


class Unreachable(SpinglassError):
    """It stands in for the client's errors, which name this computer's ports."""

    def __init__(self) -> None:
        super().__init__(
            "The device did not answer. Check its cable, and try again: nothing counts twice."
        )


@contextmanager
def _asking() -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except SpinglassError as error:
        raise Unreachable from error


class Device:
    """`state` is as new as the last thing that the pad did, which the TV's copy may not be."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.state: State | None = None
        self._menu_is_open = False
        self._told: object = None

    def catch_up(self, seen: State | None) -> None:
        """`seen` is a state that the device has had lately."""
        if seen is None or seen["mode"] != "phrases":
            self.state = seen
        elif not self.state or _moment(seen) != _moment(self.state):
            try:
                self._refresh()
            except SpinglassError:
                self.state = seen

    def start_afresh(self) -> None:
        """Takes nothing for granted: a press may have acted unanswered, or the power been cut."""
        self._told = None
        self._refresh()
        if self._menu_is_open:
            raise SpinglassError("The device's menu is open. Phones wait until it closes.")

    def _refresh(self) -> tuple[str, int]:
        with _asking():
            reply = self._client.command("state")
        self.state, self._menu_is_open = reply["state"], bool(reply.get("menu"))
        return _moment(reply["state"])

    def tell(self, facts: Mapping[int, int | str]) -> bool:
        """Returns whether the device has them. If not, play has moved on since `state`."""
        assert self.state
        if facts and self._told != (_moment(self.state), facts):
            game_id, step = _moment(self.state)
            try:
                with _asking():
                    self._client.answers(step, facts)
            except Refused:
                self._refresh()
                return False
            # Anything more than this one change may have been an undo, which takes facts back.
            if self._refresh() not in ((game_id, step), (game_id, step + 1)):
                return False
            self._told = _moment(self.state), facts
        return True

    def press(self, button: str) -> None:
        """It is tried again only when the device has been seen to pass it over."""
        assert self.state
        before = _moment(self.state)
        if self._tap(button) != before:
            return
        self._client.sleep(_GUARD_S)
        if self._refresh() != before or self._menu_is_open:
            raise SpinglassError("The table has just changed. Look, and try again.")
        if self._tap(button) == before:
            raise SpinglassError("The device did not take that. Its screen says why.")

    def _tap(self, button: str) -> tuple[str, int]:
        with _asking():
            self._client.tap(button)
        return self._refresh()


def _moment(state: State) -> tuple[str, int]:
    return state.get("game_id", ""), state.get("step", 0)
