"""Every cell that could be the item asked for. A rival left unseen is a wrong answer unnoticed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tieout.answer.item import Fit, item_fit
from tieout.answer.phrasing import LIGHT_WORDS
from tieout.answer.request import Request
from tieout.answer.subject import is_of_company
from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.evidence import Evidence, TableOutline
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Scope
from tieout.graph.store import Store
from tieout.text.labels import OPTIONAL, read_label
from tieout.text.statements import statement_titled
from tieout.text.terms import spellings

_MOST_TABLES = 2000


@dataclass(frozen=True, slots=True)
class Candidate:
    evidence: Evidence
    fit: Fit

    @property
    def magnitude(self) -> Decimal | str:
        """One table prints as a deduction what another prints as a cost, so signs are left out."""
        cell = self.evidence.cell
        return cell.text if cell.value is None else abs(cell.value) * cell.scale

    @property
    def dated_magnitude(self) -> tuple[str | None, Decimal | str]:
        period = self.evidence.cell.period
        return period.name if period else None, self.magnitude

    @property
    def row(self) -> tuple[str, int]:
        return self.evidence.table_id, self.evidence.cell.row


@dataclass(frozen=True, slots=True)
class Findings:
    """`near_rows` are rows of the primary statements that name the item and something more."""

    candidates: list[Candidate]
    near_rows: list[str]


def find(store: Store, request: Request, documents: Sequence[StoredDocument]) -> Findings:
    """The cells of the company and item, for every period."""
    own = {document.id: document for document in documents if is_of_company(request, document)}
    scope = Scope(tuple(document.name for document in own.values()))
    query = " ".join([*spellings(request.terms), request.item])
    promising: dict[str, list[str]] = {}
    near_rows: list[str] = []
    for table in store.table_outlines(query, _MOST_TABLES, scope):
        if document := own.get(table.document_id):
            company = document.profile.company
            if labels := _promising_labels(request, table, company):
                promising[table.id] = labels
            near_rows += _near_rows(request, table, company)
    fits = ((evidence, item_fit(request, evidence)) for evidence in store.cells_labelled(promising))
    candidates = [Candidate(evidence, fit) for evidence, fit in fits if fit]
    return Findings(_without_namesakes(candidates), list(dict.fromkeys(near_rows)))


def _promising_labels(request: Request, table: TableOutline, company: str | None) -> list[str]:
    def is_asked_for(text: str) -> bool:
        return read_label(text, company).is_part_of(request.terms)

    title_is_item = is_asked_for(table.title.rpartition(PATH_SEPARATOR)[2])
    return [t for t in table.labels if is_asked_for(t) or (title_is_item and t.lower() == "total")]


def _near_rows(request: Request, table: TableOutline, company: str | None) -> list[str]:
    asked = request.terms - LIGHT_WORDS - (OPTIONAL - {"expense"})
    if not asked or not statement_titled(table.title, company):
        return []
    labels = {text: read_label(text, company) for text in table.labels}
    return [
        t for t, label in labels.items() if asked <= label.terms and not label.is_named_in(asked)
    ]


def _without_namesakes(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Drop the rows that a better table of the same report contradicts in any period.

    A segment's "Revenue", or the cash flow's "Inventories", is another figure under the same
    label, also in the years for which the statement has none. A five-year summary ties, and stays.
    """
    by_period: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        cell = candidate.evidence.cell
        if cell.period and cell.value is not None:
            by_period[cell.document, cell.period.name].append(candidate)
    namesakes = set()
    for rivals in by_period.values():
        best_rank = min(candidate.fit.statement_rank for candidate in rivals)
        believed = {c.magnitude for c in rivals if c.fit.statement_rank == best_rank}
        tying = {c.row for c in rivals if c.magnitude in believed}
        namesakes |= {c.row for c in rivals} - tying
    return [candidate for candidate in candidates if candidate.row not in namesakes]
