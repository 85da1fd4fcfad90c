"""What makes each layer in one build."""

from dataclasses import dataclass

from tieout.domain.layers import BY_LLM
from tieout.ingest.enrich import metrics
from tieout.ingest.enrich.entities.by_llm import LlmExtractor
from tieout.ingest.enrich.entities.findings import Extractor
from tieout.ingest.enrich.entities.local import LocalExtractor
from tieout.ingest.enrich.entities.openie import ImportedTriples
from tieout.ingest.enrich.summaries.brief import Summariser
from tieout.ingest.enrich.summaries.by_llm import LlmSummariser
from tieout.ingest.enrich.summaries.extractive import ExtractiveSummariser
from tieout.models.llm import Llm, Prompts


@dataclass(frozen=True, slots=True)
class Makers:
    llm: Llm | None
    extractor: Extractor
    clusters: Summariser
    reports: Summariser
    imported: ImportedTriples | None

    @classmethod
    def choose(
        cls, llm: Llm | None, prompts: Prompts, imported: ImportedTriples | None
    ) -> "Makers":
        if llm is None:
            quoting = ExtractiveSummariser()
            return cls(None, LocalExtractor(), quoting, quoting, imported)
        clusters, reports = (LlmSummariser(llm, prompts, kind) for kind in ("cluster", "community"))
        return cls(llm, LlmExtractor(llm, prompts), clusters, reports, imported)

    def name(self, layer: str) -> str:
        return {
            "entities": self.extractor.name,
            "metrics": metrics.MADE_BY,
            "raptor": self.clusters.name,
            "communities": self.reports.name,
        }[layer]

    def is_paid(self, layer: str) -> bool:
        return self.name(layer).startswith(BY_LLM)
