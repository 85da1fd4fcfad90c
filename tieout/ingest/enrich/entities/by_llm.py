"""The extractor that asks an LLM, a few chunks at a time, and believes only what it can find."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from pydantic import BaseModel, create_model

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
# About 1,200 tokens. The instructions are longer than a chunk, and are paid for with each call.
_CHUNKS_A_CALL = 8
_FINDINGS_A_CHUNK = 8
_REPLY_TOKENS, _REPLY_TOKENS_A_CHUNK = 400, 450


class ProposedEntity(BaseModel):
    name: str
    type: str


class ProposedTriple(BaseModel):
    subject: str
    predicate: str
    object: str


class Extraction(BaseModel):
    entities: list[ProposedEntity]
    triples: list[ProposedTriple]


class LlmExtractor:
    """The local extractor stands in for a failed call, and in a document that got no triple."""

    def __init__(self, llm: Llm, prompts: Prompts) -> None:
        self._llm, self._prompts = llm, prompts
        self.name = f"{BY_LLM}{llm.model}/{prompts.digest('triples')}"

    def requests(self, passages: Sequence[Passage]) -> list[Request[Extraction]]:
        return list(map(self._request, self._groups(passages)))

    def extract(self, passages: Sequence[Passage], lexicon: Lexicon) -> list[Findings]:
        groups = list(self._groups(passages))
        progress = Progress(f"{lexicon.document.name}: parts read by the LLM", len(groups))
        replies = self._llm.each(list(map(self._request, groups)), progress.step)
        found = [
            findings
            for reply, group in zip(replies, groups, strict=True)
            for findings in self._checked(reply, group, lexicon)
        ]
        is_barren = not any(findings.relations for findings in found)
        if not is_barren and not any(findings.failure for findings in found):
            return found
        return [
            replace(local, dropped=own.dropped, failure=own.failure)
            if is_barren or own.failure
            else own
            for own, local in zip(found, LocalExtractor().extract(passages, lexicon), strict=True)
        ]

    def _groups(self, passages: Sequence[Passage]) -> Iterator[list[Passage]]:
        """Runs of passages, shorter where the model's window is small."""
        group: list[Passage] = []
        for passage in passages:
            is_full = len(group) == _CHUNKS_A_CALL
            if group and (is_full or self._llm.room(self._request([*group, passage])) < 0):
                yield group
                group = []
            group.append(passage)
        if group:
            yield group

    def _request(self, group: Sequence[Passage]) -> Request[Extraction]:
        text = "\n\n".join(passage.chunk.text for passage in group)
        tokens = _REPLY_TOKENS + _REPLY_TOKENS_A_CHUNK * len(group)
        messages = self._prompts.messages("triples", text)
        return Request(messages, _shape(len(group)), tokens, sources=[group[0].chunk.id])

    def _checked(
        self, reply: Extraction | NoReplyError, group: Sequence[Passage], lexicon: Lexicon
    ) -> list[Findings]:
        if isinstance(reply, NoReplyError):
            return [Findings(self.name, failure=str(reply)) for _ in group]
        found = [Findings(self.name) for _ in group]
        locator = Locator(list(zip(group, found, strict=True)), lexicon)
        for entity in reply.entities:
            kind = entity.type.strip().lower().replace("_", " ").replace("isation", "ization")
            locator.add_entity(entity.name, kind if kind in _TYPES else "name")
        for triple in reply.triples:
            locator.add_triple(triple.subject, triple.predicate, triple.object)
        return found


@cache
def _shape(chunks: int) -> type[Extraction]:
    most = _FINDINGS_A_CHUNK * chunks
    return create_model(
        "Extraction",
        __base__=Extraction,
        entities=(list[ProposedEntity], at_most(most)),
        triples=(list[ProposedTriple], at_most(most)),
    )
