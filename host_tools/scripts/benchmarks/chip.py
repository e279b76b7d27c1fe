"""Measures the firmware at the pins of the emulated RP2040. See docs/performance.md."""

import itertools
import random
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from spinglass.emulator import EmulatedPico
from spinglass.sim.rig import Rig

CLICK_HZ, BUZZER_HZ, POINT_HZ, LANDING_HZ = 3000, 2800, 1976, 1568
EIGHT_PLAYERS = "new phrases 1 2 3 4 5 6 7 8"


def report(name: str, figure: str) -> None:
    click.echo(f"{name:<48}{figure}")


def spread(times_ms: list[float]) -> str:
    median, worst = statistics.median(times_ms), max(times_ms)
    return f"median {median:.1f} ms, worst {worst:.1f} ms, of {len(times_ms)}"


def tone_start_us(pico: Rig, hz: int, after_us: int) -> int | None:
    tones = (tone for tone in pico.parts.buzzer.changes if tone.at_us >= after_us)
    return next((tone.at_us for tone in tones if abs(tone.hz - hz) < hz / 100), None)


def time_presses(pico: EmulatedPico, name: str, buttons: Iterable[str]) -> float:
    """From a contact's first edge to its click, and the end of the frame that whitens its seat."""
    chance = random.Random(1)
    light_ms, sound_ms, erasing_ms = [], [], []
    for button in buttons:
        pico.led_frames.clear()
        pressed_us = pico.now_us
        pico.set_button(button, True)
        pico.set_button(button, False, after_ms=80)
        pico.wait(chance.uniform(180, 300) if chance.random() < 0.7 else chance.uniform(300, 700))
        at = 3 * (23 + int(button[-1]))
        lit = next(frame for frame in pico.led_frames if min(frame.data[at : at + 3]) > 40)
        since_us = pressed_us - pico.flash.erase_us
        if any(since_us < at_us < lit.end_us for at_us in pico.flash.erases_us):
            erasing_ms.append((lit.end_us - pressed_us) / 1000)  # no code runs during an erase
            continue
        light_ms.append((lit.end_us - pressed_us) / 1000)
        click_us = tone_start_us(pico, CLICK_HZ, pressed_us)
        assert click_us is not None
        sound_ms.append((click_us - pressed_us) / 1000)
    report(f"{name}: press to light", spread(light_ms))
    report(f"{name}: press to sound", spread(sound_ms))
    if erasing_ms:
        report(f"{name}: those that met an erase", spread(erasing_ms))
    return statistics.median(light_ms + erasing_ms)


def repeated(buttons: str, count: int) -> Iterable[str]:
    return itertools.islice(itertools.cycle(buttons.split()), count)


def prepare(pico: Rig, *lines: str) -> None:
    for line in ("watch on", *lines):
        assert pico.command(line)["ok"], line
    pico.wait(300)


def start_reading(pico: Rig) -> None:
    """Eight players, with seat 1 reading out Scratch answers."""
    prepare(pico, "set timer.seconds 5", EIGHT_PLAYERS, "tap timer")
    pico.wait(6000)


