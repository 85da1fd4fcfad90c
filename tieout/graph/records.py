"""Domain values as node properties, and back. This is the stored format."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from tieout.domain.answer import MARK_WARNINGS, NO_SCALE, Answer, Citation, Source, Span
from tieout.domain.correction import Correction
from tieout.domain.document import Box, Cell, Profile, ProseFigure, Table, box_list, decimal_text
from tieout.domain.fact import Fact
from tieout.domain.inventory import StoredDocument
from tieout.domain.overrides import Overrides
from tieout.domain.period import FiscalCalendar, Period
from tieout.domain.tag import Tag
from tieout.text.units import is_currency

Properties = dict[str, Any]


def document_key(name: str) -> str:
    """A document's name as one token, by which both kinds of index can filter."""
    return "d" + hashlib.sha256(name.encode()).hexdigest()[:20] + "0"


def document_properties(document: StoredDocument) -> Properties:
    profile = document.profile
    return {
        "id": document.id,
        "name": document.name,
        "sha256": document.sha256,
        "pages": document.pages,
        "title": profile.title,
        "company": profile.company,
        "type": profile.type,
        "language": profile.language,
        "names": list(profile.names),
        "tickers": list(profile.tickers),
        "currency": profile.currency,
        "has_facts": True,
        "reader": document.reader,
        "path": document.path,
        "overrides": json.dumps(document.overrides.to_dict(), ensure_ascii=False),
        "unread_pages": list(document.unread_pages),
        "warnings": list(document.warnings),
        "year_end_month": profile.calendar.end_month,
        "year_named_for_start": profile.calendar.named_for_start,
        "year_end_is_assumed": profile.calendar.is_assumed,
        **_period_properties(profile.period),
    }


def stored_document(node: Properties) -> StoredDocument:
    is_assumed = node.get("year_end_is_assumed", False)
    calendar = FiscalCalendar(node["year_end_month"], node["year_named_for_start"], is_assumed)
    profile = Profile(
        node["title"],
        node.get("company"),
        _period(node),
        calendar,
        node.get("type"),
        node.get("language"),
        tuple(node.get("names", ())),
        tuple(node.get("tickers", ())),
        node.get("currency"),
    )
    return StoredDocument(
        node["id"],
        node["name"],
        node["sha256"],
        node["pages"],
        profile,
        reader=node["reader"],
        path=node.get("path"),
        overrides=Overrides(**json.loads(node.get("overrides", "{}"))),
        unread_pages=tuple(node.get("unread_pages", ())),
        warnings=tuple(node["warnings"]),
    )


def table_properties(table: Table) -> Properties:
    """Those that can change while the table stays in the store."""
    footing = table.footing
    return {
        "statement": table.statement,
        "scale_in_doubt": table.scale_in_doubt,
        "foots": not footing.unfooted if footing.checked else None,
        "totals_footed": footing.footed,
        "totals_unfooted": footing.unfooted,
    }


def figure_properties(figure: ProseFigure) -> Properties:
    return {
        "start": figure.start,
        "end": figure.end,
        "text": figure.text,
        "value": decimal_text(figure.value),
        "number": float(figure.value),
        "unit": figure.unit,
        "scale": figure.scale,
        **fact_properties(figure.fact),
        **_period_properties(figure.period),
    }


def prose_figure(node: Properties) -> ProseFigure:
    printed = node["start"], node["end"], node["text"], Decimal(node["value"])
    return ProseFigure(*printed, node.get("unit"), node["scale"], _period(node), stored_fact(node))


def cell_properties(cell: Cell) -> Properties:
    return {
        "page": cell.page,
        "row": cell.row,
        "column": cell.column,
        "text": cell.text,
        "name": cell.text,  # Browser captions a node with its name.
        "row_label": cell.row_label,
        "column_label": cell.column_label,
        "row_path": list(cell.row_path),
        "column_path": list(cell.column_path),
        "value": decimal_text(cell.value),
        "number": None if cell.value is None else float(cell.value),
        "unit": cell.unit,
        "scale": cell.scale,
        "bbox": box_list(cell.bbox),
        "marks": list(cell.marks) or None,
        "address": cell.address,
        "concept": cell.xbrl and cell.xbrl.concept,
        "xbrl": cell.xbrl and json.dumps(cell.xbrl.to_dict()),
        "correction": cell.correction and json.dumps(cell.correction.to_dict(), ensure_ascii=False),
        **fact_properties(cell.fact),
        **_period_properties(cell.period),
    }


