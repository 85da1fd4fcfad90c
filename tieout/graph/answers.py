"""Keeping answers and checks, each with a path to what it cites."""

import hashlib

from tieout.domain.answer import Answer
from tieout.graph import records
from tieout.graph.connection import Connection


class Answers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def save(self, answer: Answer) -> None:
        row = records.answer_row(answer, question_id(answer.question))
        self._connection.write("answers", rows=[row], run=None)


def question_id(question: str) -> str:
    return "question:" + hashlib.sha256(question.encode()).hexdigest()[:16]
