"""Citing words of a paragraph. What they amount to is always read from the paragraph itself."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tieout.domain.answer import MARK_WARNINGS, Span
from tieout.domain.evidence import Prose
from tieout.text.amounts import Amount
from tieout.text.dating import When, periods_of
from tieout.text.figures import figures_in
from tieout.text.numbers import DecimalMark
from tieout.text.sentences import sentence_spans
from tieout.text.units import BARE_DOLLAR, DOLLAR_SIGNED, currency_named


class Sentence(NamedTuple):
    """The offsets of its `figures` count from its own start."""

    start: int
    end: int
    text: str
    figures: tuple[Amount, ...]
    periods: tuple[When, ...]


def sentences_of(prose: Prose) -> tuple[Sentence, ...]:
    return split(prose.text, prose.decimal_mark)


@lru_cache(maxsize=4096)
def split(text: str, mark: DecimalMark) -> tuple[Sentence, ...]:
    found = []
    for start, end in sentence_spans(text):
        figures = figures_in(text[start:end], mark)
        periods = tuple(periods_of(text[start:end], figures)) if figures else ()
        found.append(Sentence(start, end, text[start:end], figures, periods))
    return tuple(found)


def sentences_under(prose: Prose, start: int, end: int) -> list[Sentence]:
    return [s for s in sentences_of(prose) if s.start < end and start < s.end]


def figures_under(prose: Prose, start: int, end: int) -> Iterator[tuple[int, int, Amount, When]]:
    """Each figure that some words touch, with its place in the paragraph."""
    for sentence in sentences_under(prose, start, end):
        for amount, when in zip(sentence.figures, sentence.periods, strict=True):
            first, last = sentence.start + amount.start, sentence.start + amount.end
            if first < end and start < last:
                yield first, last, amount, when


def cite(prose: Prose, start: int, end: int) -> Span:
    """It has a value only if it is exactly one figure: "5" cut out of "$1,577" has none."""
    touched = figures_under(prose, start, end)
    figure = next(
        (a.figure for first, last, a, _ in touched if (first, last) == (start, end)), None
    )
    return Span(
        id=prose.id,
        document=prose.document.name,
        page=prose.page,
        start=start,
        end=end,
        text=prose.text[start:end],
        value=figure.value if figure else None,
        unit=_named(figure.unit, prose) if figure else None,
        scale=(figure and figure.scale) or 1,
        warnings=tuple(MARK_WARNINGS[mark] for mark in prose.marks),
    )


def _named(unit: str | None, prose: Prose) -> str | None:
    if unit != BARE_DOLLAR:
        return unit
    named = currency_named(prose.text), prose.document.profile.currency
    return next((currency for currency in named if currency in DOLLAR_SIGNED), "USD")
