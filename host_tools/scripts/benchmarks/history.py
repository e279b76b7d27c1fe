"""Times `spinglass history`, as a whole process, on a made-up history of 20,000 games."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from spinglass.history.game import Game, Step
from spinglass.history.store import Store

GAMES = 20_000
RUNS = 5
NAMES = ["Ann", "Bo", "Cy", "Dee", "Zoë", "Max", "Priya", "Oluwaseun", "Łucja", "美咲"]


def made_up_game(number: int, rng: random.Random) -> Game:
    """For 2 to 6 players, with 10 to 50 changes of the score."""
    seats = tuple(range(1, rng.randint(2, 6) + 1))
    points, steps = [0] * len(seats), []
    for _ in range(rng.randint(10, 50)):
        points[rng.randrange(len(seats))] += rng.randint(1, 12)
        steps.append(Step(tuple(points), 0))
    started = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=2 * number)
    return Game(
        mode=rng.choice(["phrases", "score", "quiz"]),
        seats=seats,
        measure="points",
        steps=tuple(steps),
        unsettled=(0,) * len(seats),
        winners=tuple(seat for seat in seats if points[seat - 1] == max(points)),
        started=started,
        changed=started + timedelta(minutes=40),
        names=dict(zip(seats, rng.sample(NAMES, len(seats)), strict=True)),
        game_id=f"{number:08x}",
    )


def timed(folder: str, *arguments: str) -> tuple[float, float]:
    """Seconds by the clock, and of the processor; Windows reports the second as 0."""
    command = [sys.executable, "-m", "spinglass", "history", *arguments]
    environment = os.environ | {"SPINGLASS_DATA_DIR": folder}
    began_s, before = time.perf_counter(), os.times()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    cpu_s = after.children_user + after.children_system
    return time.perf_counter() - began_s, cpu_s - before.children_user - before.children_system


def main() -> None:
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder) / "history.sqlite3")
        with store.writing() as file:
            for number in range(GAMES):
                file.put(made_up_game(number, rng))
        print(f"{GAMES:,} games in {store.path.stat().st_size / 1e6:.0f} MB; medians of {RUNS}")
        for arguments in ([], ["--csv", "-"], ["--last", "10"]):
            clock_s, cpu_s = zip(*(timed(folder, *arguments) for _ in range(RUNS)), strict=True)
            print(
                f"{' '.join(['history', *arguments])}: {statistics.median(clock_s):.2f} s, "
                f"{statistics.median(cpu_s):.2f} s of the processor"
            )


if __name__ == "__main__":
    main()
