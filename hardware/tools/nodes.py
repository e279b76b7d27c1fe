"""Finds things in KiCad's files. `sexpdata` reads each as nested lists, called nodes here."""

from pathlib import Path
from typing import Any

import sexpdata
from sexpdata import Symbol

Node = list[Any]


def read(path: Path) -> Node:
    # KiCad gives no meaning to Lisp's `t` and `nil`.
    root: Node = sexpdata.loads(path.read_text(encoding="utf-8"), true=None, nil=None)
    return root


def tag_of(node: Node) -> str:
    return str(node[0])


def children(node: Node, tag: str) -> list[Node]:
    return [item for item in node if isinstance(item, list) and item[0] == Symbol(tag)]


def child(node: Node, tag: str) -> Node:
    return children(node, tag)[0]


def numbers(node: Node, tag: str) -> list[float]:
    return [float(item) for item in child(node, tag)[1:]]


def properties(node: Node) -> dict[str, str]:
    return {item[1]: item[2] for item in children(node, "property")}
