"""A drafted question: either kept, with its gold evidence, or dropped at one stage."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal, TypeVar

from tieout.answer.operations import written_out
from tieout.answer.quantity import Quantity
from tieout.domain.answer import Citation, Claim, Source, Span
from tieout.domain.evidence import Found, Prose
from tieout.eval.dataset import Family, Gold, GoldCell, Question, Quote
from tieout.eval.scoring.answers import in_short
from tieout.text.numbers import Figure

Item = TypeVar("Item")
Stage = Literal["reply", "question", "answer", "verifier", "constraints", "duplicate"]
STAGES: tuple[Stage, ...] = ("reply", "question", "answer", "verifier", "constraints", "duplicate")

_LEAD_KEPT = 40


@dataclass(frozen=True, slots=True)
class Dropped:
    level: str
    question: str
    stage: Stage
    reason: str


Draft = Question | Dropped


class UnfitError(Exception):
    """A draft is to be dropped."""

    def __init__(self, stage: Stage, reason: str) -> None:
        self.stage, self.reason = stage, reason


def kept(
    text: str,
    claims: Sequence[Claim],
    found: Found,
    *,
    level: str,
    origin: str,
    family: Family | None = None,
    pack: str | None = None,
    also: Mapping[str, Sequence[Citation]] | None = None,
) -> Question:
    """The claims must be verified. `also` has, by a cell's id, the others that print its figure."""
    sources = list(dict.fromkeys(source for claim in claims for source in claim.citations))
    cells = [source for source in sources if isinstance(source, Citation)]
    pages = dict.fromkeys(Gold(source.document, source.page) for source in sources)
    answer = " ".join(claim.text for claim in claims)
    figure = _figure(claims[0]) if len(claims) == 1 and family != "insight" else None
    return Question(
        id=f"{level}-{hashlib.sha256(text.encode()).hexdigest()[:10]}",
        text=text,
        gold=tuple(pages),
        answer=answer,
        level=level,
        family=family,
        figure=figure,
        aliases=tuple({in_short(claims[0])} - {answer}) if figure else (),
        cells=tuple(_gold_cell(cell, (also or {}).get(cell.id, ())) for cell in cells),
        quotes=tuple(_quote(s, found) for s in sources if isinstance(s, Span)),
        claims=tuple(claim.text for claim in claims) if family == "insight" else (),
        working=tuple(line for claim in claims for line in _working(claim, sources)),
        pack=pack or f"{sources[0].document}, page {sources[0].page}",
        origin=origin,
    )


def shares(total: int, parts: int) -> list[int]:
    return [total // parts + (part < total % parts) for part in range(parts)]


def in_turns(groups: Iterable[Iterable[Item]]) -> Iterator[Item]:
    """The first of each, then the second of each: so no long report crowds the others out."""
    return (item for turn in zip_longest(*groups) for item in turn if item is not None)


def _figure(claim: Claim) -> Figure | None:
    if claim.value is None:
        return None
    quantity = Quantity(claim.value, claim.unit, claim.scale)
    value = quantity.rounded().value if claim.program else claim.value
    return Figure(value, claim.unit, claim.scale if claim.scale > 1 else None)


def _gold_cell(cell: Citation, others: Sequence[Citation] = ()) -> GoldCell:
    printed = cell.document, cell.text, cell.page, cell.row_label, cell.column_label
    return GoldCell(*printed, also=tuple(dict.fromkeys(map(_gold_cell, others))))


def _quote(span: Span, found: Found) -> Quote:
    prose = found[span.id]
    assert isinstance(prose, Prose)
    is_short = len(span.text) < _LEAD_KEPT
    lead = prose.text[max(0, span.start - _LEAD_KEPT) : span.start] if is_short else ""
    return Quote(span.document, span.text, span.page, lead.strip())


def _working(claim: Claim, sources: Sequence[Source]) -> list[str]:
    steps = [
        replace(step, result=step.result and Quantity(step.result).rounded().value)
        for step in claim.program
    ]
    return written_out(steps, {source.ref: source.text for source in sources})
