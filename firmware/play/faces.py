"""The spinner's faces: how they are written, drawn by chance, and laid round the ring."""

from firmware.errors import BadArgument, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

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
    "contact, die, coin, seat; 1 to 6 dice of 2 to 100 sides, like d20 or 3d6+2; the name of a "
    "wheel on the device; or 2 to 12 different faces of up to 16 letters with weights of 1 to "
    "1000, like red,blue*2"
)


def _dice_in(text: str) -> "tuple[int, int, int] | None":
    """How many, their sides and what is added, if it is written as dice are."""
    count, d, rest = text.lower().partition("d")
    sides, sign, bonus = rest.partition("-" if "-" in rest else "+")
    parts = count or "1", sides, bonus if sign else "0"
    if d and all([part and not part.strip("0123456789") for part in parts]):
        return int(parts[0]), int(sides), int(sign + parts[2])
    return None


def is_name(text: str) -> bool:
    """Whether it can only mean a wheel that is kept in flash."""
    return not ("," in text or text.lower() in PRESETS or _dice_in(text))


class Faces:
    """Raises BadArgument unless `text` is a preset, dice such as `2d6` or a list such as `a,b*2`.

    A named wheel is given its `pairs` of a name and a weight. Dice have `names` only for show.
    """

    count = sides = bonus = 0  # of dice

    def __init__(self, text: str, pairs: "list[Any] | None" = None) -> None:
        self.text = text
        dice = _dice_in(text)
        if dice:
            self.count, self.sides, self.bonus = count, sides, bonus = dice
            if not (1 <= count <= 6 and 2 <= sides <= 100 and abs(bonus) <= 999):
                raise BadArgument("dice are 1 to 6, of 2 to 100 sides, plus or minus up to 999")
            spread = count * (sides - 1)
            pairs = [(str(count + bonus + spread * n // 5), 1) for n in (3, 0, 4, 1, 5, 2)]
        pairs = pairs or _listed(PRESETS.get(text.lower(), text))
        self.names: list[str] = [name for name, _ in pairs]
        self.weights: list[int] = [weight for _, weight in pairs]

    def draw(self, randrange: "Callable[[int], int]", among: "Sequence[int]") -> "list[int]":
        """Each die; or else the index of one of the faces `among`, as likely as its weight."""
        if self.count:
            return [1 + randrange(self.sides) for _ in range(self.count)]
        ticket = randrange(sum([self.weights[face] for face in among]))
        for face in among:
            ticket -= self.weights[face]
            if ticket < 0:
                break
        return [face]


def _listed(text: str) -> "list[tuple[str, int]]":
    pairs: list[tuple[str, int]] = []
    for face in text.split(","):
        name, star, weight = (part.strip() for part in face.partition("*"))
        if not 1 <= len(name) <= MAX_NAME_LETTERS or name in dict(pairs) or min(name) < " ":
            raise BadArgument("the faces must be " + ALLOWED)
        pairs.append((name, whole_number(weight, 1, MAX_WEIGHT, "a weight") if star else 1))
    if not 2 <= len(pairs) <= MAX_FACES:
        raise BadArgument("the faces must be " + ALLOWED)
    return pairs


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
