"""The concepts of a balance sheet's lines, which depend on their side and on being current.

Headings are worded in many ways and their extent is a guess, so totals count for more.
"""

import re
from collections.abc import Iterator, Sequence

from tieout.ingest.facts.concepts.lines import Line, Placed
from tieout.text.concepts.chart import concept_named, concept_placed

CURRENT = re.compile(r"(?<!non-)(?<!non )\bcurrent\b|within one year|kurzfristig|umlaufverm", re.I)
LASTING = re.compile(
    r"non-? ?current|long[- ]term|after (?:more than )?one year|fixed assets|langfristig"
    r"|anlageverm",
    re.I,
)
_SIDES = {
    "liabilities": re.compile(r"liabilit|creditors|passiva|schulden|verbindlichkeiten", re.I),
    "equity": re.compile(
        r"\b(?:equity|deficit)\b(?! (?:securities|investments|method))|capital and reserves"
        r"|eigenkapital",
        re.I,
    ),
    "assets": re.compile(r"assets|aktiva|vermögen", re.I),
}
# The side and the term of the lines that follow each total.
_AFTER = {
    "current_assets": ("assets", "non-current"),
    "noncurrent_assets": ("assets", ""),
    "total_assets": ("liabilities", ""),
    "current_liabilities": ("liabilities", "non-current"),
    "noncurrent_liabilities": ("liabilities", ""),
    "net_current_assets": ("liabilities", "non-current"),
    "total_liabilities": ("equity", ""),
    "net_assets": ("equity", ""),
}
_PERMANENT = re.compile(r"(?:stock|share)holders\W+(?:(?:equity|deficit)\W*)+", re.I)
_OWED = frozenset({"liability", "payable", "debt", "provision"})


def placed(lines: Sequence[Line]) -> Iterator[Placed]:
    is_permanent = False
    for line, zone in zip(lines, zones(lines), strict=True):
        is_permanent = is_permanent or any(map(_PERMANENT.fullmatch, line.headings))
        concept = _concept(line, zone)
        # Convertible preferred stock is temporary equity only above the shareholders' own heading.
        if concept == "temporary_equity" and is_permanent and "preferred" in line.terms:
            concept = "preferred_stock"
        yield Placed(line, zone, concept)


def zones(lines: Sequence[Line]) -> Iterator[str]:
    """For each line: "equity", or "current", "non-current" or "unclassified" and its side."""
    totals = [concept_placed(line.full_terms, ("balance",)) for line in lines]
    is_classified = any(total and "current" in total for total in totals) or any(
        CURRENT.search(heading) for line in lines for heading in line.headings
    )
    lasting = "non-current" if is_classified else "unclassified"
    side, term = "assets", ""
    for at, line in enumerate(lines):
        for heading in line.headings:
            side, term = _headed(heading, side, term)
        closing = next((total for total in totals[at:] if total in _AFTER), None)
        if closing == f"current_{side}":
            is_current = term != "non-current" or not any(map(LASTING.search, line.groups))
        else:
            is_current = term == "current"
        yield side if side == "equity" else f"{'current' if is_current else lasting} {side}"
        if "total" in line.full_terms or totals[at] != "noncurrent_liabilities":
            side, term = _AFTER.get(totals[at] or "", (side, term))


def _headed(heading: str, side: str, term: str) -> tuple[str, str]:
    named = next((name for name, pattern in _SIDES.items() if pattern.search(heading)), side)
    if CURRENT.search(heading):
        return named, "current"
    if LASTING.search(heading):
        return named, "non-current"
    return named, term if named == side else ""


def _concept(line: Line, zone: str) -> str | None:
    terms = line.full_terms
    if "per" in terms and "asset" in terms:
        return concept_named("net asset value per share")
    term, _, side = zone.rpartition(" ")
    if side == "equity":
        # "Class A" under "Common stock"
        is_bare = "class" in terms and "share" not in terms
        within = (*line.heading_terms, *terms) if is_bare else terms
        return concept_placed(within, ("balance", "equity"))
    # British accounts set creditors against the assets.
    if terms[:1] == ("payable",):
        side = "liabilities"
    if term == "unclassified" and "portion" in terms:
        term = "current"
    # Equity often has no heading.
    may_be_equity = side == "liabilities" and not _OWED & {*terms}
    if may_be_equity and (found := concept_placed(terms, ("balance", "equity"))):
        return found
    return concept_placed(terms, ("balance", side, f"{term} {side}"))
