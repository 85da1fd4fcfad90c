"""Words beside a question that narrow it, such as "Use the Europe segment only."."""

import re
from collections.abc import Iterator
from contextlib import suppress

from tieout.answer.formulas.definitions import take_definitions
from tieout.answer.formulas.grammar import FormulaError
from tieout.answer.lines.item import QUALIFIER
from tieout.answer.lines.phrasing import FORMAT, instructions_in
from tieout.domain.answer import Citation, Claim
from tieout.text.dating import located_periods
from tieout.text.sentences import sentences
from tieout.text.statements import statements_named
from tieout.text.terms import terms
from tieout.text.units import without_units

_NAME = re.compile(r"(?<=[a-z] )(?!(?:US )?GAAP|IFRS|SEC|JSON|FY)(?:[A-Z][a-z]+|[A-Z]{2,}\b)")
_PART_OR_BASIS = re.compile(
    r"\b(?:segment|division|region|subsidiary|parent|stand-?alone|domestic|international"
    r"|exclud\w+|without|continuing|constant|organic|underlying|like-for-like|pre-tax|after tax"
    r"|restated|(?:originally|previously|first) reported)\b"
)
_ONLY = re.compile(r"(?<=\s)(?!the |use )[\w-]+(?= (?:only|alone)\W*$)|(?<=\bonly )(?:the )?\w+")
_ON_SOURCES_OR_FORM = terms(
    "answer context data decimal detail digit document filing information item number report "
    "sentence sheet source statement table text word"
)


def narrowing_doubt(aside: str) -> str | None:
    """The doubt about an answer that takes no notice of these words, if they narrow it."""
    return next(map(_doubt, _narrowing(aside)), None)


def unheeded(question: str, claim: Claim) -> str | None:
    """The doubt about a figure whose labels and words lack what an instruction narrows it to."""
    if claim.value is None or not instructions_in(question):
        return None
    cells = (source for source in claim.citations if isinstance(source, Citation))
    said = terms(" ".join([claim.text, *(f"{c.row_label} {c.column_label}" for c in cells)]))
    with suppress(FormulaError):
        question = take_definitions(question)[1]
    narrowing = _narrowing(instructions_in(question))
    return next((_doubt(words) for words in narrowing if not terms(words) <= said), None)


def _narrowing(aside: str) -> Iterator[str]:
    plain = without_units(statements_named(FORMAT.sub(" ", aside))[1])
    for dated in reversed(located_periods(plain)):
        plain = plain[: dated.start] + plain[dated.end :]
    yield from _NAME.findall(plain)
    yield from _PART_OR_BASIS.findall(plain)
    yield from (found[0] for found in QUALIFIER.finditer(plain) if "percent" not in found[0])
    for sentence in sentences(aside):
        if not terms(sentence) & _ON_SOURCES_OR_FORM and not located_periods(sentence):
            yield from (words for words in _ONLY.findall(sentence) if words in plain)


def _doubt(words: str) -> str:
    return f"“{words}” in the question was not taken into account"
