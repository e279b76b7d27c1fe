"""What the readings of a Scratch card and of a Match card have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from spinglass import device_code
from spinglass.client import State
from spinglass.errors import SpinglassError
from spinglass.phones.pad.card import Card
from spinglass.phones.pad.compare import Groups, Link

View = dict[str, Any]
Message = Mapping[str, object]
# Given a seat and its message, it changes the card, or returns a button to press, or both.
Action = Callable[[int, Message], str | None]


class Reading(ABC):
    """A card and the device's state at one moment. Make another when either has changed."""

    def __init__(self, card: Card, state: State) -> None:
        self.card = card
        self.state = state
        self.typed = card.typed
        self.reader = state["reader"] or 0
        clockwise = device_code.load("play.rules").clockwise
        self.order: list[int] = clockwise(state["seats"], state["turn"])

    @property
    def place(self) -> str:
        """A phone names this with each action, so that a late tap cannot land on what is next."""
        return f"{self.card.id} {self.reader} {self.state['blank'] or self.state['attempt']}"

    def is_still_at(self, place: str, verb: str) -> bool:
        means_the_same_later = verb in ("strike", "word", "late")
        return place.startswith(self.card.id) if means_the_same_later else place == self.place

    @abstractmethod
    def facts(self) -> Mapping[int, int | str]:
        """What the device needs in order to score."""

    @abstractmethod
    def questions(self) -> list[View]:
        """The links on show, which the table may rule on."""

    @abstractmethod
    def public_view(self) -> View: ...

    @abstractmethod
    def own_view(self, seat: int) -> View:
        """What a seat is shown besides the public view."""

    @abstractmethod
    def withholds(self, seat: int) -> set[str]:
        """The buttons for which the pad has its own."""

    def actions(self) -> dict[str, Action]:
        return {"rule": self._rule}

    def may_go_on(self, seat: int, online: set[int]) -> bool:
        """A phone that has gone dark does not hold the table up."""
        return seat == self.reader or self.reader not in online

    def may_admit(self, seat: int, writer: int, online: set[int]) -> bool:
        """Nobody decides on their own late answers, unless no other phone is there to."""
        return seat != writer or not online.intersection(self.order) - {writer}

    def hindrance(self) -> str | None:
        """Why the reader cannot go on yet."""
        if self.card.late:
            return "First decide on the late answers."
        if any(question["same"] is None for question in self.questions()):
            return "First decide on each near miss."
        return None

    def groups(self, links: Iterable[Link]) -> Groups:
        return Groups(link for link in links if link.holds(self.card.rulings))

    def as_questions(self, links: Iterable[Link], groups: Groups) -> list[View]:
        """`same` is None for a near miss that is still open."""
        questions = []
        for link in links:
            same = self.card.rulings.get(link.name, link.sure or None)
            if same is None and groups.of(link.first) == groups.of(link.second):
                continue  # other rulings have answered it
            pair = [link.first, link.second]
            questions.append({"name": link.name, "pair": pair, "same": same, "sure": link.sure})
        return questions

    def _rule(self, seat: int, message: Message) -> None:
        names, on_show = message.get("names"), [each["name"] for each in self.questions()]
        if not (isinstance(names, list) and all(name in on_show for name in names)):
            raise SpinglassError("That pair is no longer before the table.")
        self.card.rulings |= dict.fromkeys(names, message.get("same") is True)

    def require_no_hindrance(self) -> None:
        if self.reader not in self.typed:
            raise SpinglassError("The reader is on paper, and presses as usual.")
        if hindrance := self.hindrance():
            raise SpinglassError(hindrance)
