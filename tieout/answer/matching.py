"""Whether a cell is the figure that a request names. The reader and the verifier share this test.

It cuts both ways: the cell's labels must account for every word of the item, and the item for
every word of the labels. So "revenue" is not "Deferred revenue", and an unknown company's name
is a word that nothing accounts for.
"""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from tieout.answer.labels import OPTIONAL, Label, read_label
from tieout.answer.question import Request
from tieout.answer.statements import ORDER, statement_titled
from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.evidence import Evidence
from tieout.domain.period import Period
from tieout.text.names import name_words, same_company
from tieout.text.periods import PeriodParts
from tieout.text.terms import terms, words

# A group or title with one of these turns its rows into other figures than their labels say.
_QUALIFIER = re.compile(
    r"\b(?:changes? in|increase|decrease|per (?:\w+ )?share|percent\w*|pro forma|non-?gaap|adjusted"
    r"|deferred tax|discontinued|held for sale|acquired|assumed|guidance|outlook|average)\b|%",
    re.I,
)
_FORWARD_LOOKING = terms("due; expected; estimated; future; maturities; guidance; outlook")


@dataclass(frozen=True, slots=True, order=True)
class Fit:
    """How far a matching cell is from the plainest reading. Less is better, field by field."""

    statement_rank: int
    unmentioned_groups: int
    word_distance: int

    @property
    def is_primary(self) -> bool:
        return self.statement_rank < 2 * len(ORDER)


def is_of_company(request: Request, evidence: Evidence) -> bool:
    profile = evidence.document.profile
    if request.company is None or profile.company:
        return request.company is None or same_company(request.company, profile.company)
    return set(name_words(request.company)) <= set(
        name_words(f"{profile.title} {evidence.document.name}")
    )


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
    statement = statement_titled(evidence.table_title)
    if request.statement and (not statement or statement[0] != request.statement):
        return None
    if request.currency and cell.unit and cell.unit.isupper() and cell.unit != request.currency:
        return None

    titles = [] if statement else evidence.table_title.split(PATH_SEPARATOR)
    outer = [
        text for text in (*titles, *cell.row_path[:-1]) if not read_label(text, company).is_blank
    ]
    columns = [read_label(text, company) for text in cell.column_path]
    own = [read_label(text, company) for text in cell.row_path[-1:]]
    own += [c for c in columns if evidence.table_columns > 1 or c.is_named_in(asked)]
    if all(label.is_blank for label in own):
        if not outer:
            return None
        own.append(read_label(outer.pop(), company))
    if not all(label.is_named_in(asked) for label in own):
        return None

    around = [read_label(text, company) for text in outer]
    mentioned = [label for label in around if label.is_named_in(asked)]
    unmentioned = [text for text in outer if read_label(text, company) not in mentioned]
    nearest = [text for text in unmentioned if text in cell.row_path or text == titles[-1]]
    if not all(_is_harmless(text, asked, cell.row_path) for text in nearest):
        return None
    if _unexplained(request, evidence, own + mentioned, around):
        return None

    literal = frozenset().union(*(label.literal for label in own + mentioned))
    rank = 2 * len(ORDER)
    if statement:
        rank = ORDER.index(statement[0]) + (0 if statement[1] else len(ORDER))
    groups = 0 if statement else sum(text in cell.row_path for text in unmentioned)
    return Fit(rank, groups, len((literal ^ set(words(request.item))) - {"total"}))


def _is_harmless(text: str, asked: frozenset[str], row_path: tuple[str, ...]) -> bool:
    """Whether a group can go unmentioned. A row that is a total of its own stands apart from it."""
    qualifiers = [terms(found) for found in _QUALIFIER.findall(re.sub(r"\(.*?\)", "", text))]
    is_statement_total = bool(row_path) and "cashflow" in terms(row_path[-1])
    return is_statement_total or all(qualifier <= asked for qualifier in qualifiers)


def _unexplained(
    request: Request, evidence: Evidence, named: list[Label], around: list[Label]
) -> frozenset[str]:
    """The item's words that nothing about the cell accounts for."""
    document = evidence.document
    nearby = frozenset().union(*(label.allowed for label in around))
    source = terms(f"{document.profile.title} {PurePosixPath(document.name).stem}")
    left = request.terms.difference(source, *(label.allowed for label in named))
    left -= nearby & (request.names | OPTIONAL)
    if len(request.terms - OPTIONAL) > 1:
        left -= {"expense"}
    if "per" in request.terms:
        left -= {"net"}
    return left - (OPTIONAL - {"expense"})
