"""Metrics in the store.

Each document has a REPORTS edge to each of its metrics, with its own wording. The Metric shows
that of its latest report, so it is the same in whatever order documents come and go.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import date

from tieout.domain.answer import Citation
from tieout.domain.inventory import StoredDocument
from tieout.domain.metric import Metric, Reported, Wording
from tieout.graph.connection import Connection, Record
from tieout.graph.records import citation
from tieout.text.terms import terms

_BATCH = 500
_DELETIONS_A_BATCH = 2000
_WORDING = ("name", "context", "company", "statement", "scope")
# Of two reports on one period, these are the earlier: the audited accounts follow them.
_PRELIMINARY = (None, "earnings release", "8-K", "6-K")


class MetricStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, document: StoredDocument, found: Sequence[Reported]) -> None:
        """Replace a document's links."""
        if self._connection.drain("unlink_metrics", _DELETIONS_A_BATCH, document=document.id):
            self.prune()
        issuers = [asdict(issuer) for issuer in {r.issuer for r in found} if issuer]
        rows = (_row(document, reported) for reported in found)
        self._connection.write_rows("metrics", rows, _BATCH, document=document.id, issuers=issuers)

    def prune(self) -> None:
        """Delete the metrics that have no report left, and reword those whose latest is gone."""
        self._connection.drain("prune_metrics", _DELETIONS_A_BATCH)

    def wordings(
        self, documents: Sequence[StoredDocument], terms: Iterable[str] | None, as_of: date
    ) -> list[Wording]:
        """The latest first: the statements' lines, and the metrics with one of `terms`, or all."""
        ids, day = [document.id for document in documents], as_of.isoformat()
        wanted = None if terms is None else list(terms)
        found = self._connection.read("metric_wordings", documents=ids, terms=wanted, as_of=day)
        return [
            Wording(
                Metric(**r["metric"]),
                r["is_primary"],
                frozenset(r["core"]),
                r["document"],
                r["rank"],
            )
            for r in found
        ]

    def cells(self, metrics: Sequence[str]) -> dict[str, list[Citation]]:
        """By the metric's id. A statement's own cells come before those that repeat them."""
        cells: dict[str, list[Citation]] = {metric: [] for metric in metrics}
        for record in self._connection.read("metric_cells", metrics=list(metrics)):
            cells[record["id"]].append(citation(record["cell"], record["scale_in_doubt"]))
        return cells


def _row(document: StoredDocument, reported: Reported) -> Record:
    metric, is_final = reported.metric, document.profile.type not in _PRELIMINARY
    fields = metric.to_dict()
    return {
        "id": fields.pop("id"),
        "wording": {name: fields.pop(name) for name in _WORDING},
        "identity": fields,
        "report": {
            "rank": f"{reported.as_of} {is_final:d} {document.name} {document.id}",
            "as_of": reported.as_of.isoformat(),
            "is_primary": reported.is_primary,
            "core": sorted(reported.core),
            "terms": sorted(terms(metric.name) | reported.core),
        },
        "cells": list(reported.cells),
    }
