"""Every cell that could be the item asked for. A rival left unseen is a wrong answer unnoticed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain

from tieout.answer.lines.item import Fit, item_fit, may_hold
from tieout.answer.lines.phrasing import LIGHT_WORDS
from tieout.answer.lines.request import Request
from tieout.answer.lines.subject import is_of_company
from tieout.answer.visibility import Visibility, VisibleSources
from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.evidence import Evidence, TableOutline
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Scope
from tieout.graph.store import Store
from tieout.text.labels import OPTIONAL, read_label
from tieout.text.statements import statement_titled
from tieout.text.terms import spellings, words

# Looking for a whole sentence among the labels would cost a query, and find nothing.
_LONGEST_ITEM = 12
_OF_A_SENTENCE = frozenset(
    words("who where whether why how any main biggest most least should would")
)
_MOST_TABLES = 2000

_Key = tuple[str | None, frozenset[str]]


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


class Finder:
    """Reads each table's outline and each label's cells once, however many requests need them."""

    def __init__(
        self, store: Store, documents: Sequence[StoredDocument], visibility: Visibility
    ) -> None:
        self._sources = VisibleSources(store.sources, visibility)
        self._store, self._documents = store, {document.id: document for document in documents}
        self._labels: dict[_Key, dict[str, list[str]]] = {}
        self._outlines: dict[_Key, list[TableOutline]] = {}
        self._cells: dict[tuple[str, str], list[Evidence]] = {}
        self._findings: dict[Request, Findings] = {}

    def documents_of(self, company: str | None) -> list[StoredDocument]:
        return [d for d in self._documents.values() if is_of_company(company, d)]

    def fetch(self, requests: Iterable[Request]) -> None:
        """Asking for several at once saves round trips."""
        by_company: dict[str | None, dict[_Key, Request]] = defaultdict(dict)
        for request in requests:
            if len(request.terms) > _LONGEST_ITEM or request.words & _OF_A_SENTENCE:
                self._labels[_key(request)], self._outlines[_key(request)] = {}, []
            elif _key(request) not in self._labels:
                by_company[request.company][_key(request)] = request
        for company, own in by_company.items():
            self._read_outlines(company, list(own.values()))
        wanted: dict[str, set[str]] = defaultdict(set)
        for key in (key for own in by_company.values() for key in own):
            for table, labels in self._labels[key].items():
                wanted[table].update(labels)
        self._read_cells(wanted)

    def findings(self, request: Request) -> Findings:
        """The cells of the company and item, for every period."""
        request = replace(request, operation="lookup", periods=())
        if request not in self._findings:
            self.fetch([request])
            self._findings[request] = self._found(request)
        return self._findings[request]

    def _read_cells(self, labels: Mapping[str, Iterable[str]]) -> None:
        wanted = {
            table: unread
            for table, own in labels.items()
            if (unread := {label for label in own if (table, label) not in self._cells})
        }
        self._cells |= {(table, label): [] for table in wanted for label in wanted[table]}
        for evidence in self._sources.labelled(wanted, self._documents):
            table, cell = evidence.table_id, evidence.cell
            for label in wanted[table].intersection(cell.row_path + cell.column_path):
                self._cells[table, label].append(evidence)

    def _read_outlines(self, company: str | None, requests: Sequence[Request]) -> None:
        own = {document.id: document for document in self.documents_of(company)}
        scope = Scope(tuple(document.name for document in own.values()))
        texts = (text for request in requests for text in [*spellings(request.terms), request.item])
        found = self._store.table_outlines(" ".join(dict.fromkeys(texts)), _MOST_TABLES, scope)
        tables = [table for table in found if table.document_id in own]
        for request in requests:
            self._labels[_key(request)] = {
                table.id: labels
                for table in tables
                if (labels := _promising_labels(request, table, own[table.document_id]))
            }
            self._outlines[_key(request)] = tables

    def _found(self, request: Request) -> Findings:
        cells = {
            evidence.cell.id: evidence
            for table, labels in self._labels[_key(request)].items()
            for label in labels
            for evidence in self._cells[table, label]
        }
        fits = ((evidence, item_fit(request, evidence)) for evidence in cells.values())
        candidates = [Candidate(evidence, fit) for evidence, fit in fits if fit]
        tables = self._outlines[_key(request)]
        near = {table.id: _near_rows(request, table, self._issuer(table)) for table in tables}
        if not any(candidate.fit.is_primary for candidate in candidates):
            # Here they cast doubt on a cell, and an outline has the labels of hidden rows too.
            self._read_cells(near)
            near = {t: [row for row in rows if self._cells[t, row]] for t, rows in near.items()}
        return Findings(_without_namesakes(candidates), list(dict.fromkeys(chain(*near.values()))))

    def _issuer(self, table: TableOutline) -> str | None:
        return self._documents[table.document_id].profile.company


def _key(request: Request) -> _Key:
    return request.company, request.terms


def _promising_labels(request: Request, table: TableOutline, document: StoredDocument) -> list[str]:
    if not may_hold(request, table, document):
        return []
    asked, company = request.terms, document.profile.company

    def is_asked_for(text: str) -> bool:
        return read_label(text, company).is_part_of(asked)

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
