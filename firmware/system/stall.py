"""Work that holds the loop up: using flash, importing, and collecting garbage.

Garbage is collected just after a frame, once eight changes or commands have been handled, and on a
quiet table once three have. It is never collected while the buzzer sounds or is about to.
"""

import gc
import sys

from firmware import const, keep_room_for_a_file, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.drivers.buttons import Buttons
    from firmware.engine.runner import Engine
    from firmware.views.outputs import Outputs

_JOBS_WHEN_BUSY = const(8)
_JOBS_WHEN_QUIET = const(3)
_JOBS_FOR_IMPORTS = const(4)  # for their garbage
# The free heap against what is in use, when the Stall is built. A Pico has more; a Pico W, less.
_SMALL_HEAP_PERCENT = const(45)
_COLLECT_WHILE_LOADING_BYTES = const(4000)


class Stall:
    """Put `with stall:` around any use of flash. A tune pauses meanwhile."""

    def __init__(self, buttons: "Buttons", outputs: "Outputs", engine: "Engine") -> None:
        self._buttons = buttons
        self._outputs = outputs
        self._engine = engine
        self._depth = 0
        gc.collect()
        self.heap_is_small = 100 * gc.mem_free() < _SMALL_HEAP_PERCENT * gc.mem_alloc()
        self._kept: set[str] = set()
        self.held = ""  # a module in use, which would otherwise be imported a second time
        self.jobs = _JOBS_WHEN_QUIET  # since the last collection; starting up counts

    def __enter__(self) -> None:
        if not self._depth:
            self._outputs.sounds.pause()
            self._buttons.edges_may_be_late = True
        self._depth += 1

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._depth -= 1
        if not self._depth:
            keep_room_for_a_file()
            self._buttons.edges_may_be_late = False
            self._outputs.sounds.resume()
        self._outputs.excuse_stall()

    def load(self, *modules: str) -> "Any":
        """Imports a part that is loaded on demand, and returns the last of its modules.

        Name each module before those that import it: nested imports go so deep into the stack that
        a press's interrupt would not fit. An import may also need 9 KB of heap in one piece, for
        MicroPython's table of names, so this collects first.
        """
        names = ["firmware." + module for module in modules]
        while not all([name in sys.modules for name in names]):
            self.collect(names)
            with self:
                try:
                    self.before_imports()
                    for name in names:
                        __import__(name)
                except MemoryError:
                    # A restart, which may be the alternative, would lose all of the history.
                    if not (self.make_way() or self._engine.game.history.forget_older_half()):
                        raise
                finally:
                    self.after_imports()
        return sys.modules[names[-1]]

    def make_way(self) -> bool:
        """Call it after a MemoryError. Returns whether it is worth trying again.

        A heap whose gaps have once been too small is treated as a small one from then on.
        """
        was_roomy, self.heap_is_small = not self.heap_is_small, True
        return self._outputs.make_room() or was_roomy

    def before_imports(self) -> None:
        if self.heap_is_small:
            # Slow, but what an import keeps then fills the gaps that its garbage has left.
            gc.threshold(_COLLECT_WHILE_LOADING_BYTES)

    def after_imports(self) -> None:
        gc.threshold(-1)
        self.jobs += _JOBS_FOR_IMPORTS

    def keep_what_is_loaded(self) -> None:
        """Any module that is imported after this is forgotten again at the next collection."""
        self._kept = set(sys.modules)

    def collect_if_due(self, quiet: bool) -> bool:
        due = self.jobs >= (_JOBS_WHEN_QUIET if quiet else _JOBS_WHEN_BUSY)
        if not due or self._outputs.buzzer_is_near():
            return False
        self.collect()
        return True

    def collect(self, spared: "Sequence[str]" = ()) -> None:
        self.jobs = 0
        for name in [name for name in sys.modules if name not in self._kept] if self._kept else ():
            if name.startswith("firmware.") and name not in spared and name != self.held:
                unload(name[len("firmware.") :])
        gc.collect()
        keep_room_for_a_file()
        self._engine.game.history.pack()
        self._outputs.excuse_stall()
