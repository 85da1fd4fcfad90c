"""Keeping answers and checks, each with a path to what it cites."""

import hashlib
import json
from typing import Any

from tieout.domain.answer import Answer
from tieout.domain.check import CheckedFigure, CheckReport
from tieout.graph import records
from tieout.graph.connection import Connection


class Answers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def save(self, answer: Answer) -> None:
        row = records.answer_row(answer, question_id(answer.question))
        self._connection.write("answers", rows=[row], run=None)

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
        self._connection.write("run", "answers", node=node, rows=rows, run=report.id)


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
