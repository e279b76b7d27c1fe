"""The modes that add something to the phones."""

from spinglass.phones.extension import Extension
from spinglass.phones.pad.extension import PhrasePad

EXTENSIONS: list[type[Extension]] = [PhrasePad]
