"""The items of a table that is no primary statement, and the concepts of those of its lines that
are plainly a statement's."""

import re
from collections.abc import Iterator, Sequence

from tieout.domain.document import Table
from tieout.domain.fact import Source
from tieout.ingest.facts.concepts.accounts import Accounts, among, amount_of
from tieout.ingest.facts.concepts.items import Reading, bare, item_of, subject_of
from tieout.ingest.facts.concepts.lines import Line
from tieout.text.concepts import concept_named
from tieout.text.concepts.wording import chart_terms
from tieout.text.line_labels import header_words

# These are what they say in a summary or a segment's results, whatever their figures.
_HEADLINES = frozenset(
    "revenue gross_profit operating_income ebit ebitda pretax_income net_income "
    "net_income_including_nci eps_basic eps_diluted dividends_per_share total_assets "
    "operating_cash_flow investing_cash_flow financing_cash_flow free_cash_flow net_debt "
    "capital_expenditure".split()
)
# Under these, a line is named after the statement's line that it affects, or is another company's.
_BORROWS = re.compile(
    r"hedg|derivativ|reclassif|\b(?:effects?|impacts?|sensitivit\w+|location|line items?)\b"
    r"|pro.?forma|acqui[rs]|discontinued|held.for.sale|dispos|divest|investee|associate|venture"
    r"|equity.method|variable interest|related.part|guarant|obligor|deferred (?:income )?tax"
    r"|(?:stock|share).based|restructuring|impairment|supplier|non-?gaap|adjust|fair value",
    re.I,
)
_REFERS_UP = re.compile(r"\W*(?:as an? |in )?(?:%|percent(?:age)?\b|growth\b|y/y|yoy)", re.I)
_SAYS_NOTHING = frozenset({"total", "subtotal", "net", "consolidated", "group", "amount"})


def row_readings(table: Table, lines: Sequence[Line], accounts: Accounts) -> Iterator[Reading]:
    """One for each line."""
    subject = subject_of(table)
    is_borrowed = bool(_BORROWS.search(f"{table.title} {table.caption}"))
    above: tuple[str, ...] = ()
    for line in lines:
        labels = tuple(filter(bare, (*line.groups, line.label)))
        if labels and above and _REFERS_UP.match(labels[-1]) and labels[:-1] != above:
            yield Reading(item_of((*above, labels[-1])))
            continue
        above = labels if not line.row.is_hidden else above
        source: Source = "row" if line.label else "group"
        if all({*chart_terms(label)} <= _SAYS_NOTHING for label in labels) and subject:
            labels, source = (subject, *labels), "caption"
        reading = Reading(item_of(labels), source=source)
        yield _with_concept(reading, line, labels, accounts, is_borrowed)


def column_readings(
    table: Table, rows: Sequence[Reading], lines: Sequence[Line], accounts: Accounts
) -> dict[int, Reading]:
    """By column, of a table whose rows are periods, companies or segments, and columns items."""
    heads = {column: header_words(table.headers[column]) for column in table.columns}
    named = {column: _named(words, accounts) for column, words in heads.items()}
    is_by_period = all(not bare(line.label) and line.label for line in lines)
    has_items_across = _HEADLINES & {*named.values()} and not any(row.concept for row in rows)
    if not is_by_period and not has_items_across:
        return {}
    is_borrowed = bool(_BORROWS.search(f"{table.title} {table.caption}"))
    return {
        column: Reading(item, None if is_borrowed else named[column], "column")
        for column, words in heads.items()
        if (item := item_of(words))
    }


def _named(labels: Sequence[str], accounts: Accounts) -> str | None:
    concept = concept_named(" ".join(map(bare, labels))) if labels else None
    return concept and among(concept, accounts.concepts)


def _with_concept(
    reading: Reading, line: Line, labels: tuple[str, ...], accounts: Accounts, is_borrowed: bool
) -> Reading:
    """That of the statement's line whose words and figure it has, or else the one that it names."""
    if not labels:
        return reading
    named = (_named(labels[-2:], accounts) if labels[1:] else None) or _named(labels[-1:], accounts)
    alike = sorted(accounts.worded.get(chart_terms(labels[-1]), ()))
    for concept in filter(None, [named, *alike]):
        stated = accounts.amounts.get(concept, ())
        if equal := [cell for cell in line.row.cells if amount_of(cell) in stated]:
            # Beside it may stand an allowance or a maturity, which is another thing.
            heads = frozenset(header_words(cell.column_path) for cell in equal)
            return reading._replace(concept=concept, heads=None if concept in _HEADLINES else heads)
    if not named or is_borrowed or not bare(line.label) or any(map(_BORROWS.search, line.groups)):
        return reading
    is_only_source = not accounts.lines and not any(map(concept_named, line.groups))
    return reading._replace(concept=named) if named in _HEADLINES or is_only_source else reading
