"""Every setting: its name, its default and what it allows."""

from firmware.errors import BadArgument, whole_number
from firmware.play import faces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SWITCH = ("on", "off")
_DEGREES = (0, 90, 180, 270)
_ORDERS = ("RGB", "RBG", "GRB", "GBR", "BRG", "BGR")
MAX_DECK_NAME = 16
_DECK_NAME = f"1 to {MAX_DECK_NAME} of a-z, 0-9, - and _"

# The default, then a range, a tuple of choices, or words for what `parse` checks by itself.
TABLE: "dict[str, tuple[Any, Any]]" = {
    "timer.seconds": (60, range(5, 3601)),
    "timer.warning": ("on", _SWITCH),
    "timer.ticks": ("on", _SWITCH),
    "volume": (2, range(4)),
    "brightness": (40, range(1, 101)),
    "idle.minutes": (5, range(121)),
    "spinner.faces": ("contact", faces.ALLOWED),
    "contact.tie": ("reject", ("reject", "accept")),
    "cards": ("box", "box, or the name of a deck on the device"),
    "ring.size": (24, range(12, 61)),
    "ring.first": (0, range(60)),
    "led.order": ("GRB", _ORDERS + tuple([order + "W" for order in _ORDERS])),
    "led.driver": ("bitstream", ("bitstream", "adafruit")),
    "matrix.upper.rotation": (0, _DEGREES),
    "matrix.upper.mirror": ("off", _SWITCH),
    "matrix.lower.rotation": (0, _DEGREES),
    "matrix.lower.mirror": ("off", _SWITCH),
    "screen.chip": ("ssd1306", ("ssd1306", "sh1106")),
    "screen.flip": ("off", _SWITCH),
}


def defaults() -> "dict[str, Any]":
    return {key: TABLE[key][0] for key in TABLE}


def known(key: str) -> str:
    if key.lower() not in TABLE:
        raise BadArgument("no such setting; there are " + ", ".join(sorted(TABLE)))
    return key.lower()


def allowed(key: str) -> str:
    rule = TABLE[key][1]
    if isinstance(rule, range):
        return f"a whole number from {rule[0]} to {rule[-1]}"
    return rule if isinstance(rule, str) else "one of " + ", ".join([str(each) for each in rule])


def deck_name(text: str) -> str:
    others = text.lower().strip("abcdefghijklmnopqrstuvwxyz0123456789-_")
    if others or not 1 <= len(text) <= MAX_DECK_NAME:
        raise BadArgument("a deck's name must be " + _DECK_NAME)
    return text.lower()


def parse(key: str, text: str) -> "Any":
    """The value that `text` stands for. Raises BadArgument, saying what is allowed."""
    rule = TABLE[key][1]
    if isinstance(rule, range):
        return whole_number(text, rule[0], rule[-1], key)
    if key == "cards":
        return deck_name(text)
    if key == "spinner.faces":
        return text.lower() if text.lower() in faces.PRESETS else faces.Faces(text).text
    for choice in rule:
        if str(choice).lower() == text.lower():
            return choice
    raise BadArgument(f"{key} must be {allowed(key)}")


def usable(stored: "dict[str, Any]") -> "dict[str, Any]":
    """Those of the stored settings that this release knows and allows."""
    values = {}
    for key in TABLE:
        try:
            if isinstance(stored.get(key), (int, str)):
                values[key] = parse(key, str(stored[key]))
        except BadArgument:
            pass
    return values
