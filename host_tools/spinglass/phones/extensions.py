"""The modes that add something to the phones."""

from spinglass.phones.extension import Extension

EXTENSIONS: list[type[Extension]] = []
