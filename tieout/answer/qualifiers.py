"""A figure that is of a part, a plan or another company answers only who asks for that."""

import re
from collections.abc import Iterator, Sequence

from tieout.domain.answer import Citation, Claim
from tieout.domain.fact import Fact
from tieout.domain.inventory import StoredDocument
from tieout.domain.period import Period
from tieout.text.names import companies_named, same_company
from tieout.text.terms import terms

_PARTS = ("segment", "geography", "product", "entity")
# The words by which a question or a sentence asks for such a figure.
_ASKING = {
    "budget": r"budget|plan|target",
    "guidance": r"guid|outlook|forecast|expect|estimat|project|will\b|\d[EF]\b",
    "pro forma": r"pro[- ]?forma",
    "constant currency": r"constant|currency|\bfx\b|organic",
    "adjusted": r"adj|non[- ]?(?:gaap|ifrs)|underlying|organic|core|like|normali|comparable|before"
    r"|excl|\bpre[- ]",
    "as first reported": r"report|previous|original|before|stated",
    "adjustment": r"adjust|restate|correct|revis|reclass|effect|impact",
}
_THE_PARENT = re.compile(r"(?i)parent|stand-?alone|unconsolidated|company[- ]only|holding company")
_AS_IT_WAS = re.compile(r"(?i)\b(?:as|originally|previously|first) (?:reported|stated|published)")
_RESTATED = re.compile(r"(?i)restated|recast|revised")
_LATEST = re.compile(r"(?i)\b(?:latest|most recent)\b(?!.*\b(?:year|annual|FY|10-K))")
_OF_ANY_MEMBER = terms("segment total group company business division region net the other")


def unasked(words: str, claim: Claim, documents: Sequence[StoredDocument]) -> str | None:
    """The doubt about a figure whose cells all have a qualifier that the words do not ask for.

    Cells that differ in it, as the terms of a sum over segments do, raise no doubt.
    """
    cells = [source for source in claim.citations if isinstance(source, Citation)]
    if claim.value is None or not cells:
        return None
    if _AS_IT_WAS.search(words) and all(_RESTATED.search(cell.column_label) for cell in cells):
        return "the figure is the restated one, and the one first reported was asked for"
    if _LATEST.search(words) and (later := _later_report(cells, documents)):
        return f"the latest figure was asked for, and {later} is of a later period"
    issuers = {document.name: document.profile.company for document in documents}
    each = (set(_unasked(words, cell.fact, issuers.get(cell.document))) for cell in cells)
    shared = set.intersection(*each)
    return f"the figure is {min(shared)}, which was not asked for" if shared else None


def _unasked(words: str, fact: Fact, issuer: str | None) -> Iterator[str]:
    company = fact.company
    if company and not same_company(company, issuer) and not companies_named(words, [company])[0]:
        yield f"that of {company}"
    for axis, member in fact.dimensions or ():
        named = (terms(member) - _OF_ANY_MEMBER or terms(member)) & terms(words)
        is_the_parent = (
            axis == "entity" and _THE_PARENT.search(member) and _THE_PARENT.search(words)
        )
        if axis in _PARTS and not named and not is_the_parent:
            yield f"of the {axis} “{member}”"
    for qualifier in (fact.basis, fact.version):
        if qualifier in _ASKING and not re.search(_ASKING[qualifier], words, re.I):
            yield "an adjustment" if qualifier == "adjustment" else f"marked “{qualifier}”"


def _later_report(cells: Sequence[Citation], documents: Sequence[StoredDocument]) -> str | None:
    """A report of the same company whose period ends after those of all the cells."""

    def place(period: Period) -> tuple[int, int]:
        return period.fiscal_year, period.quarter or (period.months or 12) // 3

    cited = {cell.document for cell in cells}
    companies = {document.profile.company for document in documents if document.name in cited}
    last = max((place(cell.period) for cell in cells if cell.period), default=None)
    for document in documents:
        own = document.profile.period
        if last and own and document.profile.company in companies and place(own) > last:
            return document.name
    return None
