"""Answers, their claims, and the cells and arithmetic that carry them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from tieout.domain.document import Cell, Mark, decimal_text
from tieout.domain.notebook import html_table

Verdict = Literal["verified", "unverified", "no_answer"]

NO_SCALE = "its table states no scale, though most in the document do"
MARK_WARNINGS: dict[Mark, str] = {
    "ocr": "it was read by OCR",
    "vision": "it was read by a vision model",
    "unconfirmed": "it could not be confirmed on the page",
    "hidden": "it is hidden in its workbook",
    "ambiguous": "it is not clear which of its separators is the decimal mark",
    "unfooted": "it is part of a total that does not foot",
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

    def to_dict(self) -> dict[str, Any]:
        source = {"kind": self.kind, "id": self.id, "document": self.document}
        return {**source, **Cell.to_dict(self), "warnings": list(self.warnings)}


@dataclass(frozen=True, slots=True)
class Step:
    """One operation. An input is a cell's id, or the name of an earlier step."""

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
    """One statement of an answer. `reason` says why it is not verified, if it is not."""

    text: str
    status: Verdict
    value: Decimal | None = None
    unit: str | None = None
    scale: int = 1
    program: tuple[Step, ...] = ()
    citations: tuple[Citation, ...] = ()
    reason: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "status": self.status,
            "reason": self.reason,
            "value": decimal_text(self.value),
            "unit": self.unit,
            "scale": self.scale,
            "program": [step.to_dict() for step in self.program],
            "citations": [citation.to_dict() for citation in self.citations],
        }


@dataclass(frozen=True, slots=True)
class Answer:
    """`confidence` ranks answers by how closely their cells match; it is not a probability.

    `warnings` are those of the search behind it. A cell's are on its citation.
    """

    id: str
    question: str
    status: Verdict
    confidence: float = 0.0
    reason: str | None = None
    claims: tuple[Claim, ...] = ()
    alternatives: tuple[Claim, ...] = ()
    warnings: tuple[str, ...] = ()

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
    def citations(self) -> list[Citation]:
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
        }

    def _repr_html_(self) -> str:
        return html_table(
            " ".join([self.text, f"[{self.status}]", *(f"(Warning: {w}.)" for w in self.warnings)]),
            ["document", "page", "row", "column", "printed", "warnings"],
            [
                [c.document, c.page, c.row_label, c.column_label, c.text, "; ".join(c.warnings)]
                for c in self.citations
            ],
        )
