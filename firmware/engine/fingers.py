"""Turns buttons into actions, and turns away the presses that come at a wrong moment."""

from firmware.engine.buttons import NAMES, SPIN, TIMER, UNDO, is_yes, seat_of
from firmware.errors import Refused
from firmware.play.rules import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.engine.runner import Engine
    from firmware.engine.table import Table


def order_of(table: "Table", button: int) -> int:
    """A sort key for presses at the same instant, which lets all of them count."""
    seat = seat_of(button)
    # Another's NO may open the vote that a YES belongs to; one's own NO ends the turn.
    yes = is_yes(button)
    rank = 4 if not seat else 3 - yes if seat in table.prompt["acting"] else yes
    return rank * len(NAMES) + button


def is_secret(table: "Table", button: int) -> bool:
    """Whether nobody may be told which of its two buttons a seat has pressed."""
    return seat_of(button) in table.prompt["secret"]


def means_something(engine: "Engine", button: int, held: bool, tapped: bool) -> bool:
    """For what follows a press: a hold, a release before that (a tap), or one after it."""
    if button == UNDO:
        return held or tapped
    if button == TIMER:
        return held
    return bool(seat_of(button) and engine.game.mode.hears_holds and not tapped)


def press(engine: "Engine", button: int, late_ms: int = 0, press_us: int = 0) -> None:
    """For UNDO, a tap. Raises Refused, with a hint, if the press changes nothing.

    `late_ms` is how long ago the button went down: the sand and timers start and stop from then.
    """
    table = engine.table
    if button == TIMER:
        table.sand.rewind(late_ms)
        try:
            engine.act(("timer", 0), "TIMER", late_ms, press_us)
        finally:
            table.sand.rewind(-late_ms)
        return
    _require_heard(engine, button)
    if button == UNDO:
        engine.undo()
    elif button == SPIN:
        engine.act(("spin", 0), "SPIN", late_ms, press_us)
    else:
        seat, kind = seat_of(button), "yes" if is_yes(button) else "no"
        what = "press" if is_secret(table, button) else kind.upper()
        engine.act((kind, seat), say("{seat}'s " + what, seat=seat), late_ms, press_us)


def hold(engine: "Engine", button: int) -> None:
    """The button has now been down for a second. A hold that does nothing gets no hint."""
    seat = seat_of(button)
    if button == TIMER:
        engine.notify("hold_timer")
    elif seat and engine.game.mode.hears_holds:
        try:
            _require_heard(engine, button)
            kind = "hold_yes" if is_yes(button) else "hold_no"
            engine.act((kind, seat), say("{seat}'s hold", seat=seat))
        except Refused:
            pass


def release(engine: "Engine", button: int) -> None:
    """A button that was held has come up."""
    if seat_of(button) and engine.game.mode.hears_holds:
        engine.notify("release", seat_of(button))


def _require_heard(engine: "Engine", button: int) -> None:
    table, seat = engine.table, seat_of(button)
    if button == SPIN or not engine.game.mode.free_wheel:
        engine.require_still_wheel()
    if button == SPIN and table.wheel.rest_ms:
        raise Refused("One moment: the wheel has just stopped")
    if seat and table.ignore_seats_ms and seat != table.heard_seat:
        raise Refused("One moment, please")
