"""Frozen modules beside the same ones loaded from files, as the real MicroPython sees them."""

import pytest

from spinglass.emulator import EmulatedPico
from spinglass.install import bundle, image
from spinglass.install import uf2 as uf2_file
from spinglass.install.compiler import compile_module
from spinglass.install.freezer import mpy
from tests.host_tools.spinglass.install.freezer import awkward

pytestmark = pytest.mark.emulated

# It reads each module's tables of names and constants out of its object, laid out as in py/bc.h, so
# it sees those inside functions too. A file's twin is imported from the root, under another name.
COMPARE = """
import gc, sys, uctypes
from array import array
from machine import mem16, mem32
sys.path.append(sys.path.pop(0))
from firmware import loose
loose.find()

def as_object(word):
    holder = array('O', [None])
    mem32[uctypes.addressof(holder)] = word
    return holder[0]

def tables(module, name_count, constant_count):
    names, constants = mem32[id(module) + 8], mem32[id(module) + 12]
    names = [mem16[names + 2 * n] for n in range(name_count)]
    return names, tuple(as_object(mem32[constants + 4 * n]) for n in range(constant_count))

def same(a, b):
    if type(a) is not type(b) or a != b or hash(a) != hash(b):
        return False
    return type(a) is not tuple or all(map(same, a, b))

def compare(name, twin, *counts):
    __import__(name)
    frozen, loaded = tables(sys.modules[name], *counts), tables(__import__(twin), *counts)
    in_flash = 0x10000000 <= mem32[id(sys.modules[name]) + 8] < 0x11000000
    print(name, in_flash, frozen[0] == loaded[0], same(frozen[1], loaded[1]))
    del sys.modules[twin]
    gc.collect()
"""
USE = """
from firmware import awkward
print(list(awkward.nested(10)), 'a\\0' + 'e' in awkward.CONSTANTS[3], awkward.CONSTANTS[1][-1] + 1)
for number in range(300):
    setattr(awkward, 'new%d' % number, number)
print(sum(getattr(awkward, 'new%d' % n) for n in range(300)), getattr(awkward, 'LAR' + 'GE'))
try:
    awkward.Thing().wait().send(None)
except StopIteration as end:
    print(end.value)
awkward.fail()
"""


def test_every_frozen_module_has_the_names_and_constants_of_its_file(uf2, tmp_path):
    extra = {"lib/firmware/awkward.mpy": compile_module(awkward.SOURCE, "firmware/awkward.py")}
    modules, _ = bundle.split(bundle.build() | extra)
    program, files = image.program_and_files(uf2_file.load(uf2), bundle.build() | extra)
    (tmp_path / "frozen.uf2").write_bytes(program.to_bytes())
    calls, expected = "", []
    for number, (path, data) in enumerate(modules.items()):
        name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        names, constants, _ = mpy.read(data, path)
        files[f"twin{number}.mpy"] = data
        calls += f"compare({name!r}, 'twin{number}', {len(names)}, {len(constants)})\n"
        expected.append(f"{name} True True True")
    files |= {"boot.py": b"", "main.py": b"", "check.py": (COMPARE + calls + USE).encode()}
    pico = EmulatedPico(tmp_path / "frozen.uf2", files)
    pico.lines.clear()
    pico.send(b"import check\r")
    assert pico.wait_until(lambda: any("Error" in line for line in pico.lines), 30_000)
    expected += [f"[11, 6] True {1 - 10**30}", f"{sum(range(300))} (inf,)", "[2, 6]"]
    assert pico.lines[1 : len(expected) + 1] == expected
    assert pico.lines[-2] == '  File "firmware/awkward.py", line 13, in fail'
