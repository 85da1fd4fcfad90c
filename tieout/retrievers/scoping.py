"""From the filters that a user gives to the documents that they leave."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from difflib import get_close_matches

from tieout.domain.document import Profile
from tieout.domain.errors import InputError, NotFoundError
from tieout.domain.inventory import StoredDocument
from tieout.text.names import Company, companies_meant, companies_named, name_words
from tieout.text.periods import read_day_option, read_period_option

# A report prints up to two earlier years beside its own.
_COMPARATIVE_YEARS = 2


def select(
    documents: Sequence[StoredDocument],
    names: Sequence[str] | None = None,
    company: str | None = None,
    period: str | None = None,
    as_of: date | str | None = None,
) -> list[StoredDocument]:
    """A filter that leaves nothing is an error: it is far likelier a slip than a finding."""
    chosen = list(documents)
    if names is not None:
        chosen = _named(chosen, names)
    if company is not None:
        chosen = _of_company(chosen, company)
    if as_of is not None:
        day = read_day_option(as_of)
        if not (chosen := [document for document in chosen if reports_until(document) <= day]):
            raise InputError(f"no document in scope reports on a period that had ended by {day}")
    if period is not None:
        chosen = _of_period(chosen, period)
    return chosen


def companies_of(documents: Sequence[StoredDocument]) -> set[str]:
    """Each has the other names and the tickers that any of its documents gives."""
    profiles: dict[tuple[str, ...], list[Profile]] = defaultdict(list)
    for document in documents:
        if document.profile.company:
            profiles[name_words(document.profile.company)].append(document.profile)
    companies: set[str] = set()
    for own in profiles.values():
        names = sorted({name for profile in own for name in profile.names})
        tickers = sorted({ticker for profile in own for ticker in profile.tickers})
        companies.update(Company(p.company, names, tickers) for p in own if p.company)
    return companies


def reports_until(document: StoredDocument) -> date:
    """The last day of its period, as nearly as that is known."""
    period = document.profile.period
    return document.profile.calendar.last_day(period) if period else date.min


def _named(documents: list[StoredDocument], names: Sequence[str]) -> list[StoredDocument]:
    if not names:
        raise InputError("the list of documents is empty; leave it out to use them all")
    by_name = {document.name: document for document in documents}
    for name in names:
        if not isinstance(name, str):
            raise InputError(f"a document's name is text, not {name!r}")
        if name not in by_name:
            near = get_close_matches(name, by_name, n=1)
            hint = f"did you mean {near[0]!r}?" if near else "`tieout status` lists them"
            raise NotFoundError(f"the corpus has no document {name!r}; {hint}")
    return [by_name[name] for name in dict.fromkeys(names)]


def _of_company(documents: list[StoredDocument], company: str) -> list[StoredDocument]:
    known = sorted(companies_of(documents))
    named = companies_meant(company, known)
    if not named:
        raise InputError(
            f"no document is from {company!r}; there are: {'; '.join(known) or 'none'}"
        )
    wanted = set(map(name_words, named))
    if len(wanted) > 1 and not companies_named(company.title(), known)[0]:
        raise InputError(f"{company!r} could be any of: {'; '.join(named)}")
    return [d for d in documents if d.profile.company and name_words(d.profile.company) in wanted]


def _of_period(documents: list[StoredDocument], period: str) -> list[StoredDocument]:
    """The reports for the period or, if there are none, those that give it as a comparative."""
    parts = read_period_option(period)

    def years_later(document: StoredDocument) -> int | None:
        own, asked = document.profile.period, parts.period("", document.profile.calendar)
        if own is None or asked is None or (asked.quarter and own.quarter != asked.quarter):
            return None
        return own.fiscal_year - asked.fiscal_year

    for wanted in ([0], range(1, _COMPARATIVE_YEARS + 1)):
        if found := [document for document in documents if years_later(document) in wanted]:
            return found
    raise InputError(f"no document in scope reports on {period!r}; `tieout status` lists them")
