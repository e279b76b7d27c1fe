"""The tunes that every mode may ask for. A mode's own TUNES are written in the same way."""

from firmware import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    Tune = tuple[int, ...]

CLICK_HZ = 3000
_C = const(1047)
_D = const(1175)
_E = const(1319)
_G = const(1568)
_A = const(1760)
_HIGH_C = const(2093)
_HIGH_E = const(2637)
_HIGH_G = const(3136)

# Hertz and milliseconds by turns; 0 Hz is a rest.
TUNES: "dict[str, Tune]" = {
    "click": (CLICK_HZ, 12),
    "peg": (1900, 7),
    "hello": (_C, 70, _E, 70, _G, 70, _HIGH_C, 140),
    "begin": (_G, 80, 0, 20, _G, 80, _HIGH_C, 180),
    "refuse": (330, 50, 0, 30, 262, 80),
    "vote": (_A, 50),
    "point": (1976, 50, _HIGH_E, 100),
    "next": (_E, 50, _G, 70),
    "undo": (_G, 50, _C, 80),
    "object": (587, 70, 0, 30, 587, 70),
    "announce": (2400, 40, 1900, 40, 1500, 40, 1100, 40, 800, 40, 500, 40, 0, 40, 220, 350),
    "land": (_G, 70, _HIGH_C, 70, _HIGH_E, 200),
    "running": (_D, 50, _A, 80),
    "paused": (_A, 50, _D, 80),
    "warning": (_HIGH_C, 110, 0, 70, _HIGH_C, 110),
    "tick": (2500, 25),
    "buzzer": (2800, 180, 0, 70, 2800, 180, 0, 70, 2800, 180, 0, 70, 2800, 600),
    "drum": (440, 35),
    "yes": (_C, 80, _E, 80, _G, 80, _HIGH_C, 260),
    "no": (784, 140, 740, 140, 587, 320),
    "tie": (_E, 140, 0, 70, _E, 140),
    "win": (_C, 110, _E, 110, _G, 110, _HIGH_C, 220)
    + (_G, 110, _HIGH_C, 110, _HIGH_E, 110, _HIGH_G, 450),
}
