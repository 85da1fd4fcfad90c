"""A corpus as evaluation needs it: with one LLM client, and storing no answer unasked."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.answer.answering import Reader, Thresholds, answer_question
from tieout.answer.inquiry import Inquiry
from tieout.answer.readers import reader_named
from tieout.corpus import Corpus
from tieout.domain.answer import Answer
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Hit
from tieout.domain.usage import Usage
from tieout.eval.confinement import ConfinedStore
from tieout.ingest.chunks import DEFAULT_CHUNK_TOKENS
from tieout.models.embedder import Embedder
from tieout.models.llm import Budget, Llm, Prompts
from tieout.retrievers.protocol import Retriever
from tieout.retrievers.registry import resolve

_NO_LIMIT = Budget()


class Bench(Corpus):
    """It shares the corpus's connection, models and caches."""

    def __init__(self, corpus: Corpus, budget: Budget = _NO_LIMIT) -> None:
        vars(self).update(vars(corpus))
        self.store, self.cache = self._store, self._settings.cache
        self.checkpoint = self._settings.checkpoint
        self.own_files = self._settings.glossary, self._settings.formulas, self._settings.prompts
        self.prompts = Prompts(self._settings.prompts)
        self.llm = self._llm_within(budget)

    @property
    def usage(self) -> Usage:
        return self.llm.usage if self.llm else Usage()

    @property
    def chunk_tokens(self) -> int:
        return self.store.schema().chunk_tokens or DEFAULT_CHUNK_TOKENS

    def embedder(self) -> Embedder:
        return self._embedder()

    def documents(self, names: Sequence[str] | None = None) -> list[StoredDocument]:
        """An empty corpus is an error, and so is a name that it lacks."""
        return self._select(names, None, None)

    def names(self) -> set[str]:
        return {document.name for document in self.store.documents()} if self.exists else set()

    def reader(self, name: str, few_shot: bool) -> Reader:
        return reader_named(name, few_shot, self._llm, self.prompts)

    def inquiry(self, question: str, documents: Sequence[str] | None) -> Inquiry:
        return self._inquiry(question, resolve("keyword"), 10, documents, None, None, None)[0]

    def answer_from(
        self, context: Sequence[Hit], question: str, documents: Sequence[str] | None, reader: Reader
    ) -> Answer:
        def search(_: str, among: Sequence[StoredDocument]) -> list[Hit]:
            names = {document.name for document in among}
            return [chunk for chunk in context if chunk.document in names]

        inquiry, store = self.inquiry(question, documents), ConfinedStore(self.store, context)
        return answer_question(replace(inquiry, store=store, search=search), reader, Thresholds())

    def answer_as_ask(
        self,
        method: Retriever,
        k: int,
        question: str,
        documents: Sequence[str] | None,
        reader: Reader,
    ) -> Answer:
        inquiry, _ = self._inquiry(question, resolve(method), k, documents, None, None, None)
        return answer_question(inquiry, reader, Thresholds())

    def _llm(self) -> Llm | None:
        return self.llm
