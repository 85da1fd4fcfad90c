"""Answers a question that asks for a formula, or for one figure out of several periods'."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import add
from typing import NamedTuple

from tieout.answer.formulas.grammar import FormulaError
from tieout.answer.formulas.ledger import Ledger
from tieout.answer.formulas.planning import plan_of, value_of
from tieout.answer.formulas.question import CHANGES, Wanted, periods_from, understand
from tieout.answer.formulas.tree import Call, Name, is_dated, period_name, written
from tieout.answer.formulas.working import Term, Working
from tieout.answer.inquiry import Inquiry
from tieout.answer.lines import reader as lines
from tieout.answer.lines.phrasing import unquoted
from tieout.answer.plan import NoEvidenceError, Reading, doubted
from tieout.answer.quantity import Quantity, aligned
from tieout.answer.wording import listed, signed, whose
from tieout.domain.period import Period
from tieout.text.periods import PeriodParts

_MOST_FIGURES = 24
_WORDS = {"average": "averaged", "add": "added up to"}


class _Figure(NamedTuple):
    term: Term
    period: str
    year: int

    @property
    def owner(self) -> str:
        return whose(next(t.printed for t in self.term if t.printed).evidence.document)


def read(inquiry: Inquiry) -> Reading:
    try:
        wanted = understand(
            unquoted(inquiry.subject), len(inquiry.companies), inquiry.default_period
        )
    except FormulaError as error:
        raise NoEvidenceError(f"The question cannot be read as a formula: {error}") from error
    if isinstance(wanted.tree, Call) and wanted.tree.function == "average" and not wanted.periods:
        raise NoEvidenceError("The question does not say over which periods to average")
    return worked_out(wanted, inquiry.companies or [None], inquiry)


def worked_out(wanted: Wanted, companies: Sequence[str | None], inquiry: Inquiry) -> Reading:
    figures = _figures(wanted, companies, inquiry)
    if wanted.over_all:
        reading = _over_all(wanted, figures)
    else:
        reading = reduce(add, (_alone(wanted, figure) for figure in figures))
    plans = (replace(plan, claim=doubted(plan.claim, wanted.doubt)) for plan in reading.plans)
    return replace(reading, plans=tuple(plans))


def _figures(wanted: Wanted, companies: Sequence[str | None], inquiry: Inquiry) -> list[_Figure]:
    figures, book = [], inquiry.formulas
    for company in companies:
        ledger = Ledger(
            inquiry.finder, inquiry.glossary, company, wanted.currency, wanted.statements
        )
        if wanted.is_open:
            wanted = _closed(wanted, ledger, inquiry.default_period)
        periods = _periods(wanted, ledger, len(companies))
        if len(periods) * len(companies) > _MOST_FIGURES:
            raise NoEvidenceError(f"The question asks for more than {_MOST_FIGURES} figures", True)
        for period in periods:
            working = Working(ledger, book, wanted.definitions, period, wanted.is_trailing)
            term = working.term(wanted.tree)
            if any("optional(" in (part.formula or "") for part in term):
                used = [part.printed.evidence for part in term if part.printed]
                term = Term(parts=(term,), doubt=ledger.left_out(used, inquiry.sources))
            owners = {whose(t.printed.evidence.document) for t in term if t.printed}
            if not owners or (company is None and len(owners) > 1):
                raise NoEvidenceError(
                    "The formula needs one company's figures: name one", bool(owners)
                )
            name = "the twelve months to " * wanted.is_trailing + period_name(period)
            figures.append(_Figure(term, name, period.years[0]))
    return figures


def _closed(wanted: Wanted, ledger: Ledger, default: PeriodParts | None) -> Wanted:
    """Run on to the period given as an option, else to the latest of the first one's kind."""
    (first,) = wanted.periods
    start = first.period("", ledger.calendar)
    is_interim = bool(start and start.is_interim)
    last = default if default != first else None
    last = last or ledger.latest(may_be_interim=is_interim or wanted.is_trailing)
    end = last.period("", ledger.calendar)
    is_later = start and end and _place(start) < _place(end)
    are_alike = bool(last.quarter) == bool(start and start.quarter) == is_interim
    if wanted.may_be_within and not is_later:
        return replace(wanted, is_open=False)
    if not is_later or not (are_alike or wanted.is_trailing):
        raise NoEvidenceError(f"No later period compares with {period_name(first)}")
    periods = [first, last] if wanted.over_all in CHANGES else periods_from(first, last)
    return replace(wanted, periods=tuple(periods), is_open=False)


