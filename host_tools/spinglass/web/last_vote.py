"""A game's state does not keep its closed votes, so the host keeps the last for the pages."""

from spinglass.client import Message


class LastVote:
    """`event` is the vote that the game's latest change has closed. Any other change ends it."""

    def __init__(self) -> None:
        self.event: Message | None = None
        self._in_game = False
        self._closing: Message | None = None  # its `game` event is still to come

    def hear(self, event: Message) -> None:
        if event["event"] == "vote" and self._in_game:
            self._closing = event
        elif event["event"] in ("game", "state"):
            self._in_game = "phase" in event["state"]
            self.event = self._closing if event["event"] == "game" else None
            self._closing = None
