"""Measures the firmware at the pins of the emulated RP2040. See docs/performance.md."""

import itertools
import random
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from spinglass import device_code
from spinglass.emulator import EmulatedPico
from spinglass.sim.rig import Rig

CLICK_HZ, BUZZER_HZ, POINT_HZ = 3000, 2800, 1976
SHORTEST_SPIN_MS = 2700
EVERYONE = " 1 2 3 4 5 6 7 8"
EIGHT_PLAYERS = "new phrases" + EVERYONE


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
    prepare(pico, "new score" + EVERYONE, "tap timer")
    medians.append(time_presses(pico, "Score pad", repeated("yes1 no2 yes3", count // 2)))
    prepare(pico, "new quiz" + EVERYONE)
    medians.append(time_presses(pico, "Quiz", repeated("yes1 no2 yes3 no7", count // 2)))
    prepare(pico, "new clocks" + EVERYONE, "tap timer")
    medians.append(
        time_presses(pico, "Clocks", repeated("yes1 yes2 no3 yes4 yes5 no6", count // 2))
    )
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


def mash(pico: Rig, duration_ms: int) -> None:
    """Eight players, each pressing for 40 to 120 ms, 70 to 280 ms after letting go."""
    chance = random.Random(2)
    for seat in range(1, 9):
        at_ms = chance.uniform(0, 200)
        while at_ms < duration_ms:
            button, down_ms = f"{chance.choice(['yes', 'no'])}{seat}", chance.uniform(40, 120)
            pico.set_button(button, True, at_ms)
            pico.set_button(button, False, at_ms + down_ms)
            at_ms += down_ms + chance.uniform(70, 280)


def time_a_spin(pico: EmulatedPico, name: str, mashing: bool, flooding: bool) -> None:
    prepare(pico, "set timer.seconds 60", "new free", "tap timer")
    pico.wait(700)  # for the save, and the collection after it
    pico.led_frames.clear()
    began_us = pico.now_us
    pico.tap("spin")
    if mashing:
        mash(pico, SHORTEST_SPIN_MS - 400)
    while pico.now_us < began_us + SHORTEST_SPIN_MS * 1000:
        pico.state() if flooding else pico.wait(10)  # each request as soon as the last is answered
    report(name, frame_rate([frame.start_us for frame in pico.led_frames]))
    pico.wait(1000)


def wheel(pico: EmulatedPico) -> None:
    time_a_spin(pico, "Wheel", mashing=False, flooding=False)
    time_a_spin(pico, "Wheel, eight mashing", mashing=True, flooding=False)
    time_a_spin(pico, "Wheel, eight mashing and a flood of `state`", mashing=True, flooding=True)


def order(pico: EmulatedPico, count: int) -> None:
    """Pairs of buzzes in a quiz, at two seats and on two pins that are drawn by chance."""
    chance, pins = random.Random(3), device_code.button_pins()
    prepare(pico, "new quiz 1 2 3 4 5 6 7 8")
    for gap_us in (200, 0):
        firsts, gaps_us = 0, list[int]()
        while len(gaps_us) < count:
            buttons = [f"{chance.choice(['yes', 'no'])}{s}" for s in chance.sample(range(1, 9), 2)]
            if not gap_us:
                buttons.sort(key=pins.__getitem__)  # the chip serves the lower pin first
            operations = pico.flash.operations
            for button, after_ms in zip(buttons, (0, gap_us / 1000), strict=True):
                pico.set_button(button, True, after_ms)
                pico.set_button(button, False, after_ms + 30)
            pico.wait(chance.uniform(70, 86))
            if pico.flash.operations == operations:  # interrupts are off for those
                state = pico.state()
                firsts += state["order"][0] == int(buttons[0][-1])
                gaps_us.append(state["gaps_us"][1])
            for _ in buttons:
                pico.command("tap undo")
        winner = "the first" if gap_us else "the lower pin"
        figure = (
            f"{winner} won {firsts} of {count}; stamped {min(gaps_us)} to {max(gaps_us)} us apart"
        )
        report(f"Buzzes {gap_us} us apart", figure)


def buzzer(pico: EmulatedPico) -> None:
    """A press that meets a flash erase counts from its end, so such runs are reported apart."""
    for more_ms in (0, 70, 140):
        prepare(pico, "set timer.seconds 5", "new free")
        pressed_us = []
        for gap_ms in (1103, 407, 811, 333, 4000):  # runs, waits, runs, waits, runs out
            pressed_us.append(pico.now_us)
            pico.tap("timer")
            pico.wait(gap_ms + more_ms - 200)
        start, pause, resume, pause_again, resume_again = pressed_us
        due_us = start + 5_000_000 + resume - pause + resume_again - pause_again
        sounded_us = tone_start_us(pico, BUZZER_HZ, resume_again)
        assert sounded_us is not None
        waits_us = [at - erase for at in pressed_us for erase in pico.flash.erases_us]
        met_an_erase = any(0 <= wait_us < pico.flash.erase_us for wait_us in waits_us)
        report(
            "Buzzer against 5 s, with two pauses",
            f"{(sounded_us - due_us) / 1000:+.1f} ms" + "; a press met an erase" * met_an_erase,
        )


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
        prepare(pico, "new free", "tap timer")
        prepare(pico, "stats", "tap spin")  # which collects now, so that none is due meanwhile
        turning = bytes_a_frame(pico)
    prepare(pico, "new free", "tap timer")
    report(
        "Allocation: wheel and sand; sand", f"{turning:g}; {bytes_a_frame(pico):g} bytes a frame"
    )


def heap(pico: EmulatedPico) -> None:
    prepare(pico, "set timer.seconds 5", "set cards english", EIGHT_PLAYERS)
    prepare(pico, "hold undo", "tap spin", "hold undo", "tap timer", "tap timer")
    pico.wait(6000)
    prepare(pico, *["tap yes1"] * 30)
    assert pico.state()["card_points"]["1"] == 30
    pico.wait(1000)  # for the save
    free_bytes = pico.command("stats")["free_bytes"]
    report("Free heap: 8 players, deck, menu, 30 steps", f"{free_bytes} bytes")
    prepare(pico, "set cards box", "set spinner.faces 2d6", "set timer.seconds 60")
    for mode, step in (("score", "adjust {} 1"), ("quiz", "adjust {} 1"), ("clocks", "tap yes{}")):
        prepare(pico, f"new {mode}{EVERYONE}", "tap spin", "tap timer")
        prepare(pico, *[step.format(1 + count % 8) for count in range(30)])
        pico.wait(1000)
        report(f"Free heap: {mode}, 30 steps", f"{pico.command('stats')['free_bytes']} bytes")
    prepare(pico, "set spinner.faces contact")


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


def start(pico: EmulatedPico) -> None:
    """A press that comes while the firmware is loading waits for it."""
    start_reading(pico)
    pico.wait(1500)  # for the save
    pico.power_cycle(boot=False)
    powered_us = pico.now_us
    pico.wait(500)
    pico.tap("yes1")
    pico.wait(1500)
    scored_us = tone_start_us(pico, POINT_HZ, powered_us)
    assert scored_us is not None
    report("Power-on to a point scored in a saved game", f"{(scored_us - powered_us) // 1000} ms")


PARTS: list[Callable[[EmulatedPico], None]] = [heap, start, wheel, buzzer, allocation, state, idle]
NAMES = [part.__name__ for part in PARTS] + ["order", "presses"]


@click.command()
@click.option("--uf2", envvar="PICO_UF2", required=True, type=click.Path(True, path_type=Path))
@click.option("--presses", "count", default=12, help="How many to time in each mode.")
@click.option("--pairs", default=60, help="How many pairs of buzzes to race, and to tie.")
@click.argument("only", nargs=-1, type=click.Choice(NAMES))
def main(uf2: Path, count: int, pairs: int, only: tuple[str, ...]) -> None:
    """Runs every measurement, or those named. The emulator is slow: allow an hour."""
    pico = EmulatedPico(uf2)
    pico.wait(600)
    report("MicroPython", pico.command("hello")["micropython"])
    for part in PARTS:
        if not only or part.__name__ in only:
            part(pico)
    if not only or "order" in only:
        order(pico, pairs)
    if not only or "presses" in only:
        presses(pico, count, uf2)


if __name__ == "__main__":
    main()
