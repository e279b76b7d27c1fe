"""Finds the cards in a deck's text, however a spreadsheet or an editor laid them out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from spinglass.decks import rows
from spinglass.decks.cards import COLUMNS, Card
from spinglass.decks.rows import Remark, Remarks, Row, Unreadable

_OTHER_NAMES = {"type": "kind", "words": "word", "scratchword": "word", "scratchwords": "word"}
_HEADER_ADVICE = f"put the header {','.join(COLUMNS)} above the cards"


@dataclass
class Found(Remarks):
    cards: dict[int, Card] = field(default_factory=dict)  # by the line that each starts on


def find_cards(text: str, most: int) -> Found:
    """Stops once it has met more than `most` cards."""
    lines, separators = rows.split_lines(text)
    found = Found()
    try:
        for line, card in _cards(lines, separators, found):
            found.cards[line] = card
            if len(found.cards) > most:
                break
    except Unreadable as error:
        found.problems.append(error.remark)
    return found


def _cards(lines: list[str], separators: str, found: Found) -> Iterator[tuple[int, Card]]:
    tops = {separator: rows.top_rows(lines, separator) for separator in separators}
    headers = [(row, each) for each, top in tops.items() for row in top if _is_header(row)]
    if headers:
        header, separator = max(headers, key=lambda pair: len(_known_columns(pair[0])))
        _pass_over([row for row in tops[separator] if row.line < header.line], found)
        return _table(rows.table_rows(lines, separator, header.line), header, found)
    for separator, top in tops.items():
        if top and _is_card(top[0]):
            return _table(rows.table_rows(lines, separator), Row(0, list(COLUMNS)), found)
    return _plain_list(lines, separators, found)


def _column(cell: str) -> str:
    return _OTHER_NAMES.get(rows.bare(cell), rows.bare(cell))


def _is_header(row: Row) -> bool:
    """A lone `word` is left to `_plain_list`, where it may be a card."""
    return rows.is_wide(row) and not _is_card(row) and bool(_known_columns(row) - {"kind"})


def _known_columns(row: Row) -> set[str]:
    return set(map(_column, row.cells)) & set(COLUMNS)


def _kind(cell: str) -> str:
    """`Scratch`, `scratch word` and `MATCH PLAY` will all do. Anything else is left as it is."""
    known = re.fullmatch("(scratch|match)(play|word|card)?", _column(cell))
    return known[1] if known else cell


def _is_card(row: Row) -> bool:
    return len(row.cells) > 1 and _kind(row.cells[0]) in ("scratch", "match")


def _pass_over(above: list[Row], found: Found) -> None:
    for row in above:
        if _is_card(row):
            found.problems.append(Remark(row.line, "this card is above the header; move it down"))
        else:
            found.warnings.append(rows.passed_over(row, "card"))


# A table with a header.


def _table(below: Iterator[Row], header: Row, found: Found) -> Iterator[tuple[int, Card]]:
    for line, named in rows.named_cells(below, header, COLUMNS, _column, found):
        kind, word, *blanks = (named.get(column, "") for column in COLUMNS)
        if "kind" not in _known_columns(header):
            kind = "match" if any(blanks) else "scratch"
        if named.get("kind") or word or any(blanks):
            yield line, Card(_kind(kind), word, *blanks)


# A plain list of Scratch words.


def _plain_list(lines: list[str], separators: str, found: Found) -> Iterator[tuple[int, Card]]:
    separator = rows.likeliest_separator(lines, separators)
    top = rows.top_rows(lines, separator)
    wide = list(filter(rows.is_wide, top))
    if len(wide) * 2 > len(top):
        advice = f"{_HEADER_ADVICE}, or write one Scratch word a line"
        raise Unreadable(wide[0].line, f"there are several columns and no header; {advice}")
    headings = rows.list_headings(top, lambda cell: _column(cell) == "word")
    _pass_over(headings, found)
    found.warnings += [] if headings else rows.doubts_about_title(top, "card")
    for line, cells in islice(rows.lone_rows(lines, separator), len(headings), None):
        filled = list(filter(None, cells))
        if len(filled) == 1:
            yield line, Card("scratch", filled[0])
        elif separator == "," and not _is_card(Row(line, cells)):  # ready, set, go
            yield line, Card("scratch", rows.clean(lines[line - 1]))
        else:
            found.problems.append(Remark(line, f"there are several columns; {_HEADER_ADVICE}"))
