"""The games that the device offers, in the menu's order. docs/new-game.md shows how to add one."""

NAMES = [
    "contact",
    "phrases",
    "score",
    "quiz",
    "clocks",
    "remote",
]
