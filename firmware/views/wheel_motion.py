"""Where the wheel's light is. It slows evenly, as under friction, and stops on the drawn face."""

from firmware import const
from firmware.play.faces import sector_bounds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.engine.wheel import Wheel
    from firmware.play.faces import Faces

_LAPS = const(4)
_SECTORS_FOR_SHOW = const(12)


def face_of_each_led(faces: "Faces", ring_size: int) -> bytes:
    """With more faces than LEDs, the first few stand for them all."""
    weights = faces.weights if len(faces.weights) <= ring_size else [1] * _SECTORS_FOR_SHOW
    bounds = sector_bounds(weights, ring_size)
    return b"".join(
        [bytes([face]) * (bounds[face + 1] - bounds[face]) for face in range(len(weights))]
    )


class WheelMotion:
    def __init__(self, wheel: "Wheel") -> None:
        self._wheel = wheel
        self._planned = (-1, 0)
        self._target = self._distance = 0
        self.sector = 0  # where the light will stop
        self.head = 0  # the LED that the light is on
        self.creep = 0  # how far it is towards the next, in eighths
        self.speed = 0  # from 1024 at the start down to 0
        self.faces_by_led = b"\0"

    def plan(self, ring_size: int) -> None:
        """Call it after any change; it works only if there is a new spin or a new ring."""
        wheel = self._wheel
        if self._planned != (wheel.spins, ring_size):
            self._planned = (wheel.spins, ring_size)
            self.faces_by_led = face_of_each_led(wheel.faces, ring_size)
            self.sector = wheel.face % (self.faces_by_led[-1] + 1)
            face = bytes([self.sector])
            first, count = self.faces_by_led.index(face), self.faces_by_led.count(face)
            self._target = first + (count * wheel.spot >> 8)
            laps = _LAPS // 2 if wheel.dice else _LAPS
            self._distance = laps * ring_size + (self._target - self.head) % ring_size
            self.move()

    def move(self) -> None:
        wheel = self._wheel
        self.speed = wheel.left_ms * 1024 // wheel.duration_ms if wheel.left_ms else 0
        # Rounded up, so that the light takes its last step at the very end.
        eighths_to_go = -(-self._distance * self.speed * self.speed >> 17)
        self.head = (self._target * 8 - eighths_to_go) // 8 % len(self.faces_by_led)
        self.creep = -eighths_to_go % 8

    def face(self) -> int:
        return self.faces_by_led[self.head]
