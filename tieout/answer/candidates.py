"""Every cell that could be the item asked for. A rival left unseen is a wrong answer unnoticed."""

from collections.abc import Sequence
from dataclasses import dataclass

from tieout.answer.labels import read_label
from tieout.answer.matching import Fit, is_of_company, item_fit
from tieout.answer.question import Request
from tieout.domain.evidence import Evidence
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Scope
from tieout.graph.store import Store
from tieout.text.names import same_company
from tieout.text.terms import spellings

_MOST_TABLES = 2000


@dataclass(frozen=True, slots=True)
class Candidate:
    evidence: Evidence
    fit: Fit


def find_candidates(
    store: Store, request: Request, documents: Sequence[StoredDocument]
) -> list[Candidate]:
    """Cells of the company and item, in the years around those asked for."""
    own = [
        document
        for document in documents
        if None in (request.company, document.profile.company)
        or same_company(request.company, document.profile.company)
    ]
    companies = {document.id: document.profile.company for document in own}
    asked = request.terms
    query = " ".join([request.item, *spellings(asked), "total"])
    tables = store.table_labels(
        query, _MOST_TABLES, Scope(tuple(document.name for document in own))
    )

    def is_promising(text: str, company: str | None) -> bool:
        label = read_label(text, company)
        return text.lower() == "total" if label.is_blank else label.is_named_in(asked)

    labels = {
        table: promising
        for table, (document_id, texts) in tables.items()
        if (promising := [text for text in texts if is_promising(text, companies.get(document_id))])
    }
    years = [
        p.years[0] + shift for p in request.periods for shift in ((-1, 0, 1) if p.day else (0,))
    ]
    found = store.cells_labelled(labels, years or None)
    fits = ((e, item_fit(request, e)) for e in found if is_of_company(request, e))
    return [Candidate(evidence, fit) for evidence, fit in fits if fit]
