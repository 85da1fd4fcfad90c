"""What an XBRL tag settles about its cell. It beats what labels and captions suggest."""

import re
from dataclasses import replace
from decimal import Decimal

from tieout.domain.fact import Fact
from tieout.domain.period import FiscalCalendar, Period
from tieout.text.numbers import Figure, is_placeholder, read_figure
from tieout.text.periods import PeriodParts
from tieout.text.units import is_currency

_FRACTIONS = {-2: "%", -4: "bps"}


def tagged_figure(fact: Fact, text: str) -> Figure | None:
    """The figure with its printed sign. The tag tells which decimal mark it is written with."""
    if fact.value is None:
        return None
    for figure in (read_figure(text, "."), read_figure(text, ",")):
        if figure and figure.value.copy_abs() == fact.value.copy_abs():
            return figure
    return Figure(Decimal(0)) if is_placeholder(text) and not fact.value else None


def tagged_measure(fact: Fact, inferred: str | None) -> tuple[str | None, int]:
    """The unit and scale. A tag has no word for "x" or "years", so there the inferred one stays."""
    measure = (fact.unit or "").partition("/")[0]
    is_money = bool(re.fullmatch("[A-Z]{3}", measure))
    if fact.scale == -2 and is_money:
        return ("pence" if measure == "GBP" else "cents"), 1
    if fact.scale < 0:
        return _FRACTIONS.get(fact.scale), 1
    if is_money or measure == "shares":
        return measure, 10**fact.scale
    is_contradicted = measure and (is_currency(inferred) or inferred == "shares")
    return None if is_contradicted else inferred, 10**fact.scale


def tagged_period(fact: Fact, inferred: Period | None, calendar: FiscalCalendar) -> Period | None:
    """The tag's dates, under the printed label unless that is of another period."""
    if fact.end is None:
        return inferred
    period = PeriodParts.between(fact.start, fact.end).period("", calendar)
    if period is None:
        return inferred
    if inferred and inferred.fiscal_year == period.fiscal_year and inferred.end in (None, fact.end):
        return replace(period, label=inferred.label)
    return replace(period, label=" to ".join(str(day) for day in (fact.start, fact.end) if day))
