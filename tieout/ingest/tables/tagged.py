"""What an XBRL tag settles about its cell. It beats what labels and captions suggest."""

import re
from dataclasses import replace
from decimal import Decimal

from tieout.domain.period import FiscalCalendar, Period
from tieout.domain.tag import Tag
from tieout.text.numbers import Figure, is_placeholder, read_figure
from tieout.text.periods import PeriodParts, read_parts
from tieout.text.units import is_currency

_OPENING = re.compile(r"\b(?:beginning|opening|start of|brought forward)\b", re.I)
# Results, whose sign is that of a profit in every taxonomy.
_RESULT = re.compile(
    r"(?:.*:)?(?:(?:Net|Operating)IncomeLoss|ProfitLoss|GrossProfit|OperatingProfitLoss"
    r"|ComprehensiveIncome(?:NetOfTax)?\b|IncomeLossFromContinuingOperations|RetainedEarnings"
    r"|EarningsPerShare|(?:Basic|Diluted)\w*EarningsLossPerShare)"
    r"(?!\w*(?:AttributableToNon[cC]ontrolling(?<!PortionAttributableToNoncontrolling)"
    r"|Discontinued|Disposal))"
)
_FRACTIONS = {-2: "%", -4: "bps"}


def tagged_figure(xbrl: Tag, text: str) -> Figure | None:
    """The figure with its printed sign, but a loss is negative with or without its brackets.

    The tag tells which decimal mark it is written with.
    """
    if xbrl.value is None:
        return None
    for figure in (read_figure(text, "."), read_figure(text, ",")):
        if figure and figure.value.copy_abs() == xbrl.value.copy_abs():
            is_loss = xbrl.value < 0 and _RESULT.match(xbrl.concept)
            return replace(figure, value=xbrl.value) if is_loss else figure
    return Figure(Decimal(0)) if is_placeholder(text) and not xbrl.value else None


def tagged_measure(xbrl: Tag, inferred: str | None) -> tuple[str | None, int]:
    """The unit and scale. A tag has no word for "x" or "years", so there the inferred one stays."""
    measure = (xbrl.unit or "").partition("/")[0]
    is_money = bool(re.fullmatch("[A-Z]{3}", measure))
    if xbrl.scale == -2 and is_money:
        return ("pence" if measure == "GBP" else "cents"), 1
    if xbrl.scale < 0:
        return _FRACTIONS.get(xbrl.scale), 1
    if is_money or measure == "shares":
        return measure, 10**xbrl.scale
    is_contradicted = measure and (is_currency(inferred) or inferred == "shares")
    return None if is_contradicted else inferred, 10**xbrl.scale


def tagged_period(
    xbrl: Tag, inferred: Period | None, row_label: str, calendar: FiscalCalendar
) -> Period | None:
    """The tag's dates, under the printed label unless that is of another period.

    Opening balances and payments still due are tagged with a day before the period that they are
    printed under, and asked for by. Named for that day, they would pass for an earlier year's.
    """
    if xbrl.end is None:
        return inferred
    period = PeriodParts.between(xbrl.start, xbrl.end).period("", calendar)
    if period is None:
        return inferred
    if inferred and xbrl.start is None:
        if _OPENING.search(row_label) and not read_parts(row_label).years:
            return replace(inferred, start=None, end=xbrl.end)
        if _is_due(read_parts(row_label), period):
            return inferred
    if inferred and inferred.fiscal_year == period.fiscal_year and inferred.end in (None, xbrl.end):
        return replace(period, label=inferred.label)
    return replace(period, label=" to ".join(str(day) for day in (xbrl.start, xbrl.end) if day))


def _is_due(in_row: PeriodParts, tagged: Period) -> bool:
    """Whether a row is a year that has not ended on the tag's day."""
    first_to_come = tagged.fiscal_year + (not tagged.is_interim)
    is_bare_year = len(in_row.years) == 1 and not (in_row.day or in_row.quarter)
    return is_bare_year and in_row.years[0] >= first_to_come
