"""Finds out where a mode has gone wrong. Loaded on demand."""

from firmware import const
from firmware.engine.mode import ContractError
from firmware.system.health import traceback_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.engine.mode import ModeFault
    from firmware.play.rules import State

_LONGEST_CAUSE = const(150)


def explain(fault: "ModeFault") -> "tuple[str, State]":
    """The place in words, and the fields of the protocol's event `fault`."""
    mode, about, error = fault.args
    file = mode + ".py"
    line, cause = _line_and_cause(mode, error)
    where = f"{file}, line {line}" if line else f"{file}, on {about}"
    return where, {"file": file, "line": line, "action": about, "cause": cause}


def _line_and_cause(mode: str, error: Exception) -> "tuple[int | None, str]":
    """The last line of the mode that the traceback passes through; none, if it had returned."""
    # A packed module goes by its name, and a loose one by its path.
    traceback = traceback_of(error).replace("\\", "/").replace(f'play.{mode}"', f'play/{mode}.py"')
    _, found, rest = traceback.rpartition(f'play/{mode}.py", line ')
    line = int(rest.split()[0].rstrip(",")) if found else None
    cause = str(error)
    if not isinstance(error, ContractError):
        cause = type(error).__name__ + ": " * bool(cause) + cause
    return line, " ".join(cause.split())[:_LONGEST_CAUSE]
