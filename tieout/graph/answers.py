"""Keeping answers and checks, each with a path to what it cites."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from tieout.domain.answer import Answer
from tieout.domain.check import CheckedFigure, CheckReport
from tieout.graph import records
from tieout.graph.connection import Connection, Record
from tieout.graph.erasure import erase

_ROWS_A_BATCH = 500


class Answers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def save(self, answer: Answer, shown: Sequence[str] = ()) -> None:
        """`shown` names the documents that its reader could see. An uncited claim goes with any."""
        row = records.answer_row(answer, question_id(answer.question))
        if shown and not all(claim.citations for claim in answer.claims):
            row["node"]["shown"] = list(shown)
        self._erase_if_removed(self._connection.write("answers", rows=[row], run=None))

    def save_check(self, report: CheckReport) -> None:
        """A run that produced an answer for each figure, to the question that its sentence is."""
        rows = [_figure_row(f"{report.id}:{n}", figure) for n, figure in enumerate(report.figures)]
        node = {
            "id": report.id,
            "name": f"check {report.memo}",
            "kind": "check",
            "memo": report.memo,
            "sha256": report.sha256,
            "checked_at": report.checked_at,
            "ties": report.ties,
            "sources": json.dumps(dict(report.sources), ensure_ascii=False),
        }
        stale = self._connection.write("run", "answers", node=node, rows=rows, run=report.id)
        self._erase_if_removed(stale)

    def save_rows(self, rows: Sequence[Record], run: str) -> None:
        """The answers of an experiment."""
        for start in range(0, len(rows), _ROWS_A_BATCH):
            batch = rows[start : start + _ROWS_A_BATCH]
            self._erase_if_removed(self._connection.write("answers", rows=batch, run=run))

    def _erase_if_removed(self, stale_claims: Sequence[Record]) -> None:
        """A document may have been removed while the answer was worked out."""
        cited = {c["document"] for claim in stale_claims for c in json.loads(claim["stale"])}
        gone = [
            name for name in cited if not self._connection.read("document_named", document=name)
        ]
        erase(self._connection, gone, {})


def _figure_row(identity: str, figure: CheckedFigure) -> dict[str, Any]:
    claims = (figure.expected,) if figure.expected else ()
    status = figure.expected.status if figure.expected else "no_answer"
    answer = Answer(identity, figure.sentence, status, None, figure.reason, claims)
    row = records.answer_row(answer, question_id(figure.sentence))
    row["node"] |= {"figure": figure.text, "start": figure.start, "end": figure.end}
    row["node"] |= {"outcome": figure.status, "name": f"{figure.text}: {figure.status}"}
    return row


def question_id(question: str) -> str:
    return "question:" + hashlib.sha256(question.encode()).hexdigest()[:16]
