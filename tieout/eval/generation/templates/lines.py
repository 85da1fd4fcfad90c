"""The metrics that a few words name beyond doubt, with the figures on which all reports agree."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from tieout.answer.series import by_company
from tieout.answer.series.points import agree
from tieout.domain.answer import Citation
from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.inventory import StoredDocument
from tieout.domain.metric import Metric, Wording
from tieout.graph.metrics import MetricStore
from tieout.graph.store import Store
from tieout.text.terms import terms

_STATEMENTS = {
    "income": "income statement",
    "balance": "balance sheet",
    "comprehensive": "statement of comprehensive income",
    "cash flow": "cash flow statement",
}
_SAYS_NOTHING = terms("other others net total subtotal basic diluted current items of which")
_HAS_A_FIGURE = re.compile(r"\d{3}|\d[.,]\d")
_MOST_WORDS = 14


@dataclass(frozen=True, slots=True)
class Printed:
    """A period's figure. `others` are the cells that print it too, the latest report's first."""

    period: str
    cell: Citation
    others: tuple[Citation, ...]

    @property
    def documents(self) -> list[str]:
        return [cell.document for cell in (self.cell, *self.others)]

    def as_in(self, document: str) -> "Printed":
        cell, *others = sorted((self.cell, *self.others), key=lambda c: c.document != document)
        return Printed(self.period, cell, tuple(others))


@dataclass(frozen=True, slots=True)
class Line:
    """`items` are what each report calls it. `figures` run from the earliest period."""

    company: str
    items: Mapping[str, str]
    is_a_balance: bool
    figures: tuple[Printed, ...]


def lines_by_company(store: Store, documents: Sequence[StoredDocument]) -> list[list[Line]]:
    """Those of a company's statements, or of its other tables if it has no statements."""
    metrics = MetricStore(store.connection)
    found = (
        list(_lines(company, metrics.wordings(own, None, date.max), metrics))
        for company, own in by_company(documents).items()
    )
    return list(filter(None, found))


def _lines(company: str, wordings: Sequence[Wording], store: MetricStore) -> Iterator[Line]:
    meant = [wording for wording in wordings if wording.is_primary] or wordings
    latest = {wording.metric.id: wording.metric for wording in reversed(meant)}
    plain = [m for m in latest.values() if (m.scope, m.basis) == ("group", "reported")]
    alike = Counter((m.name.casefold(), m.frequency) for m in plain)
    is_shared = {m.id: alike[m.name.casefold(), m.frequency] > 1 for m in plain}
    items = {m.id: _item(m, is_shared[m.id]) for m in plain}
    rivals = Counter((items[m.id].casefold(), m.frequency) for m in plain)
    named = [m for m in plain if rivals[items[m.id].casefold(), m.frequency] == 1 and _is_apt(m)]
    ranks = {wording.document: wording.rank for wording in wordings}
    cells = store.cells([metric.id for metric in named])
    for metric in sorted(named, key=lambda metric: metric.id):
        worded = {w.document: w.metric for w in wordings if w.metric.id == metric.id}
        names = {document: _item(m, is_shared[metric.id]) for document, m in worded.items()}
        own = (cell for cell in cells[metric.id] if cell.document in names)
        figures = _figures(sorted(own, key=lambda c: ranks[c.document], reverse=True), metric)
        if figures:
            yield Line(company, names, metric.statement == "balance", figures)


def _is_apt(metric: Metric) -> bool:
    return (
        metric.frequency in ("year", "quarter")
        and bool(terms(metric.name) - _SAYS_NOTHING)
        and len(metric.name.split()) <= _MOST_WORDS
        and not _HAS_A_FIGURE.search(metric.name)
    )


def _item(metric: Metric, is_shared: bool) -> str:
    """A cash flow statement's "Inventories" are a movement, so its lines always name it."""
    name = f"“{metric.name.replace(PATH_SEPARATOR, ': ')}”"
    if metric.context:
        return f"{name} under “{metric.context.replace(PATH_SEPARATOR, ': ')}”"
    if metric.statement and (is_shared or metric.statement not in ("income", "balance")):
        return f"{name} in the {_STATEMENTS[metric.statement]}"
    return name


def _figures(cells: Sequence[Citation], metric: Metric) -> tuple[Printed, ...]:
    """None that was restated or is in doubt, and none below 0, whose sign is a convention."""
    by_period: dict[tuple[int, int], list[Citation]] = defaultdict(list)
    for cell in cells:
        if cell.period:
            quarter = cell.period.quarter or (4 if metric.frequency == "quarter" else 0)
            by_period[cell.period.fiscal_year, quarter].append(cell)
    return tuple(
        Printed(f"Q{quarter} " * bool(quarter) + f"FY{year}", first, tuple(others))
        for (year, quarter), (first, *others) in sorted(by_period.items())
        if all(
            (c.value or 0) > 0 and agree(c, first) and not (c.warnings or c.correction)
            for c in (first, *others)
        )
    )
