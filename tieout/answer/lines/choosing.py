"""The choice among the cells whose labels match a request."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from tieout.answer.lines.candidates import Candidate, Findings
from tieout.answer.lines.request import Request
from tieout.answer.lines.subject import is_of_period, is_still_to_come, period_of
from tieout.answer.plan import NoEvidenceError
from tieout.domain.evidence import Evidence
from tieout.retrievers.scoping import reports_until
from tieout.text.labels import subject_of
from tieout.text.names import name_words
from tieout.text.periods import PeriodParts

_MOST_ALTERNATIVES = 4
# About the shares of such answers that are right on the questions used for tuning.
_OF_A_STATEMENT, _OF_ANOTHER_TABLE, _IN_DOUBT = 0.98, 0.95, 0.5

Choice = tuple[Candidate, ...]


@dataclass(frozen=True, slots=True)
class Chosen:
    """`request` has its periods completed. The best choice is first; the others differ in value.

    `doubt` says why the cells may match the question's words and still be the wrong ones.
    """

    request: Request
    choices: list[Choice]
    doubt: str | None

    @property
    def confidence(self) -> float:
        if self.doubt:
            return _IN_DOUBT
        return _OF_A_STATEMENT if self.choices[0][0].fit.is_primary else _OF_ANOTHER_TABLE


def choose(request: Request, findings: Findings, retrieved: Callable[[], Sequence[str]]) -> Chosen:
    """`retrieved` gives the ids of the tables that the retriever found, which settle ties."""
    candidates = findings.candidates
    if not candidates:
        nearest = (
            "; the nearest rows are " + _quoted(findings.near_rows) if findings.near_rows else ""
        )
        raise NoEvidenceError(f"no table has a row for it{nearest}")
    if request.company is None:
        _require_one_company(candidates)
    request = replace(request, periods=_completed_periods(request, candidates))
    choices = _choices(request, candidates)
    if not choices:
        is_a_report = any(
            c.evidence.document.profile.period and c.fit.is_primary for c in candidates
        )
        raise NoEvidenceError(
            f"the reports give it only for {_periods_held(candidates)}", is_a_report
        )

    def standing(choice: Choice) -> tuple[object, ...]:
        return _fit(choice), -_report_date(choice).toordinal()

    choices.sort(key=lambda choice: (standing(choice), _ids(choice)))
    if len({_values(c) for c in choices if standing(c) == standing(choices[0])}) > 1:
        ranks = {table: rank for rank, table in enumerate(retrieved())}
        choices.sort(key=lambda c: (standing(c), ranks.get(c[-1].evidence.table_id, len(ranks))))
    equals = [choice for choice in choices if _fit(choice) == _fit(choices[0])]
    doubt = _doubt(equals, findings)
    # Where reports agree, the year's own is the one that an auditor would open.
    best = min((c for c in equals if _values(c) == _values(equals[0])), key=_report_date)

    others: dict[tuple[Decimal | str, ...], Choice] = {_values(best): best}
    for choice in choices:
        others.setdefault(_values(choice), choice)
    return Chosen(request, list(others.values())[: 1 + _MOST_ALTERNATIVES], doubt)


def _doubt(equals: Sequence[Choice], findings: Findings) -> str | None:
    best = equals[0]
    if any(_values(other) != _values(best) and not _supersedes(best, other) for other in equals):
        return "other cells match as well and give other values"
    if best[0].fit.is_primary:
        return None
    cell, title = best[0].evidence.cell, best[0].evidence.table_title
    if cell.row_label.lower() == "total" and re.fullmatch(r"note \d+[^/]*", title, re.I):
        return f"it is only the total of some table in “{title}”"
    if best[0].fit.may_be_a_segment:
        return f"its table, “{best[0].evidence.table_title}”, may be one segment's"
    if stated := {c.dated_magnitude for c in findings.candidates if c.fit.is_primary}:
        rows = {choice[0].row for choice in equals if _values(choice) == _values(best)}
        ties = any(c.row in rows and c.dated_magnitude in stated for c in findings.candidates)
        return None if ties else "its row does not tie to the primary statement in any period"
    if findings.near_rows:
        return f"it is not from a primary statement, and those have {_quoted(findings.near_rows)}"
    return None


def _quoted(labels: Sequence[str]) -> str:
    return ", ".join(f"“{label}”" for label in sorted(labels, key=len)[:3])


def _periods_held(candidates: Sequence[Candidate]) -> str:
    periods = filter(
        None, (period_of(c.evidence) for c in candidates if not is_still_to_come(c.evidence))
    )
    names = {p.name: None for p in sorted(periods, key=lambda p: (p.is_interim, -p.fiscal_year))}
    return ", ".join(list(names)[:6]) + " and others" * (len(names) > 6) or "no stated period"


def _require_one_company(candidates: Sequence[Candidate]) -> None:
    profiles = {candidate.evidence.document.profile for candidate in candidates}
    named = filter(None, (profile.company or subject_of(profile.title) for profile in profiles))
    companies = sorted({name_words(company): company for company in named}.values())
    if len(companies) > 1:
        raise NoEvidenceError(
            f"several companies report it ({'; '.join(companies)}): name one", True
        )


def _completed_periods(
    request: Request, candidates: Sequence[Candidate]
) -> tuple[PeriodParts, ...]:
    """A period left open is the best-fitting row's latest year, else its latest quarter."""
    if len(request.periods) == (1 if request.operation == "lookup" else 2):
        return request.periods
    best = min(candidate.fit for candidate in candidates)
    periods = [
        period
        for candidate in candidates
        if candidate.fit == best
        and (period := candidate.evidence.cell.period)
        and not is_still_to_come(candidate.evidence)
    ]
    if not periods:
        return ()
    latest = max(periods, key=lambda p: (not p.is_interim, p.fiscal_year, p.quarter or 0))
    later = PeriodParts((latest.fiscal_year,), None, latest.quarter, latest.months)
    if latest.months == 1:
        later = PeriodParts.of(max(periods, key=lambda p: p.end or date.min)) or later
    earlier = later.year_before()
    return (later,) if request.operation == "lookup" else (*(request.periods or [earlier]), later)


