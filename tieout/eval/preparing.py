"""Getting a corpus ready for a data set, and refusing questions that do not fit it."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tieout.domain.errors import InputError
from tieout.domain.inventory import StoredDocument
from tieout.domain.layers import LAYERS
from tieout.eval.bench import Bench
from tieout.eval.dataset import Dataset, Question
from tieout.eval.sheets import hint

log = logging.getLogger(__name__)


def prepare(bench: Bench, dataset: Dataset, needs_layers: bool) -> dict[str, StoredDocument]:
    """The corpus's documents by name, once a benchmark's own are in and built."""
    _check_ids(dataset)
    brought = {file.name for file in dataset.files} | set(dataset.texts)
    if brought:
        _ingest(bench, dataset, brought)
    documents = {document.name: document for document in bench.documents()}
    for question in dataset.questions:
        _check_evidence(question, dataset, documents, brought)
    if brought and needs_layers:
        _build(bench)
    return documents


def _ingest(bench: Bench, dataset: Dataset, brought: set[str]) -> None:
    stored = bench.names()
    if stored - brought and brought - stored:
        raise InputError(
            f"{dataset.name} would add its files to a corpus that holds other documents; "
            "give it a home of its own (--home)"
        )
    with TemporaryDirectory() as folder:
        written = [Path(folder, Path(name).name) for name in dataset.texts]
        for file, text in zip(written, dataset.texts.values(), strict=True):
            file.write_text(text, "utf-8")
        for failure in bench.ingest([*dataset.files, *written]).failed:
            log.warning("%s: %s", failure.document, failure.error)


def _build(bench: Bench) -> None:
    """With no LLM, as that could cost much. Layers that were built beforehand are kept."""
    if behind := [name for name in LAYERS if bench.store.layers.state(name).state != "current"]:
        log.info("Building %s, with no LLM.", ", ".join(behind))
        bench.build(llm=False, only=[*behind, *["communities"] * ("entities" in behind)])


def _check_ids(dataset: Dataset) -> None:
    if not dataset.questions:
        raise InputError(f"{dataset.name} holds no questions")
    seen = set()
    for question in dataset.questions:
        if question.id in seen:
            raise _fault(question, dataset, "an earlier question has its id")
        seen.add(question.id)


def _check_evidence(
    question: Question, dataset: Dataset, documents: Mapping[str, StoredDocument], brought: set[str]
) -> None:
    """A benchmark's file that could not be read is a loss to parsing, and no fault of the set."""
    pages: Sequence[tuple[str, int | None]] = [
        *((each.document, each.page) for each in question.evidence),
        *((name, None) for name in question.scope),
    ]
    for name, page in pages:
        if name not in documents and name not in brought:
            cure = hint(name, documents) or "; ingest it first"
            raise _fault(question, dataset, f"the corpus has no document {name!r}{cure}")
        if name in documents and page and page > documents[name].pages:
            cause = f"{name} has no page {page}, as it ends on page {documents[name].pages}"
            raise _fault(question, dataset, cause)


def _fault(question: Question, dataset: Dataset, cause: str) -> InputError:
    return InputError(f"{question.source or f'{dataset.name}, question {question.id}'}: {cause}")
