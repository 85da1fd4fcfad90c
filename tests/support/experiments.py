"""A small fictional corpus, question files about it, and retrievers that are told what to find."""

import json

from tests.support.reports import annual_report, write
from tieout import datasets
from tieout.retrievers import Hit

QUILL, HERON = "quill-2023.md", "heron-2023.md"
REVENUE = {
    "id": "revenue",
    "question": "What was Quill Paper's revenue in 2023?",
    "answer": "$1,200 million",
    "documents": [QUILL],
    "cells": [{"document": QUILL, "text": "$1,200", "row_label": "Revenue"}],
}
CHANGE = {
    "id": "change",
    "question": "By how much did Heron Rail's revenue change from 2022 to 2023?",
    "answer": "$50 million",
    "family": "arithmetic",
    "documents": [HERON],
    "cells": [{"document": HERON, "text": text} for text in ("$450", "$400")],
}


def two_reports(corpus, folder):
    cause = "## Review\n\nRevenue rose by $200 million because a second mill opened in Norway."
    corpus.ingest(
        write(folder, QUILL, annual_report(extra=cause)),
        write(folder, HERON, annual_report("Heron Rail Inc.", rows={"Revenue": ("$450", "$400")})),
    )
    return corpus


def lines(folder, name, *rows):
    return write(folder, name, "".join(json.dumps(row) + "\n" for row in rows))


def asked(folder, *rows):
    return datasets.load(lines(folder, "questions.jsonl", *rows))


class Printing:
    """Finds the chunks that print some text, whatever is asked."""

    def __init__(self, text):
        self.text, self.asked = text, []

    def retrieve(self, question, *, k, scope, corpus):
        self.asked.append(question)
        rows = corpus.cypher(
            "MATCH (c:Chunk) WHERE c.text CONTAINS $text RETURN c.id AS id, c.document AS document,"
            " c.page AS page, c.text AS text ORDER BY document DESC, id",
            text=self.text,
        )
        return [Hit(kind="chunk", score=1.0, **row) for row in rows]
