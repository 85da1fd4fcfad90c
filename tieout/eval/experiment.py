"""Several retrievers on one set of questions."""

import logging
from collections.abc import Mapping, Sequence

from tieout.corpus import Corpus
from tieout.domain.errors import InputError, ModelError, NotBuiltError, StoreError
from tieout.eval.dataset import Dataset, Question
from tieout.eval.metrics import scores
from tieout.eval.report import Outcome, Report
from tieout.retrievers.protocol import Retriever
from tieout.retrievers.registry import resolve

log = logging.getLogger(__name__)


class Experiment:
    """`within_documents` searches only each question's gold documents, not the whole corpus."""

    def __init__(
        self,
        corpus: Corpus,
        dataset: Dataset,
        systems: Mapping[str, str | Retriever],
        *,
        cutoffs: Sequence[int] = (1, 5, 10),
        within_documents: bool = False,
    ) -> None:
        if not systems or not cutoffs or min(cutoffs) < 1:
            raise InputError("an experiment needs a retriever, and cutoffs of 1 or more")
        self._corpus = corpus
        self._dataset = dataset
        self._systems = {name: resolve(system)[1] for name, system in systems.items()}
        self._cutoffs = sorted(set(cutoffs))
        self._within_documents = within_documents

    def run(self) -> Report:
        """Ingest the data set's files if it brings any, then put each question to each system."""
        self._prepare()
        outcomes = []
        for name, retriever in self._systems.items():
            log.info("%s: %d questions", name, len(self._dataset.questions))
            outcomes += [self._outcome(name, retriever, q) for q in self._dataset.questions]
        return Report(self._dataset.name, tuple(outcomes))

    def _prepare(self) -> None:
        dataset = self._dataset
        if dataset.files:
            names = {file.name for file in dataset.files}
            stored = {document.name for document in self._corpus.status().documents}
            if stored - names and names - stored:
                raise InputError(
                    f"{dataset.name} would add its files to a corpus that holds other documents; "
                    "give it a home of its own (--home)"
                )
            for failure in self._corpus.ingest(dataset.files).failed:
                log.warning("%s: %s", failure.document, failure.error)
        stored = {document.name for document in self._corpus.status().documents}
        for question in dataset.questions:
            if absent := [gold.document for gold in question.gold if gold.document not in stored]:
                raise InputError(
                    f"{dataset.name}: question {question.id} is about {absent[0]}, which the "
                    "corpus does not hold; ingest it first"
                )

    def _outcome(self, system: str, retriever: Retriever, question: Question) -> Outcome:
        documents = [gold.document for gold in question.gold] if self._within_documents else None
        try:
            found = self._corpus.search(
                question.text, retriever=retriever, k=self._cutoffs[-1], documents=documents
            )
        except (StoreError, ModelError, NotBuiltError):
            raise
        except Exception as error:  # A retriever that fails on a question has got it wrong.
            nothing = scores(question.gold, [], self._cutoffs)
            return Outcome(system, question.id, nothing, 0.0, f"{type(error).__name__}: {error}")
        return Outcome(
            system, question.id, scores(question.gold, found.hits, self._cutoffs), found.ms
        )
