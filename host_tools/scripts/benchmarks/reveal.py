"""Times the phrase pad's reveal, with 8 phones of 40 answers each. See docs/phrase-pad.md."""

import asyncio
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

import aiohttp

from spinglass.client import Client
from spinglass.judge import usage

SEATS = range(1, 9)
ANSWERS = 40
CARDS = 8
SAND_S = 5
PATIENCE_S = 30
FLAGS = "--phones --phones-address 127.0.0.1 --no-browser --seed 1"
FREE_PORTS = "--port 0 --serial-port 0 --http-port 0 --phones-port 0"


def lists_for(word: str, chance: random.Random) -> dict[int, list[str]]:
    """Compounds and phrases from a pool of 400, so that many are shared. A tenth have a typo."""
    word, common = word.lower(), sorted(filter(str.isalpha, usage.words_used(2000)))
    compounds = [word + rest for rest in usage.what_follows(word)]
    compounds += [rest + word for rest in usage.what_precedes(word)]
    pool = chance.sample(compounds, min(100, len(compounds)))
    shapes = ["{0} {1}", "{1} {0}", "the {1} {0}s", "{0} of the {1} {2}"]
    while len(pool) < 400:
        pool.append(chance.choice(shapes).format(word, *chance.sample(common, 2)))

    def typed(answer: str) -> str:
        at = chance.randrange(len(answer))
        return answer[:at] + answer[at + 1 :] if chance.random() < 0.1 else answer

    return {seat: list(map(typed, chance.sample(pool, ANSWERS))) for seat in SEATS}


class Page:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.shown: dict[str, Any] = {}

    async def until(self, key: str, holds: Callable[[Any], object]) -> None:
        while not (self.shown.get(key) and holds(self.shown[key])):
            self.shown |= await self.socket.receive_json(timeout=PATIENCE_S)

    async def send(self, **message: object) -> None:
        await self.socket.send_json({"do": "extension", "message": message})


async def open_page(stack: AsyncExitStack, url: str) -> Page:
    cookies = aiohttp.CookieJar(unsafe=True)  # or it keeps none for a numeric address
    session = await stack.enter_async_context(aiohttp.ClientSession(cookie_jar=cookies))
    (await session.get(url + "/")).close()
    return Page(await session.ws_connect(url + "/ws"))


def buzzer_s(device: Client) -> float:
    while device.wait_for("timer", PATIENCE_S)["state"] != "done":
        pass
    return time.perf_counter()


async def time_a_card(device: Client, tv: Page, phones: dict[int, Page], seed: int) -> float:
    """From the device's event for the buzzer until the TV and all phones have the first list."""
    device.new("phrases", *SEATS)
    device.tap("timer")
    card = device.state()["card"]
    assert card
    lists = lists_for(card["word"], random.Random(seed))
    device.tap("timer")
    buzzer = asyncio.create_task(asyncio.to_thread(buzzer_s, device))
    await tv.until("state", lambda state: state.get("phase") == "scratch_write")
    for seat, phone in phones.items():
        await phone.until("view", lambda view: view["kind"] == "scratch_write")
        await phone.send(
            do="write", card=phone.shown["view"]["card"], revision=1, lines=lists[seat]
        )
        await phone.until("view", lambda view: view["lines"])
    await tv.until("tv_view", lambda view: view["word"] == card["word"] and view["list"])
    for phone in phones.values():
        await phone.until("view", lambda view: view["kind"] == "scratch")
    taken_s = time.perf_counter() - await buzzer
    view = tv.shown["tv_view"]
    shared = sum(row["status"] == "shared" for row in view["list"])
    asked = sum(question["same"] is None for question in view["questions"])
    print(f"{card['word']:10} {taken_s:.3f} s; first list: {shared} shared, {asked} near misses")
    return taken_s


async def measure(printed: dict[str, str]) -> list[float]:
    async with AsyncExitStack() as stack:
        device = stack.enter_context(Client(printed["Serial port"], PATIENCE_S))
        tv = await open_page(stack, printed["TV"])
        phones = {seat: await open_page(stack, printed["Phones"]) for seat in SEATS}
        for seat, phone in phones.items():
            await phone.socket.send_json({"do": "sit", "seat": seat, "name": f"Player {seat}"})
        device.set("cards", "english")
        device.set("timer.seconds", SAND_S)
        device.watch()
        return [await time_a_card(device, tv, phones, seed) for seed in range(CARDS)]


def main() -> None:
    command = [sys.executable, "-m", "spinglass", "sim", *FLAGS.split(), *FREE_PORTS.split()]
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"SPINGLASS_DATA_DIR": folder}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as host:
            assert host.stdout
            printed: dict[str, str] = {}
            try:
                for line in host.stdout:
                    label, _, value = line.strip().partition(": ")
                    printed.setdefault(label, value)
                    if label == "Scoreboard":
                        break
                times_s = asyncio.run(measure(printed))
            finally:
                host.terminate()
    print(f"Median {statistics.median(times_s):.3f} s, slowest {max(times_s):.3f} s; target 0.5 s")


if __name__ == "__main__":
    main()
