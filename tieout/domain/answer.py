"""Answers, their claims, and the cells, spans and arithmetic that carry them."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any, Literal

from tieout.domain.document import Cell, Mark, decimal_text
from tieout.domain.notebook import html_table
from tieout.domain.search import Hit

Verdict = Literal["verified", "unverified", "no_answer"]

MIN_CONFIDENCE, VERIFIED_CONFIDENCE = 0.1, 0.8

NO_SCALE = "its table states no scale, though most in the document do"
MARK_WARNINGS: dict[Mark, str] = {
    "ocr": "it was read by OCR",
    "vision": "it was read by a vision model",
    "unconfirmed": "it could not be confirmed on the page",
    "hidden": "it is hidden from whoever opens its file",
    "annotation": "it is an annotation laid over the page, not the page's own print",
    "ambiguous": "it is not clear which of its separators is the decimal mark",
    "unfooted": "it is part of a total that does not foot",
    "outdated": "this release reads its file otherwise; ingest that again",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Citation(Cell):
    """A cell, with the id and the document under which the store holds it."""

    id: str
    document: str
    warnings: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return "cell"

    @property
    def ref(self) -> str:
        """What a program calls it."""
        return self.id

    @property
    def place(self) -> str:
        labels = " · ".join(filter(None, [self.row_label, self.column_label]))
        return f"{self.document}, {self.address or f'page {self.page}'} · {labels}"

    def to_dict(self) -> dict[str, Any]:
        source = {"kind": self.kind, "id": self.id, "document": self.document}
        return {**source, **Cell.to_dict(self), "warnings": list(self.warnings)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Span:
    """Words of a paragraph, `text[start:end]`. If they are one figure, it has its `value`."""

    id: str
    document: str
    page: int
    start: int
    end: int
    text: str
    value: Decimal | None = None
    unit: str | None = None
    scale: int = 1
    warnings: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return "span"

    @property
    def ref(self) -> str:
        """What a program calls it. One paragraph may hold several of a program's figures."""
        return f"{self.id}@{self.start}"

    @property
    def place(self) -> str:
        return f"{self.document}, page {self.page}"

    def to_dict(self) -> dict[str, Any]:
        as_json = {"value": decimal_text(self.value), "warnings": list(self.warnings)}
        return {"kind": self.kind, **asdict(self), **as_json}


Source = Citation | Span


@dataclass(frozen=True, slots=True)
class Step:
    """One operation. An input is a source's `ref`, an earlier step's name, or a constant."""

    op: str
    inputs: tuple[str, ...]
    name: str
    result: Decimal | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "op": self.op,
            "inputs": list(self.inputs),
            "as": self.name,
            "result": decimal_text(self.result),
        }


@dataclass(frozen=True, slots=True)
class Claim:
    """One statement of an answer. `reason` says why it is not verified, if it is not.

    `formula` is the definition that its program follows, if it follows one.
    """

    text: str
    status: Verdict
    value: Decimal | None = None
    unit: str | None = None
    scale: int = 1
    program: tuple[Step, ...] = ()
    citations: tuple[Source, ...] = ()
    reason: str | None = None
    formula: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "status": self.status,
            "reason": self.reason,
            "value": decimal_text(self.value),
            "unit": self.unit,
            "scale": self.scale,
            "formula": self.formula,
            "program": [step.to_dict() for step in self.program],
            "citations": [citation.to_dict() for citation in self.citations],
        }


@dataclass(frozen=True, slots=True)
class Answer:
    """`confidence` estimates the chance that it is right. An LLM's answer has none.

    `warnings` are those of the search behind it; a cell's are on its citation. `nearest` is the
    evidence to look at where there is no answer. `reader` is "local" or the LLM's name.
    `browser` opens its subgraph in Neo4j Browser.
    """

    id: str
    question: str
    status: Verdict
    confidence: float | None = 0.0
    reason: str | None = None
    claims: tuple[Claim, ...] = ()
    alternatives: tuple[Claim, ...] = ()
    warnings: tuple[str, ...] = ()
    nearest: tuple[Hit, ...] = ()
    reader: str = "local"
    browser: str | None = None

    @property
    def text(self) -> str:
        return " ".join(claim.text for claim in self.claims) or f"{self.reason}."

    @property
    def value(self) -> Decimal | None:
        """The one number asked for, before scaling."""
        return self.claims[0].value if len(self.claims) == 1 else None

    @property
    def unit(self) -> str | None:
        return self.claims[0].unit if len(self.claims) == 1 else None

    @property
    def scale(self) -> int | None:
        return self.claims[0].scale if len(self.claims) == 1 else None

    @property
    def citations(self) -> list[Source]:
        return list(dict.fromkeys(cited for claim in self.claims for cited in claim.citations))

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "question": self.question,
            "status": self.status,
            "confidence": self.confidence,
            "reason": self.reason,
            "text": self.text,
            "value": decimal_text(self.value),
            "unit": self.unit,
            "scale": self.scale,
            "citations": [citation.to_dict() for citation in self.citations],
            "claims": [claim.to_dict() for claim in self.claims],
            "alternatives": [claim.to_dict() for claim in self.alternatives],
            "warnings": list(self.warnings),
            "nearest": [hit.to_dict() for hit in self.nearest],
            "reader": self.reader,
            "browser": self.browser,
        }

    def _repr_html_(self) -> str:
        return html_table(
            " ".join([self.text, f"[{self.status}]", *(f"(Warning: {w}.)" for w in self.warnings)]),
            ["printed", "where", "warnings"],
            [[cited.text, cited.place, "; ".join(cited.warnings)] for cited in self.citations],
        )
