"""Samples of what release 1.1.0 wrote. Beside each one's `files` is what 1.1.0 made of them."""

import json

from tests.helpers import FIXTURES

V1_1 = FIXTURES / "v1.1"
_FREE_TO_CHANGE = {"prompt", "advice", "hindrance", "place"}  # wording, and an opaque token


def load(name):
    return json.loads((V1_1 / name).read_text(encoding="utf-8"))


def files(sample):
    return {path: text.encode() for path, text in sample["files"].items()}


def assert_kept(now, then, where=""):
    """A later release may add keys, but not seats."""
    if isinstance(then, dict):
        assert all(key in then for key in now if key.isdigit()), where
        for key in then.keys() - _FREE_TO_CHANGE:
            assert_kept(now[key], then[key], f"{where}/{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for pair in zip(now, then, strict=True):
            assert_kept(*pair, where)
    else:
        assert now == then, where
