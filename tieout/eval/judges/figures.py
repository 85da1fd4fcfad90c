"""Whether two figures in free text are the same, allowing for rounding, scale and percentages."""

import re
from decimal import Decimal

from tieout.answer.rounding import step_of
from tieout.text.figures import figures_in
from tieout.text.numbers import Figure, read_figure
from tieout.text.periods import is_period
from tieout.text.units import BARE_DOLLAR, DOLLARS, SCALE_WORDS, is_currency

_RATES = {"%": Decimal("0.01"), "ppt": Decimal("0.01"), "bps": Decimal("0.0001")}
_ASKED_SCALE = re.compile(
    r"\b(thousand|million|billion)s\b|\bin (thousand|million|billion)\b", re.I
)


def sole_figure(text: str) -> Figure | None:
    """The figure, if the text is nothing else. A year is none."""
    text = text.strip().removesuffix(".")
    if not text or is_period(text):
        return None
    whole = (found.figure for found in figures_in(text) if found.end - found.start == len(text))
    return read_figure(text) or next(whole, None)


def scale_asked(question: str) -> int | None:
    found = _ASKED_SCALE.search(question)
    return found and SCALE_WORDS[(found[1] or found[2]).lower()]


def is_the_same(candidate: Figure, gold: Figure, asked_scale: int | None = None) -> bool:
    """One rounds to the other. Signs are left out, as prose says "fell by 5"."""
    units = {candidate.unit, gold.unit} - {None}
    if len(units) > 1 and not (units <= _RATES.keys() or _are_dollars(units)):
        return False
    ours, theirs = abs(candidate.value), abs(gold.value)
    # "$1577.00" is an amount in a spreadsheet's format, and no claim to the cent.
    is_padded = is_currency(gold.unit)
    precision = min(step_of(theirs.normalize()), Decimal(1)) if is_padded else step_of(theirs)
    is_telling = len(ours.as_tuple().digits) > 1
    return any(
        2 * abs(ours * factor - theirs) <= max(precision, step_of(ours) * factor * is_telling)
        for factor in _factors(candidate, gold, asked_scale)
    )


def _factors(candidate: Figure, gold: Figure, asked_scale: int | None) -> list[Decimal]:
    """What may bring the candidate to the gold's terms."""
    ours, theirs = (_RATES.get(figure.unit or "") for figure in (candidate, gold))
    if ours and theirs:
        return [ours / theirs]
    if ours or theirs:
        is_bare = not (gold if ours else candidate).scale
        return [Decimal(1), (ours or 1) / (theirs or Decimal(1))] * is_bare
    factors = [Decimal(candidate.scale or 1) / (gold.scale or asked_scale or 1)]
    is_unsaid = not candidate.scale or not (gold.scale or gold.unit or asked_scale)
    return factors + [Decimal(1)] * is_unsaid


def _are_dollars(units: set[str | None]) -> bool:
    return BARE_DOLLAR in units and units <= DOLLARS
