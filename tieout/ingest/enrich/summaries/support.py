"""Whether sources bear out a sentence that a model wrote."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tieout.domain.knowledge import Statement
from tieout.ingest.enrich.entities.words import GRAMMAR
from tieout.ingest.enrich.summaries.extractive import content_words
from tieout.text.amounts import amounts_in
from tieout.text.numbers import Figure

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_NUMBER_WORD = re.compile(
    r"\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif"
    r"|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|trillion|half|doubl|tripl)(?:e|ed|s)?\b"
)
_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Þ][^\W\d_]+")
_STEM = 5
# One such word turns a sentence round: a negation, a rise, a fall.
_TURNS = [
    re.compile(r"\b(?:no|not|never|cannot|neither|without)\b|n['’]t\b"),
    re.compile(r"\b(?:rose|ris(?:e[sn]?|ing)|gr[eo]w\w*|increas\w+|higher|improv\w+|up)\b"),
    re.compile(r"\b(?:fell|fall\w*|decreas\w+|declin\w+|drop\w*|lower|reduc\w+|down)\b"),
]


def sources_of(
    text: str, cited: Sequence[Statement], others: Sequence[Statement], title: str
) -> list[Statement]:
    """The cited statements if they bear the text out, else another that does. Models miscount."""
    choices = [list(cited), *([other] for other in others)]
    return next((own for own in choices if own and is_borne_out(text, own, title)), [])


def is_borne_out(text: str, statements: Sequence[Statement], title: str = "") -> bool:
    """The sources must have all its figures, names and turns, and half of its words.

    The title, which we wrote, may supply names and years: the sources say "we" and "this year".
    """
    sources = "\n".join(quote.text for statement in statements for quote in statement.sources)
    printed = f"{title}\n{sources}".casefold()
    stems = {word[:_STEM] for word in content_words(printed)}
    words = content_words(text)
    names = {name.casefold() for name in _NAME.findall(text)} - GRAMMAR
    opening = re.findall(r"^[^\W\d_]{3,}", text.casefold())
    return (
        has_figures_of(text, f"{title}\n{sources}")
        and all(name in printed for name in names)
        and (not opening or opening[0][:_STEM] in stems or opening[0] in GRAMMAR)
        and all(turn.search(printed) for turn in _TURNS if turn.search(text.casefold()))
        and 2 * sum(word[:_STEM] in stems for word in words) >= len(words)
    )


def has_figures_of(text: str, sources: str) -> bool:
    """Each figure must be printed with the same digits, and with no other scale, unit or sign."""
    if not (numbers := _numbers(text)):
        return True
    if not numbers <= _numbers(sources):
        return False
    printed = [amount.figure for mark in (".", ",") for amount in amounts_in(sources, mark)]
    stated = (amount.figure for amount in amounts_in(text, "."))
    return all(
        any(_is_same(figure, other) for other in printed)
        for figure in stated
        if figure.unit or figure.scale or figure.value < 0
    )


def _numbers(text: str) -> set[str]:
    found = _NUMBER.findall(text)
    plain = (n.replace(",", "") if _THOUSANDS.fullmatch(n) else n for n in found)
    return {*plain, *_NUMBER_WORD.findall(text.casefold())}


def _is_same(stated: Figure, printed: Figure) -> bool:
    """A row prints its currency only now and then, and "spent 5" may be printed as (5)."""
    values: tuple[Decimal, ...] = (printed.value, abs(printed.value))
    has_unit = stated.unit == printed.unit or (
        None in (stated.unit, printed.unit) and "%" not in (stated.unit, printed.unit)
    )
    return stated.value in values and stated.scale == printed.scale and has_unit
