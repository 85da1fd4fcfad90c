"""Whether a cell is of the company and period asked for. The reader and the verifier share this."""

from tieout.answer.lines.request import Request
from tieout.domain.evidence import Evidence
from tieout.domain.inventory import StoredDocument
from tieout.domain.period import Period, closing_month
from tieout.text.names import companies_named, same_company
from tieout.text.periods import PeriodParts, read_parts
from tieout.text.terms import terms

_FORWARD_LOOKING = terms("due expected estimated future maturities guidance outlook")


def is_of_company(company: str | None, document: StoredDocument) -> bool:
    """A document that names no issuer may still have the company in its title or its name."""
    profile = document.profile
    if company is None or profile.company:
        return company is None or same_company(company, profile.company)
    return bool(companies_named(f"{profile.title} {document.name}", [company])[0])


def period_of(evidence: Evidence) -> Period | None:
    """A lone column of undated facts speaks as of its document."""
    undated = evidence.document.profile.period if evidence.table_columns == 1 else None
    return evidence.cell.period or undated


def is_of_period(asked: PeriodParts, request: Request, evidence: Evidence) -> bool:
    found, wanted = period_of(evidence), asked.period("", evidence.document.profile.calendar)
    if found is None or wanted is None:
        return False
    if wanted.end and wanted.end == found.end and not (wanted.months or found.months):
        return True
    if found.fiscal_year != wanted.fiscal_year:
        return False
    if is_still_to_come(evidence) and not request.terms & _FORWARD_LOOKING:
        return False
    if wanted.end and found.end and wanted.end != found.end:
        return False
    if asked.day and not _is_in_month(found, asked.day[0]):
        return False
    if found.months == 1:
        return asked.day is not None and wanted.months in (None, 1)
    if found.months is None and (found.end or read_parts(found.label).day):
        # A balance belongs to the period that it closes.
        return (found.quarter or 4) == (wanted.quarter or (wanted.months or 12) // 3)
    if asked.day and not wanted.months:
        # A day stands for whatever ends on it, but "in December" is not a year's flow.
        return wanted.end is not None and (found.end is not None or found.quarter == wanted.quarter)
    return (found.quarter, found.months or 12) == (wanted.quarter, wanted.months or 12)


def _is_in_month(period: Period, month: int) -> bool:
    """Whether a period ends in or closes that month, as far as it says when it ends."""
    if period.end:
        return month in (period.end.month, closing_month(period.end)[1])
    day = read_parts(period.label).day
    return day is None or day[0] == month


def is_still_to_come(evidence: Evidence) -> bool:
    """A year that has not ended by the report's date is a schedule, a forecast or a part year."""
    own, found = evidence.document.profile.period, evidence.cell.period
    if own is None or found is None or found.end:
        return False
    if found.fiscal_year == own.fiscal_year:
        return own.is_interim and found.months is None and found.quarter is None
    return found.fiscal_year > own.fiscal_year
