"""The spinner's faces: how they are written, drawn by chance, and laid round the ring."""

from firmware.errors import BadArgument, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PRESETS = {
    "contact": "1,2,3,smile",
    "die": "1,2,3,4,5,6",
    "coin": "heads,tails",
    "seat": "1,2,3,4,5,6,7,8",
}
DEFAULT = "contact"
PRESET_TITLES = {"contact": "1, 2, 3, smile", "die": "Die", "coin": "Coin", "seat": "Pick a seat"}
MAX_FACES = 12
MAX_NAME_LETTERS = 16
MAX_WEIGHT = 1000
ALLOWED = (
    "contact, die, coin, seat, or 2 to 12 different faces of up to 16 letters with weights "
    "of 1 to 1000, like red,blue*2"
)


class Faces:
    """Raises BadArgument unless `text` is a preset's name or a list such as `red,blue*2`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.names: list[str] = []
        self.weights: list[int] = []
        for face in PRESETS.get(text.lower(), text).split(","):
            name, star, weight = (part.strip() for part in face.partition("*"))
            if not 1 <= len(name) <= MAX_NAME_LETTERS or name in self.names or min(name) < " ":
                raise BadArgument("the faces must be " + ALLOWED)
            self.names.append(name)
            self.weights.append(whole_number(weight, 1, MAX_WEIGHT, "a weight") if star else 1)
        if not 2 <= len(self.names) <= MAX_FACES:
            raise BadArgument("the faces must be " + ALLOWED)

    def draw(self, randrange: "Callable[[int], int]") -> int:
        """The index of a face, each as likely as its weight."""
        ticket = randrange(sum(self.weights))
        face = 0
        while ticket >= self.weights[face]:
            ticket -= self.weights[face]
            face += 1
        return face


def sector_bounds(weights: "list[int]", ring_size: int) -> "list[int]":
    """Face i owns LEDs bounds[i] up to bounds[i + 1]: its share of the ring, and at least one."""
    total = sum(weights)
    bounds = [0]
    so_far = 0
    for face, weight in enumerate(weights):
        so_far += weight
        share = (2 * so_far * ring_size + total) // (2 * total)
        faces_left = len(weights) - 1 - face
        bounds.append(min(max(share, bounds[-1] + 1), ring_size - faces_left))
    return bounds
