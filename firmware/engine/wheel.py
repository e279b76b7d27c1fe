"""The spinner. Its result is drawn first; how the light gets there is the view's business."""

from firmware import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.play.faces import Faces

SHORTEST_MS = 2700
LONGEST_MS = 3500
_REST_MS = const(1000)


class Wheel:
    def __init__(self, faces: "Faces", randrange: "Callable[[int], int]") -> None:
        self._randrange = randrange
        self.faces = faces
        self.spins = 0
        self.face = 0
        self.spot = 0  # where in its sector the light stops, in 256ths
        self.duration_ms = 0
        self.left_ms = 0  # not 0 while it turns
        self.rest_ms = 0  # not 0 while SPIN is still ignored after a landing

    def start(self, faces: "Faces", face: "int | None", seats: "list[int]") -> None:
        """`face` is where it must land, if anywhere. A seat is picked from `seats`."""
        self.faces = faces
        if face is None and faces.text == "seat":
            face = seats[self._randrange(len(seats))] - 1
        self.face = faces.draw(self._randrange) if face is None else face
        self.spins += 1
        self.spot = self._randrange(256)
        self.left_ms = self.duration_ms = SHORTEST_MS + self._randrange(LONGEST_MS - SHORTEST_MS)

    def clear(self) -> None:
        self.left_ms = self.rest_ms = 0

    def advance(self, elapsed_ms: int) -> bool:
        """Returns whether it has just landed."""
        if self.left_ms > elapsed_ms:
            self.left_ms -= elapsed_ms
        elif self.left_ms:
            self.left_ms, self.rest_ms = 0, _REST_MS
            return True
        elif self.rest_ms:
            self.rest_ms = max(0, self.rest_ms - elapsed_ms)
        return False
