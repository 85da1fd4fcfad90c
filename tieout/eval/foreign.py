"""Another system's answers, from a file. docs/evaluation.md lists the columns."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tieout.domain.answer import Answer, Claim, Step, Verdict
from tieout.domain.search import Hit
from tieout.eval.attempt import FOREIGN, Attempt
from tieout.eval.dataset import Dataset, Gold, GoldCell, Question, Quote
from tieout.eval.datasets.question_file import cell_in, figure_in, gold_in, page_in, quote_in
from tieout.eval.judges.figures import sole_figure
from tieout.eval.places import Place, Target
from tieout.eval.sheets import Row, read_rows
from tieout.eval.systems import Terms
from tieout.retrievers.layered import within_budget
from tieout.text.numbers import Figure
from tieout.text.tokens import rough_tokens
from tieout.text.units import BARE_DOLLAR

_COSTS = {"ms": "total_ms", "tokens": "llm_tokens", "cost": "cost"}
_COLUMNS = {
    *_COSTS,
    *"id answer value unit scale documents pages citations hits error".split(),
    # What `ask --json` adds.
    *"text status claims program question confidence reason alternatives warnings".split(),
    *"nearest reader".split(),
}


@dataclass(frozen=True, slots=True)
class _Stated:
    """A claim. Each of its citations comes with the name by which its program knows it."""

    text: str
    figure: Figure | None
    program: tuple[Step, ...]
    citations: tuple[tuple[str, Gold | GoldCell | Quote], ...]


@dataclass(frozen=True, slots=True)
class _Entry:
    claims: Sequence[_Stated]
    hits: Sequence[Hit]
    costs: dict[str, float]
    error: str | None


class AnswerFile:
    """Reading it finds every fault, so that a run need not."""

    def __init__(self, path: Path, dataset: Dataset) -> None:
        ids = {question.id for question in dataset.questions} | dataset.left_out
        rows, self.path = read_rows(path), path
        self.sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
        self.entries: dict[str, _Entry] = {}
        for row in rows:
            if (identity := row.required("id")) not in ids:
                raise row.fault(f"no question has the id {identity!r}")
            if identity in self.entries:
                raise row.fault(f"the question {identity!r} already has an answer")
            hits = list(map(_hit, row.parts("hits")))
            self.entries[identity] = _Entry(_claims(row), hits, _costs(row), row.text("error"))
        self.has_hits = any(entry.hits for entry in self.entries.values())
        self.has_answers = any(
            row.fields.keys() & {"answer", "text", "value", "claims"} for row in rows
        )
        if not (self.has_hits or self.has_answers):
            raise rows[0].fault('it needs an "answer", or "hits"')
        self._unread = sorted({column for row in rows for column in row.fields} - _COLUMNS)

    def doubts(self, documents: Collection[str]) -> Iterator[str]:
        """What may be a slip in the file, and would pass for a poor score."""
        entries, name = self.entries.values(), self.path.name
        found = [hit.document for entry in entries for hit in entry.hits]
        cited = (each for entry in entries for claim in entry.claims for _, each in claim.citations)
        named = {*filter(None, found), *(each.document for each in cited)}
        if self._unread:
            yield f"These columns of {name} were not read: {', '.join(self._unread)}."
        if found and not any(found):
            yield f'No hit in {name} has a "document", so none earns anything.'
        if unknown := sorted(named - set(documents)):
            yield f"{name} names documents that the corpus lacks, such as {unknown[0]!r}."


@dataclass(frozen=True, slots=True)
class Foreign:
    file: AnswerFile
    terms: Terms

    @property
    def reads(self) -> bool:
        return self.file.has_answers and self.terms.reader is not None

    @property
    def description(self) -> str:
        return f"{self.file.path.name}, SHA-256 {self.file.sha256}"

    def attempt(self, question: Question, target: Target) -> Attempt:
        entry = self.file.entries.get(question.id)
        if entry is None or entry.error:
            cause = entry.error if entry else f"{self.file.path.name} has no answer to it"
            return Attempt(
                hits=[] if self.file.has_hits else None, error=cause, failed_in="reading"
            )
        attempt = Attempt(costs=dict(entry.costs))
        if self.file.has_hits:
            attempt.hits = attempt.context = within_budget(
                entry.hits[: self.terms.k], self.terms.budget
            )
            attempt.credits = [[hit] for hit in attempt.hits]
            if tokens := sum(rough_tokens(hit.text) for hit in attempt.hits):
                attempt.costs["context_tokens"] = tokens
        if self.reads:
            placed = [self._placed(claim) for claim in entry.claims]
            claims = tuple(claim for claim, _ in placed)
            status: Verdict = "unverified" if claims else "no_answer"
            reason = FOREIGN if claims else "It gave no answer"
            attempt.answer = Answer("", question.text, status, None, reason, claims, reader="file")
            attempt.loose = [place for _, loose in placed for place in loose]
        return attempt

    def _placed(self, stated: _Stated) -> tuple[Claim, list[Place]]:
        places = [(name, self.terms.locator.place(printed)) for name, printed in stated.citations]
        refs = {name: place.source.ref for name, place in places if place.source}
        program = tuple(
            replace(step, inputs=tuple(refs.get(name, name) for name in step.inputs))
            for step in stated.program
        )
        sources = tuple(dict.fromkeys(place.source for _, place in places if place.source))
        claim = Claim(stated.text, "unverified", program=program, citations=sources, reason=FOREIGN)
        if figure := stated.figure:
            unit = "USD" if figure.unit == BARE_DOLLAR else figure.unit
            claim = replace(claim, value=figure.value, unit=unit, scale=figure.scale or 1)
        return claim, [place for _, place in places if not place.source]


def _claims(row: Row) -> list[_Stated]:
    if row.text("status") == "no_answer":
        return []
    return [claim for claim in map(_stated, row.parts("claims") or [row]) if claim.text]


def _stated(row: Row) -> _Stated:
    figure = figure_in(row)
    text = row.joined("answer") or row.text("text") or row.text("value") or ""
    steps = (
        Step(step.required("op"), tuple(map(str, step.items("inputs"))), step.required("as"))
        for step in row.parts("program")
    )
    return _Stated(text, figure or sole_figure(text), tuple(steps), tuple(_citations(row)))


def _citations(row: Row) -> Iterator[tuple[str, Gold | GoldCell | Quote]]:
    yield from (("", gold) for gold in gold_in(row))
    for cited in row.parts("citations"):
        name = cited.text("id") or ""
        if cited.text("kind") == "cell" or cited.fields.keys() & {"row_label", "column_label"}:
            yield name, cell_in(cited)
        elif cited.text("text"):
            start = cited.text("start")
            yield f"{name}@{start}" if start else name, quote_in(cited)
        else:
            yield name, Gold(cited.required("document"), page_in(cited))


def _hit(row: Row) -> Hit:
    """Without a document it is a summary, and earns nothing."""
    where = row.text("document"), page_in(row)
    return Hit(row.text("id") or "", "chunk", *where, row.text("text") or "", 0.0)


def _costs(row: Row) -> dict[str, float]:
    costs = {}
    for column in _COSTS.keys() & row.fields.keys():
        text = row.required(column).removeprefix("$")
        try:
            costs[_COSTS[column]] = number = float(text)
        except ValueError:
            number = -1
        if not 0 <= number < float("inf"):
            raise row.fault(f'"{column}" must be a number, and is {text!r}')
    return costs