def _choices(request: Request, candidates: Sequence[Candidate]) -> list[Choice]:
    """Each way to fill the request's periods. A change compares like with like."""
    if not request.periods:
        undated: list[Choice] = [(c,) for c in candidates if c.evidence.cell.period is None]
        return undated if request.operation == "lookup" else []
    by_period = [
        [c for c in candidates if is_of_period(period, request, c.evidence)]
        for period in request.periods
    ]
    if len(by_period) == 1:
        return [(candidate,) for candidate in by_period[0]]
    earlier, later = by_period
    return [
        (a, b)
        for a in earlier
        for b in later
        if a.fit == b.fit and _comparable(a.evidence, b.evidence)
    ]


def _comparable(earlier: Evidence, later: Evidence) -> bool:
    first, second = period_of(earlier), period_of(later)
    if earlier.cell.id == later.cell.id or not first or not second:
        return False
    if (first.months or 12) != (second.months or 12) and first.months and second.months:
        return False
    if first.fiscal_year > second.fiscal_year or first.name == second.name:
        return False
    if earlier.table_id == later.table_id and earlier.cell.row == later.cell.row:
        return True
    return earlier.cell.row_path[-1:] == later.cell.row_path[-1:] and (
        earlier.table_id != later.table_id or earlier.cell.column == later.cell.column
    )


def _fit(choice: Choice) -> tuple[object, ...]:
    """Two figures from one row are on one basis, which two reports' figures need not be."""
    places = {candidate.row for candidate in choice}
    cells = [candidate.evidence.cell for candidate in choice]
    return choice[0].fit, len(places), any(cell.value is None or cell.warnings for cell in cells)


def _ids(choice: Choice) -> tuple[str, ...]:
    return tuple(candidate.evidence.cell.id for candidate in choice)


def _values(choice: Choice) -> tuple[Decimal | str, ...]:
    return tuple(candidate.magnitude for candidate in choice)


def _report_date(choice: Choice) -> date:
    """Of the latest report among a choice's cells."""
    return max(reports_until(candidate.evidence.document) for candidate in choice)


def _supersedes(best: Choice, other: Choice) -> bool:
    """A later report restates an earlier one."""
    return date.min < _report_date(other) < _report_date(best)
