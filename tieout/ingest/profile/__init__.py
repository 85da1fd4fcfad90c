"""What a document is: from the user, its tags, its words and its name, in that order."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from tieout.domain.document import Profile
from tieout.domain.overrides import Overrides
from tieout.domain.period import FiscalCalendar, Period
from tieout.ingest.profile.aliases import other_names, tickers_of
from tieout.ingest.profile.currency import presentation_currency
from tieout.ingest.profile.document_type import document_type, fund_sheet
from tieout.ingest.profile.issuer import issuer_of
from tieout.ingest.profile.legal_names import has_legal_form
from tieout.ingest.profile.period import period_and_calendar
from tieout.ingest.profile.wording import Wording
from tieout.ingest.readers import Declared, Reading
from tieout.text.language import language_of
from tieout.text.names import Company, companies_meant, same_company
from tieout.text.periods import PeriodParts, read_parts

_COLLECTION = "collection"


def read_profile(name: str, reading: Reading, overrides: Overrides) -> Profile:
    wording, stem = Wording(reading.blocks), PurePosixPath(name).stem
    if reading.declared.is_collection:
        found = Profile(stem, type=_COLLECTION)
    else:
        found = _described(re.sub(r"[_\W]+", " ", stem), reading, wording)
        found = _with_names(found, reading.declared, wording)
    if overrides.company:
        found = _as_of_company(found, overrides.company, wording)
    period, aliases = found.period, filter(None, (overrides.aliases or "").split("; "))
    if overrides.period:
        period = _named_period(read_parts(overrides.period), found.calendar)
    return replace(
        found,
        names=tuple(dict.fromkeys([*found.names, *aliases])),
        type=overrides.type or found.type,
        period=period,
        language=overrides.language or language_of(wording.lines),
    )


def profile_warnings(profile: Profile) -> Iterator[str]:
    if profile.company is None and profile.type != _COLLECTION:
        yield "no company was found in it; if it is of one company, name that with --company"


def _described(file_name: str, reading: Reading, wording: Wording) -> Profile:
    declared = reading.declared
    kind = declared.form or document_type(wording.opening) or fund_sheet(wording, reading.pages)
    stated, found_calendar = period_and_calendar(wording, declared, kind)
    calendar = found_calendar or FiscalCalendar(is_assumed=True)
    return Profile(
        title=next(iter(wording.headings), ""),
        company=declared.company or issuer_of(wording, file_name, kind),
        period=_named_period(stated or read_parts(file_name), calendar),
        calendar=calendar,
        type=kind or document_type([file_name]),
        currency=presentation_currency(wording, kind),
    )


def _with_names(found: Profile, declared: Declared, wording: Wording) -> Profile:
    if not found.company:
        return found
    names = other_names(wording, found.company)
    tickers = tickers_of(wording, found.company, names)
    if declared.company:
        names = (*names, *filter(has_legal_form, declared.former_names))
        tickers = (*declared.tickers, *tickers)
    return replace(found, names=tuple(dict.fromkeys(names)), tickers=tuple(dict.fromkeys(tickers)))


def _as_of_company(found: Profile, given: str, wording: Wording) -> Profile:
    """Where the user names another company, the names of the one that was found are not its."""
    own = found.company
    if not own or not companies_meant(given, [Company(own, found.names, found.tickers)]):
        return replace(found, company=given, names=other_names(wording, given), tickers=())
    names = (name for name in (own, *found.names) if not same_company(name, given))
    return replace(found, company=given, names=tuple(names))


def _named_period(parts: PeriodParts, calendar: FiscalCalendar) -> Period | None:
    period = parts.period("", calendar)
    return period and replace(period, label=period.name)
