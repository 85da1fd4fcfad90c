"""A memo, and what became of each of its figures."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from tieout.domain.answer import Claim, Source
from tieout.domain.notebook import html_table

Outcome = Literal["supported", "derived", "contradicted", "not_found"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


@dataclass(frozen=True, slots=True)
class CheckedFigure:
    """The figure at `start:end` of the memo's text. `expected` is what the corpus has for it."""

    text: str
    start: int
    end: int
    sentence: str
    status: Outcome
    expected: Claim | None = None
    reason: str | None = None

    @property
    def ties(self) -> bool:
        return self.status in ("supported", "derived")

    @property
    def citations(self) -> tuple[Source, ...]:
        return self.expected.citations if self.expected else ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "sentence": self.sentence,
            "status": self.status,
            "reason": self.reason,
            "expected": self.expected and self.expected.to_dict(),
            "citations": [citation.to_dict() for citation in self.citations],
        }


@dataclass(frozen=True, slots=True)
class CheckReport:
    """`id` is the stored run's. `sources` has the SHA-256 of each cited document, by its name."""

    id: str
    memo: str
    sha256: str
    checked_at: str
    text: str
    figures: tuple[CheckedFigure, ...]
    sources: Mapping[str, str]
    warnings: tuple[str, ...] = ()

    @property
    def ties(self) -> bool:
        return all(figure.ties for figure in self.figures)

    @property
    def summary(self) -> str:
        counts = Counter(figure.status for figure in self.figures)
        each = ", ".join(f"{counts[status]} {status.replace('_', ' ')}" for status in OUTCOMES)
        return each if self.figures else "The memo has no figures"

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "memo": self.memo,
            "sha256": self.sha256,
            "checked_at": self.checked_at,
            "ties": self.ties,
            "text": self.text,
            "figures": [figure.to_dict() for figure in self.figures],
            "sources": dict(self.sources),
            "warnings": list(self.warnings),
        }

    def _repr_html_(self) -> str:
        rows = (
            [f.text, f.status, f.expected.text if f.expected else f.reason] for f in self.figures
        )
        return html_table(f"{self.memo}: {self.summary}", ["figure", "status", "source"], rows)
