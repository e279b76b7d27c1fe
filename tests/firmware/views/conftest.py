import pytest

from spinglass.sim.cpython_runtime import Namespace
from tests.firmware.views.proofreader import proofread


@pytest.fixture
def canvases(monkeypatch):
    """Gives simulators on CPython a proofreading canvas, so that a misprint is a crash."""
    execute, made = Namespace._execute, []

    def execute_and_wrap(namespace, name, *arguments):
        execute(namespace, name, *arguments)
        if name == "firmware.views.canvas":
            module = namespace._modules[name]
            proofreader = proofread(module.Canvas)

            def make(*arguments):
                made.append(proofreader(*arguments))
                return made[-1]

            module.Canvas = make

    monkeypatch.setattr(Namespace, "_execute", execute_and_wrap)
    return made