def presses(pico: EmulatedPico, count: int, uf2: Path) -> None:
    prepare(pico, "set timer.seconds 60", "new free", "tap timer")
    medians = [time_presses(pico, "Free play", repeated("yes1 no2 yes3 no4 yes5 no6 yes7", count))]
    prepare(pico, "new contact 1 2 3 4 5 6", "tap timer", "tap spin")
    pico.wait(3500)
    dispute = "yes1 no2 yes3 yes4 no5 yes6"
    medians.append(time_presses(pico, "Contact", repeated(dispute, count)))
    prepare(pico, EIGHT_PLAYERS, "tap timer")
    medians.append(time_presses(pico, "Scratch, writing", repeated("yes1 no5 yes8", count // 2)))
    start_reading(pico)
    medians.append(time_presses(pico, "Scratch, reading", repeated("yes1 no2 no3", count)))
    usual = EmulatedPico(uf2, {"main.py": Path(__file__).with_name("usual_recipe.py").read_bytes()})
    usual.wait(300)
    baseline = time_presses(usual, "Usual recipe", repeated("yes1 no2 yes3", count))
    report("Median against the usual recipe's", f"{baseline / max(medians):.1f} times better")
    usual.led_frames.clear()
    usual.wait(1000)
    report("Usual recipe: frames", frame_rate([frame.start_us for frame in usual.led_frames]))


def frame_rate(times_us: list[int]) -> str:
    gaps_ms = [(later - earlier) / 1000 for earlier, later in itertools.pairwise(times_us)]
    return f"{1000 / statistics.mean(gaps_ms):.1f} a second, longest gap {max(gaps_ms):.1f} ms"


def wheel(pico: EmulatedPico) -> None:
    prepare(pico, "set timer.seconds 60", "new free", "tap timer")
    pico.led_frames.clear()
    began_us = pico.now_us
    pico.tap("spin")
    pico.wait_until(lambda: tone_start_us(pico, LANDING_HZ, began_us), 4000)
    # The first is the press's own flash, which comes between two frames.
    times_us = [frame.start_us for frame in pico.led_frames if frame.start_us > began_us]
    report("Wheel", frame_rate(times_us[1:]))


def buzzer(pico: EmulatedPico) -> None:
    prepare(pico, "set timer.seconds 5", "new free")
    pressed_us = []
    for gap_ms in (1103, 407, 811, 333, 4000):  # runs, waits, runs, waits, runs out
        pressed_us.append(pico.now_us)
        pico.tap("timer")
        pico.wait(gap_ms - 200)
    start, pause, resume, pause_again, resume_again = pressed_us
    due_us = start + 5_000_000 + resume - pause + resume_again - pause_again
    sounded_us = tone_start_us(pico, BUZZER_HZ, resume_again)
    assert sounded_us is not None
    report("Buzzer against 5 s, with two pauses", f"{(sounded_us - due_us) / 1000:+.1f} ms")


def bytes_a_frame(pico: Rig) -> float:
    """Asking costs bytes too, so this sets a long window against a short one."""
    free = []
    for window_ms in (320, 1920, 0):
        free.append(pico.command("stats")["free_bytes"])
        pico.wait(window_ms)
    return float((free[1] - free[2]) - (free[0] - free[1])) / 100


def allocation(pico: EmulatedPico) -> None:
    prepare(pico, "set timer.seconds 5", "new free")
    for _ in range(2):  # the first round meets each glyph for the first time
        prepare(pico, "new free", "tap timer", "tap spin")
        turning = bytes_a_frame(pico)
    prepare(pico, "new free", "tap timer")
    report(
        "Allocation: wheel and sand; sand", f"{turning:g}; {bytes_a_frame(pico):g} bytes a frame"
    )


def heap(pico: EmulatedPico) -> None:
    start_reading(pico)
    prepare(pico, *["tap yes1"] * 30)
    pico.wait(1000)  # for the save, and the collection after it
    report("Free heap, 8 players, 30 undo steps", f"{pico.command('stats')['free_bytes']} bytes")


def state(pico: EmulatedPico) -> None:
    prepare(pico, "set timer.seconds 60", EIGHT_PLAYERS, "tap timer")
    pico.wait(1000)
    times_ms = []
    for gap_ms in range(50, 130, 4):
        sent_us = pico.now_us
        pico.state()
        times_ms.append((pico.timed_lines[-1][0] - sent_us) / 1000)
        pico.wait(gap_ms)
    report("`state` with 8 players, request to reply", spread(times_ms))


def idle(pico: EmulatedPico) -> None:
    prepare(pico, EIGHT_PLAYERS)
    pico.wait(6500)  # the lights come to rest
    before_us = pico.asleep_us
    pico.wait(10_000)
    report("Asleep, on an idle table", f"{(pico.asleep_us - before_us) / 100_000:.1f} %")


def scored_at_ms(pico: EmulatedPico, press_ms: int) -> int | None:
    """When the rules answered one tap, made so long after power-on. None if it was too early."""
    pico.power_cycle(boot=False)
    powered_us = pico.now_us
    pico.wait(press_ms)
    pico.tap("yes1")
    scored_us = tone_start_us(pico, POINT_HZ, powered_us)
    return scored_us and (scored_us - powered_us) // 1000


def start(pico: EmulatedPico) -> None:
    start_reading(pico)
    first_ms = next(filter(None, (scored_at_ms(pico, at_ms) for at_ms in range(350, 900, 25))))
    report("Power-on to a point scored in a saved game", f"{first_ms} ms")
    report("A press at 500 ms is scored at", f"{scored_at_ms(pico, 500)} ms")
    pico.wait(500)


PARTS: list[Callable[[EmulatedPico], None]] = [heap, start, wheel, buzzer, allocation, state, idle]
NAMES = [part.__name__ for part in PARTS] + ["presses"]


@click.command()
@click.option("--uf2", envvar="PICO_UF2", required=True, type=click.Path(True, path_type=Path))
@click.option("--presses", "count", default=36, help="How many to time in each mode.")
@click.argument("only", nargs=-1, type=click.Choice(NAMES))
def main(uf2: Path, count: int, only: tuple[str, ...]) -> None:
    """Runs every measurement, or those named. The emulator is slow: allow ten minutes."""
    pico = EmulatedPico(uf2)
    pico.wait(300)
    report("MicroPython", pico.command("hello")["micropython"])
    for part in PARTS:
        if not only or part.__name__ in only:
            part(pico)
    if not only or "presses" in only:
        presses(pico, count, uf2)


if __name__ == "__main__":
    main()
