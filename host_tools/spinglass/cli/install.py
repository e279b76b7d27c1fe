"""`spinglass install`: from a Pico in any state to one that answers `hello`."""

from collections.abc import Mapping
from itertools import filterfalse
from pathlib import Path

import click
from rich.progress import Progress

from spinglass import ports, terminal
from spinglass.cli._image_options import image_options, load_base
from spinglass.cli._options import port_option
from spinglass.errors import ExitCode, SpinglassError
from spinglass.install import boards, bootsel, bundle, image, installer, plan, remote, screen, uf2


@click.command()
@port_option
@click.option(
    "--drive",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The drive of a Pico in BOOTSEL mode. Default: the one attached.",
)
@click.option("-y", "--yes", is_flag=True, help="Agree to every question.")
@image_options
def command(
    port: str | None,
    drive: Path | None,
    yes: bool,
    screen_chip: str | None,
    adafruit: bool,
    base: Path | None,
    board: str | None,
    site: str,
) -> None:
    """Put the firmware on a Pico, or bring it up to date.

    Settings, saved games and decks are kept. A Pico in BOOTSEL mode is offered MicroPython as
    well, which erases it; --base, --board and --download-from are for that case.
    """
    drive = drive or (None if port else _find_drive())
    files = bundle.build(adafruit)
    if drive:
        chip = bootsel.chip_at(drive)
        if not chip:
            message = f"{drive} is not a Pico's drive: plug the Pico in while holding BOOTSEL."
            raise SpinglassError(message, ExitCode.NO_DEVICE)
        terminal.echo(f"{drive} is an {chip} in BOOTSEL mode.")
        _ask("Put MicroPython and Spinglass on it? That erases its saved games and files.", yes)
        micropython = load_base(base, board or boards.with_chip(chip)[0], site)
        _flash(drive, chip, micropython, board, files | screen.first_settings(screen_chip))
    else:
        _update(ports.find_port(port), files, yes)
    terminal.echo("Waiting for it to start.")
    hello, fell_back = installer.await_start(port)
    if screen_chip and not drive:
        screen.choose(port, screen_chip)
    terminal.echo(f"Spinglass {hello['version']} is running.")
    terminal.echo("Once it is wired, run the self-test with `spinglass selftest`.")
    terminal.echo(screen.advice(screen_chip))
    if fell_back:
        terminal.echo(image.WITHOUT_PIO)
    if adafruit:
        terminal.echo("To use Adafruit's driver: spinglass config set led.driver adafruit")


def _find_drive() -> Path | None:
    drives, running = bootsel.drives(), ports.picos()
    if drives and len(drives) + len(running) > 1:
        choices = [f"--drive {drive}" for drive in drives] + [f"--port {p.device}" for p in running]
        message = "\n  ".join([f"Found {len(choices)} Picos; choose one:", *choices])
        raise SpinglassError(message, ExitCode.NO_DEVICE)
    if not drives and not running and (disk := bootsel.unmounted_disk()):
        message = f"A Pico is in BOOTSEL mode: run `udisksctl mount -b {disk}`, then try again."
        raise SpinglassError(message, ExitCode.NO_DEVICE)
    return drives[0] if drives else None


def _ask(question: str, yes: bool) -> None:
    try:
        agreed = yes or terminal.confirm(question)
    except (EOFError, KeyboardInterrupt):
        agreed = False
    if not agreed:
        raise SpinglassError("Nothing was changed. To go ahead, answer yes or add --yes.")


def _flash(
    drive: Path, chip: str, base: uf2.Uf2, board: str | None, files: Mapping[str, bytes]
) -> None:
    if base.chip != chip:
        raise uf2.refusal(base.name, f"is for an {base.chip}, and this board has an {chip}")
    data = image.build(base, files, board)
    if warning := image.check_format(base):
        terminal.echo(warning)
    terminal.echo(f"Writing Spinglass on {image.describe(base, board)}.")
    bootsel.flash(drive, data)


def _update(port: str, files: Mapping[str, bytes], yes: bool) -> None:
    terminal.echo(f"Looking at the Pico on {port}.")
    with remote.connect(port) as pico:
        steps = plan.make(files, pico.list_files(files))
        try:
            if warning := pico.check_format():
                terminal.echo(warning)
            installer.check_room(pico, steps)
            for name in filterfalse(plan.is_loose_source, steps.set_aside):
                new_name = steps.set_aside[name]
                _ask(f"Its {name} is not Spinglass's. Replace it, keeping it as {new_name}?", yes)
        except SpinglassError:
            pico.reset()  # so that the program that we stopped runs again
            raise
        if steps:
            _copy(pico, steps, files)
        else:
            terminal.echo("Its files are up to date.")
        pico.reset()


def _copy(pico: remote.Remote, steps: plan.Plan, files: Mapping[str, bytes]) -> None:
    try:
        with Progress() as progress:
            task = progress.add_task("Copying", total=sum(len(files[path]) for path in steps.copy))
            installer.apply(pico, steps, files, lambda done: progress.advance(task, done))
    except KeyboardInterrupt:
        raise SpinglassError("Stopped. Run `spinglass install` again to finish.") from None
    stale = len(set(steps.remove) - set(steps.copy))
    terminal.echo(f"Files copied and verified: {len(steps.copy)}. Stale files removed: {stale}.")
    for name, new_name in steps.set_aside.items():
        terminal.echo(f"The old {name} is on the Pico as {new_name}.")