def _place(period: Period) -> tuple[int, int]:
    return period.fiscal_year, period.quarter or 4


def _periods(wanted: Wanted, ledger: Ledger, companies: int) -> Sequence[PeriodParts]:
    periods = wanted.periods or (ledger.latest(may_be_interim=wanted.is_trailing),)
    is_fixed = is_dated(wanted.tree) or any(is_dated(t) for _, t in wanted.definitions.formulas)
    if is_fixed and wanted.over_all and companies == 1:
        raise NoEvidenceError("A formula that names its periods cannot be taken over others")
    if is_fixed:
        return periods[-1:]
    last = periods[-1]
    if companies > 1 and wanted.over_all:
        if len(periods) > 1 or (wanted.over_all in CHANGES and companies > 2):
            raise NoEvidenceError("It compares several companies and several periods at once")
        return periods
    if wanted.over_all in CHANGES:
        if len(periods) > 2:
            raise NoEvidenceError("A change is computed between two periods")
        if wanted.over_all == "cagr" and len(periods) == 1 and not wanted.years:
            raise NoEvidenceError("A compound growth rate needs two years: name them", True)
        if wanted.over_all == "cagr" and periods[0].quarter != last.quarter:
            raise NoEvidenceError("A compound growth rate is computed over whole years", True)
        first = replace(last, years=(last.years[0] - (wanted.years or 1),))
        return [periods[0] if len(periods) == 2 else first, last]
    if wanted.years and len(periods) == 1:
        years = range(last.years[0] - wanted.years + 1, last.years[0] + 1)
        return [replace(last, years=(year,)) for year in years]
    return periods


def _alone(wanted: Wanted, figure: _Figure) -> Reading:
    term = figure.term
    plain = term.parts[0] if term.text == "abs" and isinstance(wanted.tree, Name) else term
    if plain.printed:  # A lookup keeps the sign that is printed.
        return lines.reading_of(plain.printed.chosen)
    if wanted.in_percent and value_of(term).is_pure:
        term = Term(text="percent", parts=(term,))

    def describe(result: Quantity) -> str:
        return f"{figure.owner}: {written(wanted.tree)} in {figure.period} was {result.rounded()}."

    return plan_of(term, describe, _formula(wanted))


def _over_all(wanted: Wanted, figures: Sequence[_Figure]) -> Reading:
    function, terms = wanted.over_all or "", [figure.term for figure in figures]
    owners = list(dict.fromkeys(figure.owner for figure in figures))
    if len(terms) < 2:
        raise NoEvidenceError("The question names only one period")
    if function in CHANGES and len(owners) == 1:
        terms.reverse()
    if function == "cagr":
        terms.append(Term(text=str(figures[1].year - figures[0].year)))

    def one(figure: _Figure) -> str:
        where = f"for {figure.owner}" if len(owners) > 1 else f"in {figure.period}"
        return f"{value_of(figure.term).rounded()} {where}"

    def describe(result: Quantity) -> str:
        each, what = list(map(one, figures)), written(wanted.tree)
        subject = f"{owners[0]}: {what}" if len(owners) == 1 else f"In {figures[0].period}, {what}"
        if function in ("max", "min"):
            values, _ = aligned(*map(value_of, terms))
            best = figures[values.index(max(values) if function == "max" else min(values))]
            extreme = "highest" if function == "max" else "lowest"
            return f"{subject} was {extreme} at {one(best)}, of {listed(each)}."
        if function not in CHANGES:
            return f"{subject} {_WORDS[function]} {result.rounded()}: {listed(each)}."
        if len(owners) > 1:
            return f"{subject} differed by {signed(result)}: {each[0]} against {each[1]}."
        rate = " a year, compounded" * (function == "cagr")
        return f"{subject} changed by {signed(result)}{rate}, from {each[0]} to {each[1]}."

    return plan_of(Term(text=function, parts=tuple(terms)), describe, _formula(wanted))


def _formula(wanted: Wanted) -> str | None:
    return None if isinstance(wanted.tree, Name) else written(wanted.tree)
