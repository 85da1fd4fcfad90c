"""Whether a cell is the figure that a request names. The reader and the verifier share this test.

It cuts both ways: the cell's labels must account for every word of the item, and the item for
every word of the labels. So "revenue" is not "Deferred revenue", and an unknown company's name
is a word that nothing accounts for.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile
from pathlib import PurePosixPath

from tieout.answer.labels import OPTIONAL, Label, read_label
from tieout.answer.question import Request
from tieout.answer.statements import ORDER, statement_titled
from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.evidence import Evidence
from tieout.domain.inventory import StoredDocument
from tieout.domain.period import Period
from tieout.text.names import companies_named, same_company
from tieout.text.periods import PeriodParts
from tieout.text.terms import terms, words
from tieout.text.units import without_units

_QUALIFIER = re.compile(
    r"\b(?:changes? in|increase|decrease|per (?:\w+ )?share|percent\w*|pro forma|non-?gaap|adjusted"
    r"|deferred (?:income )?tax|discontinued|held for sale|acquired|assumed"
    r"|guidance|outlook|average)\b|%",
    re.I,
)
_CARRIED_NET = terms("property receivables inventories intangible")
_FORWARD_LOOKING = terms("due expected estimated future maturities guidance outlook")


@dataclass(frozen=True, slots=True, order=True)
class Fit:
    """How far a matching cell is from the plainest reading. Less is better, field by field."""

    statement_rank: int
    terms_from_titles: int
    unmentioned_groups: int
    term_distance: int
    word_distance: int

    @property
    def is_primary(self) -> bool:
        return self.statement_rank < 2 * len(ORDER)


def is_of_company(request: Request, document: StoredDocument) -> bool:
    """A document that names no issuer may still have the company in its title or its name."""
    profile = document.profile
    if request.company is None or profile.company:
        return request.company is None or same_company(request.company, profile.company)
    return bool(companies_named(f"{profile.title} {document.name}", [request.company])[0])


def period_of(evidence: Evidence) -> Period | None:
    """A lone column of undated facts speaks as of its document."""
    undated = evidence.document.profile.period if evidence.table_columns == 1 else None
    return evidence.cell.period or undated


def is_of_period(asked: PeriodParts, request: Request, evidence: Evidence) -> bool:
    profile, found = evidence.document.profile, period_of(evidence)
    wanted = asked.period("", profile.calendar)
    if found is None or wanted is None or found.fiscal_year != wanted.fiscal_year:
        return False
    if is_still_to_come(evidence) and not request.terms & _FORWARD_LOOKING:
        return False
    if asked.day and asked.day[1] and found.end and found.end != asked.end:
        return False
    if wanted.months and found.months and wanted.months != found.months:
        return False
    if found.months is None and found.end:
        closes = wanted.quarter or (wanted.months or 12) // 3
        return (found.quarter or 4) == closes
    if asked.day and not wanted.months and found.end:
        return found.end == asked.end or found.end.month == asked.day[0]
    return (found.quarter, found.months or 12) == (wanted.quarter, wanted.months or 12)


def is_still_to_come(evidence: Evidence) -> bool:
    """A year that has not ended by the report's date is a schedule, a forecast or a part year."""
    own, found = evidence.document.profile.period, evidence.cell.period
    if own is None or found is None or found.end:
        return False
    if found.fiscal_year == own.fiscal_year:
        return own.is_interim and found.months is None
    return found.fiscal_year > own.fiscal_year


def item_fit(request: Request, evidence: Evidence) -> Fit | None:
    """None if the cell is not the item asked for."""
    cell, asked, company = evidence.cell, request.terms, evidence.document.profile.company
    read = partial(read_label, company=company)
    statement = statement_titled(evidence.table_title, company)
    if request.statement and (not statement or statement[0] != request.statement):
        return None
    if request.currency and cell.unit and cell.unit.isupper() and cell.unit != request.currency:
        return None

    titles = [] if statement else evidence.table_title.split(PATH_SEPARATOR)
    groups = cell.row_path[:-1]
    outer = [text for text in (*titles, *groups) if not read(text).is_blank]
    # The header of a lone column, such as "Terms", sets it apart from nothing.
    columns = [
        c for c in map(read, cell.column_path) if evidence.table_columns > 1 or c.is_named_in(asked)
    ]
    own = [*map(read, cell.row_path[-1:]), *columns]
    if outer and all(label.is_blank for label in own):
        own.append(read(outer.pop()))
    if all(label.is_blank for label in own) or not all(label.is_named_in(asked) for label in own):
        return None

    mentioned = [label for label in map(read, outer) if label.is_named_in(asked)]
    unmentioned = [text for text in outer if read(text) not in mentioned]
    if any(_qualifies(text, asked) for text in unmentioned if text in (*titles[-1:], *groups)):
        return None
    in_table = own + [label for label in map(read, groups) if label in mentioned]
    from_titles = _unexplained(asked, in_table, statement)
    if from_titles - _in_titles(request, evidence, map(read, titles), mentioned):
        return None

    # A statement's groups only organise it, unless they subdivide one that was asked for.
    telling_groups = list(dropwhile(lambda text: statement and text in unmentioned, groups))
    own_terms = frozenset().union(*(label.terms for label in own))
    own_words = frozenset().union(*(label.words for label in own))
    return Fit(
        statement_rank=_rank(statement),
        terms_from_titles=len(from_titles),
        unmentioned_groups=sum(text in telling_groups for text in unmentioned),
        term_distance=len((own_terms ^ asked) - {"total"}),
        word_distance=len(own_words ^ set(words(request.item))),
    )


def _rank(statement: tuple[str, bool] | None) -> int:
    """Consolidated statements in their order, then other statements, then every other table."""
    if statement is None:
        return 2 * len(ORDER)
    kind, is_consolidated = statement
    return ORDER.index(kind) + (0 if is_consolidated else len(ORDER))


def _qualifies(text: str, asked: frozenset[str]) -> bool:
    """Whether a group or title turns its rows into other figures than the one asked for."""
    qualifiers = _QUALIFIER.findall(without_units(text))
    return any(not terms(qualifier) <= asked for qualifier in qualifiers)


def _unexplained(
    asked: frozenset[str], labels: Iterable[Label], statement: tuple[str, bool] | None
) -> frozenset[str]:
    """The item's terms that these labels do not account for."""
    left = asked.difference(OPTIONAL - {"expense"}, *(label.allowed for label in labels))
    if len(asked - OPTIONAL) > 1 or (statement and statement[0] == "income"):
        left -= {"expense"}
    if "per" in asked or (statement and statement[0] == "balance" and asked & _CARRIED_NET):
        left -= {"net"}
    if statement and statement[0] == "cash flow" and "dividend" in asked:
        left -= {"paid"}
    return left


def _in_titles(
    request: Request, evidence: Evidence, titles: Iterable[Label], mentioned: list[Label]
) -> frozenset[str]:
    """The terms of the document's title, and of the table's: all if mentioned, else its names."""
    document = evidence.document
    given = terms(f"{document.profile.title} {PurePosixPath(document.name).stem}")
    return given.union(
        *(t.allowed if t in mentioned else t.allowed & request.names for t in titles)
    )
