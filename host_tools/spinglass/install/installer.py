"""Carries out a plan on a Pico, and waits for the firmware to answer."""

import time
from collections.abc import Callable, Mapping

from spinglass.client import Client, Hello
from spinglass.errors import ExitCode, SpinglassError
from spinglass.install import plan, remote
from spinglass.install.remote import Remote

START_TIMEOUT_S = 40
_RETRY_PAUSE_S = 0.5


def check_room(pico: Remote, steps: plan.Plan) -> None:
    short_bytes = steps.needed_bytes - pico.free_bytes()
    if short_bytes > 0:
        raise SpinglassError(
            f"The Pico's flash is too full, so nothing was changed. Remove {short_bytes // 1024} "
            "KB of its files, then run `spinglass install` again."
        )


def apply(
    pico: Remote, steps: plan.Plan, files: Mapping[str, bytes], advance: Callable[[int], object]
) -> None:
    """`advance` hears of each piece copied, in bytes."""
    for path, new_path in steps.set_aside.items():
        pico.rename(path, new_path)
    for path in steps.remove:
        pico.remove(path)
    pico.remove_empty_folders(steps.remove)
    pico.make_folders(steps.copy)
    # main.py comes last, and only once all that it will load is known to be sound.
    for paths in (steps.copy[:-1], steps.copy[-1:]):
        for path in paths:
            pico.write(path, files[path], advance)
        copied = {path: files[path] for path in paths}
        if wrong := plan.differing(copied, pico.list_files(paths)):
            raise SpinglassError(
                f"{wrong[0]} reads back differently from what was copied. "
                "Run `spinglass install` again, with another cable if you have one."
            )


def await_start(port: str | None) -> tuple[Hello, bool]:
    """Its `hello`, and whether it has had to fall back from the LED driver `pio`.

    After a reset the port goes away, and takes a moment to come back.
    """
    deadline_s = time.monotonic() + START_TIMEOUT_S
    while True:
        time.sleep(_RETRY_PAUSE_S)
        try:
            # Each retry leaves more lines for a slow device to answer first, so few is best.
            with Client(port, remote.TIMEOUT_S) as client:
                wanted, in_use = client.get("led.driver"), client.stats()["led_driver"]
                return client.hello(), wanted == "pio" and in_use != "pio"
        except SpinglassError as error:
            if time.monotonic() > deadline_s:
                message = f"The files are on the Pico, but the firmware has not answered. {error}"
                raise SpinglassError(message, ExitCode.NO_ANSWER) from error