def fact_properties(fact: Fact) -> Properties:
    """An unknown aspect has no property. `concept` is the filer's, so ours is `chart_concept`."""
    axes = fact.dimensions
    return {
        "company": fact.company,
        "item": fact.item,
        "chart_concept": fact.concept,
        "dimensions": None if axes is None else [f"{axis}={member}" for axis, member in axes],
        "basis": fact.basis,
        "version": fact.version,
        "fact_kind": fact.kind,
        "sources": " ".join(f"{aspect}={source}" for aspect, source in fact.sources.items())
        or None,
    }


def stored_fact(node: Properties) -> Fact:
    def pairs(texts: Iterable[str]) -> tuple[Any, ...]:
        return tuple(tuple(text.split("=", 1)) for text in texts)

    return Fact(
        node.get("company"),
        node.get("item"),
        node.get("chart_concept"),
        pairs(node["dimensions"]) if "dimensions" in node else None,
        node.get("basis"),
        node.get("version"),
        node.get("fact_kind"),
        dict(pairs(node.get("sources", "").split())),
    )


def citation(node: Properties, scale_in_doubt: bool = False) -> Citation:
    fact, unit = stored_fact(node), node.get("unit")
    lacks_scale = (is_currency(unit) or unit == "shares") and "scale" not in fact.sources
    marks = tuple(node.get("marks", ()))
    correction = (
        Correction.from_dict(json.loads(node["correction"])) if "correction" in node else None
    )
    warnings = [MARK_WARNINGS[mark] for mark in marks]
    if correction:
        warnings.append(str(correction))
    elif scale_in_doubt and lacks_scale and node["scale"] == 1:
        warnings.append(NO_SCALE)
    return Citation(
        warnings=tuple(warnings),
        id=node["id"],
        document=node["document"],
        page=node["page"],
        row=node["row"],
        column=node["column"],
        row_path=tuple(node["row_path"]),
        column_path=tuple(node["column_path"]),
        text=node["text"],
        value=Decimal(node["value"]) if "value" in node else None,
        unit=node.get("unit"),
        scale=node["scale"],
        period=_period(node),
        bbox=Box(*node["bbox"]) if "bbox" in node else None,
        marks=marks,
        address=node.get("address"),
        xbrl=Tag.from_dict(json.loads(node["xbrl"])) if "xbrl" in node else None,
        correction=correction,
        fact=fact,
    )


def _answer_properties(answer: Answer) -> Properties:
    fields = answer.to_dict()
    for held_by_other_nodes in ("question", "claims", "citations"):
        del fields[held_by_other_nodes]
    # The texts of hits are no evidence, and would outlive the removal of their documents.
    del fields["nearest"], fields["browser"]
    return _flat(fields) | {"name": answer.status}


def answer_row(answer: Answer, question_id: str) -> Properties:
    return {
        "node": _answer_properties(answer),
        "question": {"id": question_id, "text": answer.question},
        "claims": list(_claim_rows(answer)),
    }


def _claim_rows(answer: Answer) -> Iterator[Properties]:
    for position, claim in enumerate(answer.claims):
        fields = _flat(claim.to_dict())
        node = fields | {"id": f"{answer.id}:{position}", "name": fields["value"] or claim.text}
        yield {"node": node, "cites": [{"id": c.id, "edge": _edge(c)} for c in claim.citations]}


def _edge(cited: Source) -> Properties:
    offsets = {"start": cited.start, "end": cited.end} if isinstance(cited, Span) else {}
    return {"text": cited.text} | offsets


def _flat(fields: Properties) -> Properties:
    """A property cannot hold maps, so programs and the copies of what is cited are kept as JSON."""
    return {
        key: json.dumps(v, ensure_ascii=False) if type(v) is list else v
        for key, v in fields.items()
    }


def _period_properties(period: Period | None) -> Properties:
    if period is None:
        return {}
    return {
        "period": period.label,
        "fiscal_year": period.fiscal_year,
        "quarter": period.quarter,
        "months": period.months,
        "period_start": period.start and period.start.isoformat(),
        "period_end": period.end and period.end.isoformat(),
    }


def _period(node: Properties) -> Period | None:
    if "fiscal_year" not in node:
        return None
    start, end = (
        date.fromisoformat(node[key]) if key in node else None
        for key in ("period_start", "period_end")
    )
    return Period(
        node["period"], node["fiscal_year"], node.get("quarter"), node.get("months"), start, end
    )
