"""Neither page tells a vote's result before the device has."""

import asyncio

import pytest

from spinglass.history import Recorder
from spinglass.web.names import Names
from spinglass.web.scoreboard import ScoreboardSite
from spinglass.web.table import TableSite

LOSING_TUNES_FIRST_HZ = 784


@pytest.mark.parametrize("voters", [[2], [2, 3, 4, 5, 6]])
def test_the_table_page_tells_of_a_vote_as_the_device_plays_its_result(boot, monkeypatch, voters):
    device = boot()
    device.command(f"new contact 1 {' '.join(map(str, voters))}")
    device.tap("spin")
    device.wait(6000)
    site, log = TableSite(device), []
    for method in ("show", "tell"):
        monkeypatch.setattr(site.feed, method, lambda *said: log.append((device.now_ms, *said)))
    site.step()
    for n, button in enumerate(["yes1", *(f"no{seat}" for seat in voters)], 1):
        device.set_button(button, True, 200 * n)
        device.set_button(button, False, 200 * n + 80)
    with site.feed.opened():
        for _ in range(400):
            device.wait(10)
            site.step()

    def first_ms(key, wanted):
        return next(at_ms for at_ms, said, value in log if said == key and wanted(value))

    played_ms = first_ms("tones", lambda tone: abs(tone.hz - LOSING_TUNES_FIRST_HZ) < 5)
    told_ms = first_ms("events", lambda event: event["event"] == "vote")
    assert told_ms == pytest.approx(played_ms, abs=40)
    assert first_ms("prompt", lambda prompt: prompt["headline"] == "Seat 2") >= told_ms


class VoteOvertaken:
    """A client whose vote closes just as the state is asked for."""

    def __init__(self):
        self.waiting = [{"event": "connected"}]
        self.asked = 0

    def events(self, timeout_s):
        if self.asked == 2:
            raise EOFError
        waiting, self.waiting = self.waiting, []
        return waiting

    def modes(self):
        return []

    def state(self):
        self.asked += 1
        if self.asked == 1:
            self.waiting = [{"event": "vote", "yes": [1, 2], "no": [3], "result": "yes"}]
        return {"tally": "the result"}


def test_the_scoreboard_waits_out_the_reveal_even_if_a_state_overtakes_the_event(
    tmp_path, monkeypatch
):
    site = ScoreboardSite(VoteOvertaken(), Names(tmp_path / "players.json"), Recorder())
    log = []

    async def sleep(seconds):
        log.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    for method in ("show", "tell"):
        monkeypatch.setattr(site.feed, method, lambda key, value: log.append(key))
    with pytest.raises(EOFError):
        asyncio.run(site.follow())
    told = [each for each in log if each in ("modes", "events", "state", 0.65)]
    assert told == ["modes", 0.65, "events"]
