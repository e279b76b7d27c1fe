"""test_emulated.py beside this has the real MicroPython's verdict."""

import math
import struct

import pytest

from spinglass.errors import ExitCode, SpinglassError
from spinglass.install import freezer, uf2
from spinglass.install.compiler import compile_module
from spinglass.install.freezer import mpy
from tests.host_tools.spinglass.install import frozen_tables as tables
from tests.host_tools.spinglass.install import uf2_files as make
from tests.host_tools.spinglass.install.freezer import awkward

PATH = "firmware/awkward.py"
FILESYSTEM = make.FLASH + 0xA0000


@pytest.fixture(scope="module")
def compiled():
    return compile_module(awkward.SOURCE, PATH)


def freeze(base, compiled, limit=FILESYSTEM):
    return freezer.freeze(uf2.parse(base, "base.uf2"), {PATH: compiled}, limit).to_bytes()


def test_the_reader_finds_in_mpy_crosss_file_what_was_in_the_source(compiled):
    module = mpy.read(compiled, PATH)
    assert module.names[0] == PATH and {"CONSTANTS", "nested", "Thing"} < set(module.names)
    assert repr(module.constants) == repr([awkward.CONSTANTS, (1e39,)])
    functions = module.outer.children
    assert [(each.is_generator, len(each.children)) for each in functions] == [
        (True, 0),
        (True, 2),
        (False, 1),
        (False, 0),
    ]


def test_the_reader_refuses_what_is_not_whole_bytecode(compiled):
    native = compile_module(b"@micropython.viper\ndef f():\n    pass\n", PATH)
    assert (freezer.has_native_code(native), freezer.has_native_code(compiled)) == (True, False)
    cut = [compiled[:length] for length in range(len(compiled))]
    for data in [native, b"M\x07" + compiled[2:], compiled + b"\0", *cut]:
        with pytest.raises(SpinglassError, match=f"{PATH} cannot be frozen"):
            mpy.read(data, PATH)


def test_an_appended_module_reads_back_and_only_six_words_change(compiled):
    flash = make.burn(freeze(make.micropython(), compiled), bytearray(2 << 20))
    assert make.has_program(flash, "pico")
    frozen, module = tables.Frozen(flash), mpy.read(compiled, PATH)
    assert list(frozen.modules) == [*tables.MODULES, PATH]
    names, objects, outer = frozen.words(frozen.modules[PATH], 3)
    numbers = struct.unpack(f"<{len(module.names)}H", frozen.read(names, 2 * len(module.names)))
    assert [frozen.names[n] if n > 165 else n for n in numbers] == module.names
    values = list(map(frozen.value, frozen.words(objects, 2)))
    assert repr(values) == repr([awkward.CONSTANTS, (math.inf,)])

    def check(address, function):
        if function.children:
            header, address, children = frozen.words(address, 3)
            assert header.to_bytes(4, "little") == bytes([0, 0, 2, function.is_generator])
            for index, child in enumerate(function.children):
                check(frozen.words(children + 4 * index, 1)[0], child)
        assert frozen.read(address, len(function.bytecode)) == function.bytecode

    check(outer, module.outer)


def test_each_name_is_there_once_and_can_be_searched_for_and_added_to(compiled):
    frozen = tables.Frozen(make.burn(freeze(make.micropython(), compiled), bytearray(2 << 20)))
    assert frozen.names[: len(tables.NAMES)] == tables.NAMES
    assert len(set(frozen.names[1:])) == len(frozen.names[1:])
    count = 0
    for before, _, texts in frozen.pools:
        assert before & ~(1 << 31) == count
        assert not before >> 31 or (texts == sorted(texts) and b"\0" not in b"".join(texts))
        count += len(texts)
    _, room, texts = frozen.pools[-1]
    assert room <= min(10, len(texts))  # or MicroPython would add its next name to this, in flash


@pytest.mark.parametrize(
    ("flaw", "part"),
    [
        ("hash", "hashes of names"),
        ("length", "lengths of names"),
        ("fork", "pools of names"),
        ("pointer", "pointers to the pool of names"),
        ("source", "list of frozen modules"),
        ("function", "frozen functions"),
        ("float", "floats"),
        ("digits", "long integers"),
        ("none", "None"),
    ],
)
def test_a_build_that_is_laid_out_otherwise_is_refused_with_the_one_to_use(compiled, flaw, part):
    with pytest.raises(SpinglassError, match=f"its {part}: download MicroPython v1.28.0") as caught:
        freeze(make.micropython(flaw=flaw), compiled)
    assert caught.value.exit_code == ExitCode.BAD_INPUT


def test_it_may_end_at_the_limit_but_never_pass_it(compiled):
    end = make.FLASH + len(freeze(make.micropython(), compiled)) // 2
    assert len(freeze(make.micropython(), compiled, end)) // 2 == end - make.FLASH
    with pytest.raises(SpinglassError, match="too little room"):
        freeze(make.micropython(), compiled, end - 4096)
