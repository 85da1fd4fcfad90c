"""Quotations and summaries as node properties, and back. This is part of the stored format."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from tieout.domain.knowledge import Place, Quote, Statement, Summary
from tieout.graph.records import Properties


def quote(text: str, places: Iterable[Sequence[Any]], chunk: str) -> Quote:
    return Quote(text, tuple(Place(*place) for place in places), chunk)


def summary_row(identity: str, summary: Summary, **more: Any) -> Properties:
    """The node, and an edge for each place that a statement rests on."""
    statements = [
        {"text": s.text, "sources": [[q.text, q.places, q.chunk] for q in s.sources]}
        for s in summary.statements
    ]
    node = {
        "id": identity,
        "kind": "Summary",
        "name": summary.title,
        "text": summary.text,
        "made_by": summary.made_by,
        "statements": json.dumps(statements, ensure_ascii=False),
    }
    evidence = [
        place._asdict() | {"statement": number}
        for number, statement in enumerate(summary.statements)
        for place in dict.fromkeys(p for source in statement.sources for p in source.places)
    ]
    return {"node": node | more, "evidence": evidence}


def statements(stored: str) -> list[Statement]:
    return [
        Statement(fields["text"], tuple(quote(*source) for source in fields["sources"]))
        for fields in json.loads(stored)
    ]
