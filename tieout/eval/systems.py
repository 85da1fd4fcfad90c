"""What is compared: retrievers before one reader, and the oracle."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from tieout.answer.answering import Reader
from tieout.domain.errors import ModelError, NotBuiltError, StoreError
from tieout.domain.search import Hit
from tieout.eval.attempt import Attempt
from tieout.eval.bench import Bench
from tieout.eval.crediting import Creditor
from tieout.eval.dataset import Question
from tieout.eval.describing import described, is_built_in
from tieout.eval.locating import Locator
from tieout.eval.places import Target
from tieout.models.llm import NoReplyError
from tieout.retrievers.layered import within_budget
from tieout.retrievers.protocol import Retriever
from tieout.text.clean import storable
from tieout.text.tokens import rough_tokens


@dataclass(frozen=True, slots=True)
class Terms:
    """What is the same for all systems. Without a `reader`, they only search."""

    bench: Bench
    locator: Locator
    creditor: Creditor
    reader: Reader | None
    k: int
    budget: int
    within_documents: bool
    as_ask: bool

    def scope_of(self, question: Question) -> Sequence[str] | None:
        return (self.within_documents and question.documents) or question.scope or None


class System(Protocol):
    @property
    def reads(self) -> bool:
        """Whether it gives answers."""

    @property
    def description(self) -> str: ...

    def attempt(self, question: Question, target: Target) -> Attempt: ...


class Retrieving:
    def __init__(self, retriever: Retriever, terms: Terms) -> None:
        self.retriever, self.terms, self._is_built_in = retriever, terms, is_built_in(retriever)

    @property
    def reads(self) -> bool:
        return self.terms.reader is not None

    @property
    def description(self) -> str:
        return described(self.retriever)

    def attempt(self, question: Question, target: Target) -> Attempt:
        terms, bench, text = self.terms, self.terms.bench, storable(question.text)
        attempt, scope = Attempt(hits=[], context=[]), terms.scope_of(question)
        with _stage("retrieval", attempt, bench):
            found = bench.search(text, retriever=self.retriever, k=terms.k, documents=scope)
            hits = list(map(_checked, found))
        if attempt.error:
            return attempt
        if not self._is_built_in:
            hits = terms.creditor.as_stored(hits)
        attempt.hits = within_budget(hits, terms.budget)
        attempt.costs["context_tokens"] = sum(rough_tokens(hit.text) for hit in attempt.hits)
        attempt.credits = terms.creditor.chunks_of(attempt.hits)
        chunks = {chunk.id: chunk for own in attempt.credits for chunk in own}
        attempt.context = context = within_budget(chunks.values(), terms.budget)
        if reader := terms.reader:
            with _stage("reading", attempt, bench):
                attempt.answer = (
                    bench.answer_as_ask(self.retriever, terms.k, text, scope, reader)
                    if terms.as_ask
                    else bench.answer_from(context, text, scope, reader)
                )
        return attempt


@dataclass(frozen=True, slots=True)
class Oracle:
    """The reader, given the gold pack."""

    terms: Terms
    reads: bool = True
    description: str = "the reader on the gold evidence"

    def attempt(self, question: Question, target: Target) -> Attempt:
        attempt, terms = Attempt(), self.terms
        assert terms.reader is not None
        with _stage("reading", attempt, terms.bench):
            attempt.context = pack = self._pack(question, target)
            scope = question.scope or question.documents or None
            attempt.answer = terms.bench.answer_from(
                pack, storable(question.text), scope, terms.reader
            )
        return attempt

    def _pack(self, question: Question, target: Target) -> list[Hit]:
        """The evidence, then the rest of its pages. A document is too long, so it is searched."""
        terms, places = self.terms, [item[0] for item in target.items]
        pages = dict.fromkeys((place.document, place.page) for place in places if place.page)
        chunks = [chunk for page in pages for chunk in terms.locator.chunks_on(*page)]
        chunks.sort(key=lambda chunk: not any(chunk.id in place.chunks for place in places))
        if wholes := [place.document for place in places if not place.page and place.node]:
            chunks += terms.bench.search(question.text, k=terms.k, documents=wholes)
        return [chunk for chunk in chunks if chunk.kind == "chunk"]


@contextmanager
def _stage(name: Literal["retrieval", "reading"], attempt: Attempt, bench: Bench) -> Iterator[None]:
    """A fault of the question is noted. One that all questions would meet ends the run."""
    costs, before, started = attempt.costs, bench.usage, time.perf_counter()
    try:
        yield
    except Exception as error:
        if isinstance(error, StoreError | ModelError | NotBuiltError) and not isinstance(
            error, NoReplyError
        ):
            raise
        attempt.error, attempt.failed_in = storable(f"{type(error).__name__}: {error}"), name
    costs[f"{name}_ms"] = 1000 * (time.perf_counter() - started)
    if not bench.llm:
        return
    after = bench.usage
    tokens = after.input_tokens + after.output_tokens - before.input_tokens - before.output_tokens
    costs["llm_tokens"] = costs.get("llm_tokens", 0) + tokens
    costs["cost"] = costs.get("cost", 0) + float(after.cost - before.cost)


def _checked(hit: object) -> Hit:
    if not (isinstance(hit, Hit) and isinstance(hit.id, str) and isinstance(hit.text, str)):
        raise TypeError(f"a retriever must return hits, not {hit!r:.60}")
    return hit if type(hit.page) is int or hit.page is None else replace(hit, page=int(hit.page))
