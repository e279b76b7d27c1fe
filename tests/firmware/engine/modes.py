"""The least that a game can be, for tests to add to."""

_BASE = """\
from firmware.errors import Refused
from firmware.play.rules import *

TITLE = "Trial"
MAX_PLAYERS = 4
STARTER = "tallest"
PHASES = ("play",)
POINTS = "scores"

def start(seats):
    return {"phase": "play", "scores": [0] * 8, "heard": []}

def step(state, action, options):
    return changed(state, heard=state["heard"] + [list(action)]), []

def describe(state):
    return prompt("Trial", "")

def report(state):
    return {"scores": by_name(state["seats"], state["scores"]), "heard": state["heard"]}
"""


def mode_source(lines):
    """It notes each action in `heard`. `lines` come last, so they replace what they define."""
    return _BASE + lines
