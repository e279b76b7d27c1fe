"""Evenings played on the simulator. What `history` must export is written down from the play."""

import csv
import io

import pytest

from spinglass.history import Recorder

ANN_AND_BO = {1: "Ann", 2: "Bo"}
ANN_WINS = ("new score 1 2", "adjust 1 7", "adjust 2 3", "finish")


class Evening:
    """`hosts` are the programs that record now, and `names` is what Players holds."""

    def __init__(self, device, run):
        self.hosts, self.names = [Recorder()], dict(ANN_AND_BO)
        self._device, self._run = device, run
        device.watch()

    def play(self, *moves):
        """Each move is a command, seconds to wait, or names to type."""
        for move in moves:
            if isinstance(move, dict):
                self.names |= move
                self._tell([self._device.state()])
                continue
            if isinstance(move, str):
                self._device.command(move)
            events = self._device.events(0.05 if isinstance(move, str) else move)
            self._tell([each["state"] for each in events if each["event"] in ("game", "state")])

    def with_the_host_off(self, *moves):
        self.hosts = []
        self.play(*moves)
        self.hosts = [Recorder()]
        self._tell([self._device.state()])

    def _tell(self, states):
        for host in self.hosts:
            for state in states:
                host.observe(state, self.names)

    def exported(self):
        games = {}
        for row in csv.DictReader(io.StringIO(self._run("history", "--csv", "-").stdout)):
            result = f"{row['player']} {row['score']}" + " won" * (row["won"] == "yes")
            games.setdefault(row["game"], []).append(result)
        return [", ".join(results) for results in games.values()]


@pytest.fixture
def evening(spinglass, run):
    return Evening(spinglass, run)


@pytest.mark.parametrize("restart", [False, True])
def test_the_next_game_s_names_leave_the_last_game_alone(evening, restart):
    evening.names[2] = ""
    evening.play(*ANN_WINS, {1: "Cy", 2: "Di"})
    if restart:
        evening.with_the_host_off()
    evening.play("new score 1 2", "adjust 2 4", "finish")
    assert evening.exported() == ["Ann 7 won, Seat 2 3", "Di 4 won, Cy 0"]


def test_so_they_leave_a_game_that_nobody_had_named(evening):
    evening.names = {1: "", 2: ""}
    evening.play(*ANN_WINS, ANN_AND_BO)
    assert evening.exported() == ["Seat 1 7 won, Seat 2 3"]


def test_so_they_leave_a_game_that_is_then_abandoned(evening):
    evening.play("new score 1 2", "adjust 1 7", {1: "Cy", 2: "Di"}, "new score 1 2", "adjust 2 4")
    assert evening.exported() == ["Ann 7, Bo 0", "Di 4, Cy 0"]


@pytest.mark.parametrize("restart", [False, True])
def test_a_win_that_is_undone_and_won_again_is_still_ann_s(evening, restart):
    evening.play(*ANN_WINS, {1: "Cy", 2: ""}, "tap undo")
    if restart:
        evening.with_the_host_off()
    evening.play("adjust 1 1", "finish")
    assert evening.exported() == ["Ann 8 won, Bo 3"]
    assert evening.hosts[0].fixed_names() == ANN_AND_BO


def test_someone_who_joins_after_an_undone_win_has_their_name(evening):
    evening.play(*ANN_WINS, "tap undo", {1: "Not Ann", 3: "Cy"}, "seat add 3", "adjust 3 50")
    assert [each.split()[0] for each in evening.exported()[0].split(", ")] == ["Cy", "Ann", "Bo"]


def test_a_name_that_is_mended_or_cleared_in_mid_game_counts(evening):
    evening.play("new score 1 2", "adjust 1 7", {1: "Anne", 2: ""}, "adjust 2 3", "finish")
    assert evening.exported() == ["Anne 7 won, Seat 2 3"]


def test_a_finished_game_is_renamed_when_the_players_ask(evening):
    evening.play(*ANN_WINS, {1: "Anne"})
    evening.hosts[0].rename({1: "Anne"})
    evening.play({1: "Cy"})
    assert evening.exported() == ["Anne 7 won, Bo 3"]


def test_a_score_corrected_downwards_while_the_host_is_off(evening):
    evening.play("new phrases 1 2", "adjust 1 30", "adjust 2 20")
    evening.with_the_host_off("adjust 1 -25", "adjust 2 -18")
    evening.play("adjust 2 1")
    assert evening.exported() == ["Ann 5, Bo 3"]


def test_a_win_undone_while_the_host_is_off(evening):
    evening.play(*ANN_WINS)
    evening.with_the_host_off("tap undo", "adjust 1 -50")
    assert evening.exported() == ["Bo 3, Ann -43"]


@pytest.mark.parametrize("mode", ["phrases", "score"])
def test_five_points_added_and_taken_off_one_by_one(evening, mode):
    evening.play(f"new {mode} 1 2", "adjust 1 5", *["adjust 1 -1"] * 5, "adjust 2 2")
    assert evening.exported() == ["Bo 2, Ann 0"]


def test_two_hosts_make_one_row_of_each_abandoned_game(evening):
    evening.hosts.append(Recorder())
    for points in (1, 2, 3):
        evening.play("new phrases 1 2", f"adjust 1 {points}")
    assert evening.exported() == ["Ann 1, Bo 0", "Ann 2, Bo 0", "Ann 3, Bo 0"]
