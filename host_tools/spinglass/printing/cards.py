"""A deck as cards, whose backs tell Scratch from Match. Neighbours share a cutting line."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from spinglass.decks.cards import BLANK, Card
from spinglass.printing import lettering, sheets
from spinglass.printing.lettering import Fitted

WIDTH, HEIGHT = 64 * mm, 38 * mm
COLUMNS, ROWS = 3, 6
WORD_PT, PROMPT_PT = 36, 20
MAX_CARDS = 10_000  # over a ream of paper

_LEFT, _TOP = sheets.DRIFT - WIDTH / 2, HEIGHT / 2 - sheets.DRIFT
_HEADING_HEIGHT = 4 * mm
_NUMBER_WIDTH = 4 * mm
_PROMPT_HEIGHT = (2 * _TOP - _HEADING_HEIGHT) / 3
_WORD_ROOM = lettering.box(-2 * _LEFT, 2 * (_TOP - _HEADING_HEIGHT))
_PROMPT_ROOM = lettering.box(-2 * _LEFT - _NUMBER_WIDTH, _PROMPT_HEIGHT)
_HEADING_ROOM = lettering.box(-2 * _LEFT - 12 * mm, _HEADING_HEIGHT)


def faults(card: Card) -> list[str]:
    found = lettering.faults(card.word, _word(card), "card")
    for prompt in filter(None, card.blanks):
        found += lettering.faults(prompt, _prompt(prompt), "card")
    return found


def printout(cards: Sequence[Card], paper: str) -> sheets.Printout:
    """`cards` are without faults."""
    places = [
        ((column - (COLUMNS - 1) / 2) * WIDTH, ((ROWS - 1) / 2 - row) * HEIGHT)
        for row in range(ROWS)
        for column in range(COLUMNS)
    ]
    by_kind = sorted(cards, key=lambda card: card.kind == "match")
    title = "Cards for Match & Scratch"
    return sheets.two_sided(title, paper, places, by_kind, _draw_front, _draw_back)


def _word(card: Card) -> Fitted | None:
    if card.kind == "match":
        return lettering.fit(card.word, _HEADING_ROOM, lettering.SMALLEST_PT)
    return lettering.fit(card.word, _WORD_ROOM, WORD_PT)


def _prompt(prompt: str, most_pt: int = PROMPT_PT) -> Fitted | None:
    return lettering.fit(prompt.replace(BLANK, 3 * BLANK), _PROMPT_ROOM, most_pt)


def _draw_front(canvas: Canvas, card: Card) -> None:
    canvas.rect(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT)
    word = _word(card)
    assert word
    # The kind is on the front too, for those who print only the fronts.
    canvas.setFont(lettering.PLAIN, lettering.SMALLEST_PT)
    baseline = _TOP - _HEADING_HEIGHT + lettering.DESCENT * lettering.SMALLEST_PT
    canvas.drawRightString(-_LEFT, baseline, card.kind.title())
    if card.kind == "scratch":
        lettering.draw(canvas, word, 0, -word.height / 2)
    else:
        lettering.draw(canvas, word, _LEFT, _TOP - _HEADING_HEIGHT, centred=False)
        _draw_prompts(canvas, card.blanks)


def _draw_prompts(canvas: Canvas, prompts: Sequence[str]) -> None:
    """In one size, and numbered as the device numbers them."""
    size_pt = min(text.size_pt for text in map(_prompt, prompts) if text)
    for number, prompt in enumerate(prompts, 1):
        text = _prompt(prompt, size_pt)
        assert text
        middle = _TOP - _HEADING_HEIGHT - (number - 0.5) * _PROMPT_HEIGHT
        canvas.setFont(lettering.PLAIN, 11)
        canvas.drawString(_LEFT, middle - 5, str(number))
        lettering.draw(canvas, text, _LEFT + _NUMBER_WIDTH, middle - text.height / 2, centred=False)


def _draw_back(canvas: Canvas, card: Card) -> None:
    canvas.setFillGray(sheets.LINE_GRAY)
    name = Fitted([card.kind.upper()], 24)
    lettering.draw(canvas, name, 0, -name.height / 2)
