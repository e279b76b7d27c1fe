"""The one place where a user's file becomes text."""

import re
from typing import NamedTuple

import chardet

from spinglass.errors import ExitCode, SpinglassError

_UTF = [f"utf-{form}" for form in ("8", "8-sig", "16", "16-le", "16-be", "32", "32-le", "32-be")]
# Offered more code pages, a detector misreads short Western lists; so the others must be named.
_CODE_PAGE = "cp1252"

ADVICE = "name its encoding with --encoding, such as cp1251 (Cyrillic), cp1250 or mac-roman"


class Doubt(NamedTuple):
    line: int
    text: str


class Decoded(NamedTuple):
    text: str
    doubts: list[Doubt]  # one, if the encoding was a guess


def decode(data: bytes, name: str, encoding: str | None, errors: str = "replace") -> Decoded:
    """`errors` is for a detected encoding. A file that is not in the one named is refused."""
    if encoding:
        try:
            text = data.decode(encoding).removeprefix("\ufeff")
            text.encode()  # UTF-7 can spell half of a surrogate pair
            return Decoded(text, [])
        except UnicodeError as error:
            message = f"{name} is not in {encoding}. Give another --encoding, or none."
            raise SpinglassError(message, ExitCode.BAD_INPUT) from error
    among = ["ascii", *_UTF, _CODE_PAGE]
    # In title case, a list that starts with BMW or OTTO is not taken for a picture or a font.
    found = chardet.detect(
        data.title(), max_bytes=len(data) + 1, include_encodings=among, compat_names=False
    )
    detected = found["encoding"]
    text = data.decode(detected or "utf-8", errors)
    return Decoded(text, _doubts(text) if detected == _CODE_PAGE else [])


def _doubts(text: str) -> list[Doubt]:
    for number, line in enumerate(re.split(r"\r?\r?\n|\r", text), 1):
        for word in re.split(r'[ \t,;|"]', line):
            if not word.isascii():
                taken = f"the file is not Unicode, and as Windows-1252 it has {word[:40]!r}"
                return [Doubt(number, f"{taken}; if that is wrong, {ADVICE}")]
    return []
