"""A module with every kind of constant and function. Its floats are exact in single precision."""

CONSTANTS = (
    (None, False, True, ..., (), ((), (1, (2, ("three",))))),
    (0, -1, 2**30 - 1, -(2**30), 2**30, -(2**30) - 1, 2**32, -(10**30)),
    (0.0, 0.5, 1.375e6, 2j),
    ("", "key", "Zo\u00eb \u6587 \U0001f3b2", "a\0b", "a\0c", "a\0d", "a\0e", "\0"),
    ("x" * 255, "y" * 256, "\u00e9" * 200),
    (b"", b"\0\xff", b"z" * 300),
)
SOURCE = f"""
CONSTANTS = {repr(CONSTANTS).replace("Ellipsis", "...")}
LARGE = (1e39,)
def plain():
    yield 1
def nested(a, b=2, *c, d=4, **e):
    yield from (a + n for n in plain())
    yield (lambda: b + d)()
class Thing:
    async def wait(self):
        return [n for n in nested(1)]
def fail():
    raise KeyError
""".encode()
