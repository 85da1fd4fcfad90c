"""A dry run: what is due, and what the LLM would be asked. It calls and writes nothing."""

import math
from collections.abc import Sequence

from tieout.domain.layers import BuildReport, Tally, is_outdated
from tieout.domain.usage import Usage
from tieout.graph.communities import CommunityStore
from tieout.graph.knowledge import KnowledgeStore
from tieout.graph.store import Store
from tieout.ingest.enrich.entities.by_llm import LlmExtractor
from tieout.ingest.enrich.makers import Makers
from tieout.ingest.enrich.plan import Plan, Work
from tieout.ingest.enrich.raptor import grow_tree
from tieout.ingest.enrich.summaries.brief import Brief, Summarised
from tieout.ingest.enrich.summaries.by_llm import REPORT_REPLY_TOKENS, LlmSummariser
from tieout.ingest.enrich.summaries.extractive import ExtractiveSummariser
from tieout.models.embedder import Embedder
from tieout.models.llm import Llm

# Communities are not known before their triples are. Annual reports give half as many with the
# local extractor, which finds fewer entities than an LLM.
_REPORTS_A_CHUNK = 0.4
_TOKENS_A_REPORT = 1200


def estimate(store: Store, embedder: Embedder, makers: Makers, plan: Plan) -> BuildReport:
    tallies = {layer: Tally(makers.name(layer)) for layer in plan.layers}
    usage, new_chunks = Usage(), 0
    for work in plan.works():
        for layer in work.layers:
            tallies[layer].documents.append(work.content.document.name)
        new_chunks += len(work.content.chunks) if "entities" in work.layers else 0
        if makers.llm:
            usage += _of_document(work, store, embedder, makers, makers.llm)
    if plan.is_due("communities"):
        reports = _reports_due(store, makers, plan, new_chunks)
        tallies["communities"].note(summaries=reports)
        if makers.llm:
            tokens = reports * _TOKENS_A_REPORT, reports * REPORT_REPLY_TOKENS
            usage += makers.llm.priced(reports, *tokens)
    return BuildReport(tallies, usage, dry_run=True)


def _of_document(work: Work, store: Store, embedder: Embedder, makers: Makers, llm: Llm) -> Usage:
    usage, document = Usage(), work.content.document
    if "entities" in work.layers and isinstance(work.extractor, LlmExtractor):
        usage += llm.estimate(work.extractor.requests(work.passages))
    if "raptor" in work.layers and isinstance(makers.clusters, LlmSummariser):
        counting = _Counting(makers.clusters, llm)
        vectors = KnowledgeStore(store.connection).chunk_vectors(document)
        grow_tree(document.id, work.passages, vectors, counting, embedder, Tally())
        usage += counting.usage
    return usage


def _reports_due(store: Store, makers: Makers, plan: Plan, new_chunks: int) -> int:
    """Those that are stored but outdated, or else as many as the chunks to be read suggest."""
    stamps = CommunityStore(store.connection).report_stamps().values()
    outdated = sum(plan.rebuild or is_outdated(stamp, makers.reports.name) for stamp in stamps)
    chunks = new_chunks if stamps else store.status().counts["chunks"]
    return max(outdated, math.ceil(_REPORTS_A_CHUNK * chunks))


class _Counting(ExtractiveSummariser):
    """Counts what the LLM would be asked. Its quotations stand in for the replies."""

    def __init__(self, summariser: LlmSummariser, llm: Llm) -> None:
        self._summariser, self._llm = summariser, llm
        self.usage = Usage()

    def summarise(self, briefs: Sequence[Brief]) -> list[Summarised]:
        asked = self._summariser.worth_asking(briefs).values()
        self.usage += self._llm.estimate(map(self._summariser.request, asked))
        return super().summarise(briefs)
