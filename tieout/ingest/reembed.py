"""Embedding all of a corpus's texts with another model."""

import logging
import time

from tieout.domain.embedding import ReembedReport
from tieout.graph.reembedding import Reembedding
from tieout.graph.store import Store
from tieout.ingest.pace import duration
from tieout.models.embedder import Embedder

log = logging.getLogger(__name__)

# What an interruption can lose: one request to a server, or a few seconds of a local model.
_TEXTS_A_STEP = 32


def reembed(store: Store, embedder: Embedder) -> ReembedReport:
    name, dimensions = embedder.choice.name, embedder.dimensions
    if (work := Reembedding.towards(store, embedder.record)) is None:
        return ReembedReport(name, dimensions, embedded=0, changed=False)
    embedded = _embed_due(work, embedder)
    work.stop_others()
    embedded += _embed_due(work, embedder)  # What others wrote meanwhile.
    log.info("Switching to the new vectors, and indexing them.")
    work.switch()
    return ReembedReport(name, dimensions, embedded, changed=True)


def _embed_due(work: Reembedding, embedder: Embedder) -> int:
    due, started = work.due(), time.monotonic()
    for start in range(0, len(due), _TEXTS_A_STEP):
        texts = work.texts(due[start : start + _TEXTS_A_STEP])
        work.keep(texts, embedder.embed(list(texts.values())))
        done = min(len(due), start + _TEXTS_A_STEP)
        left = duration((time.monotonic() - started) * (len(due) - done) / done)
        log.info(f"{done:,} of {len(due):,} texts, {left} left", extra={"is_progress": True})
    return len(due)
