"""A flash that release 1.1.0 wrote opens whole, and play goes on from it."""

import pytest

from tests.released import assert_kept, files, load

PHASES, WHEEL = load("every-phase.json"), load("wheel.json")


@pytest.mark.parametrize("sample", [*PHASES.values(), WHEEL], ids=[*PHASES, "wheel"])
def test_a_flash_opens_whole(boot, runtime, sample):
    device = boot(runtime=runtime, files=files(sample))
    state, then = device.state(), sample["state"]
    assert_kept(state, then)
    assert all(state["prompt"][key] == then["prompt"][key] for key in ("acting", "marked"))
    settings = sample["settings"] | {"vote.seconds": 0}  # never set, so the new default
    assert_kept(device.command("get")["settings"], settings)
    assert device.command("stats")["storage"] is None


@pytest.mark.parametrize("name", PHASES)
def test_a_game_goes_on_as_it_did_in_1_1_0(boot, name):
    """The moves bring out what `state` does not report, such as a bonus or an absent team-mate."""
    device = boot(files=files(PHASES[name]))
    for line in PHASES[name]["then"]:
        assert device.command(line)["ok"]
        device.wait(2500)
    assert_kept(device.state(), PHASES[name]["then_state"])


@pytest.mark.parametrize("name", [name for name in PHASES if "clocks running" in name])
def test_a_clock_runs_on_from_where_it_was(boot, name):
    device, then = boot(files=files(PHASES[name])), PHASES[name]["state"]
    device.command("tap timer")
    device.wait(1000)
    assert device.state()["used"]["1"] == pytest.approx(then["used"]["1"] + 1000, abs=100)


def test_each_wheel_finishes_its_round(boot):
    device = boot(files=files(WHEEL))
    assert_kept(device.command("wheel list")["wheels"], WHEEL["wheels"])
    for wheel, undrawn in WHEEL["undrawn"].items():
        assert device.command(f"set spinner.faces {wheel}")["ok"]
        drawn = []
        for _ in undrawn:
            device.tap("spin")
            device.wait(6000)  # SPIN rests for a second after the wheel lands
            drawn.append(device.state()["spin"])
        assert sorted(drawn) == sorted(undrawn)
