"""The extractor that asks an LLM, a chunk at a time, and believes only what it can find."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel

from tieout.domain.layers import BY_LLM
from tieout.ingest.enrich.entities.findings import Findings
from tieout.ingest.enrich.entities.lexicon import Lexicon
from tieout.ingest.enrich.entities.local import LocalExtractor
from tieout.ingest.enrich.entities.locating import Locator
from tieout.ingest.enrich.entities.resolution import LINE_ITEM
from tieout.ingest.enrich.passages import Passage
from tieout.ingest.enrich.progress import Progress
from tieout.models.llm import Llm, NoReplyError, Prompts, Request
from tieout.models.llm.lists import at_most

_TYPES = ("organization", "person", "product", "security", "place", "term", LINE_ITEM)
_REPLY_TOKENS = 1000


class ProposedEntity(BaseModel):
    name: str
    type: str


class ProposedTriple(BaseModel):
    subject: str
    predicate: str
    object: str


class Extraction(BaseModel):
    entities: list[ProposedEntity] = at_most(12)
    triples: list[ProposedTriple] = at_most(12)


class LlmExtractor:
    """The local extractor stands in for a failed chunk, and in a document that got no triple."""

    def __init__(self, llm: Llm, prompts: Prompts) -> None:
        self._llm, self._prompts = llm, prompts
        self.name = f"{BY_LLM}{llm.model}/{prompts.digest('triples')}"

    def requests(self, passages: Sequence[Passage]) -> list[Request[Extraction]]:
        messages = (self._prompts.messages("triples", passage.chunk.text) for passage in passages)
        return [Request(own, Extraction, _REPLY_TOKENS) for own in messages]

    def extract(self, passages: Sequence[Passage], lexicon: Lexicon) -> list[Findings]:
        progress = Progress(f"{lexicon.document.name}: chunks read by the LLM", len(passages))
        replies = self._llm.each(self.requests(passages), progress.step)
        found = [self._checked(*pair, lexicon) for pair in zip(replies, passages, strict=True)]
        is_barren = not any(findings.relations for findings in found)
        if not is_barren and not any(findings.failure for findings in found):
            return found
        return [
            replace(local, dropped=own.dropped, failure=own.failure)
            if is_barren or own.failure
            else own
            for own, local in zip(found, LocalExtractor().extract(passages, lexicon), strict=True)
        ]

    def _checked(
        self, reply: Extraction | NoReplyError, passage: Passage, lexicon: Lexicon
    ) -> Findings:
        if isinstance(reply, NoReplyError):
            return Findings(self.name, failure=str(reply))
        findings = Findings(self.name)
        locator = Locator([(passage, findings)], lexicon)
        for entity in reply.entities:
            kind = entity.type.strip().lower().replace("_", " ").replace("isation", "ization")
            locator.add_entity(entity.name, kind if kind in _TYPES else "name")
        for triple in reply.triples:
            locator.add_triple(triple.subject, triple.predicate, triple.object)
        return findings
