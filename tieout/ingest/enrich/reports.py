"""What each community's report is written from, and which documents it then rests on."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from tieout.domain.knowledge import (
    VALUE,
    Community,
    EntityGraph,
    GraphEntity,
    GraphTriple,
    Report,
    Statement,
    chunks_beneath,
)
from tieout.domain.layers import BY_LLM
from tieout.ingest.enrich.summaries.brief import Brief, Summarised
from tieout.ingest.enrich.summaries.support import has_figures_of

_REPORT_TOKENS = 250
_NAMES_A_TITLE = 3
_FEW_FACTS = 3


class _Name(NamedTuple):
    """`documents` have it in a triple of the community, or else describe it."""

    text: str
    documents: frozenset[str]
    is_proper: bool = True


@dataclass(frozen=True, slots=True)
class Outline:
    """`sources` are ids of triples and entities, or else of the communities that stand in for them.

    It rests on the community's own edges alone, so no change elsewhere can outdate it.
    """

    community: Community
    names: Sequence[_Name]
    sources: Sequence[str]
    is_of_children: bool
    documents: Mapping[str, str]

    def brief(self, statements: Mapping[str, Sequence[Statement]]) -> Brief:
        in_turn = zip_longest(*(statements.get(source, ()) for source in self.sources))
        material = list({s.text: s for row in in_turn for s in row if s is not None}.values())
        title = ", ".join(name.text for name in self._title(material))
        rating = min(10.0, round(math.log2(len(self.community.members)), 1))
        return Brief("community", title, material, _REPORT_TOKENS, rating)

    def report(self, brief: Brief, outcome: Summarised) -> Report:
        """An LLM's words may come from anything that it was shown."""
        is_written = outcome.summary.made_by.startswith(BY_LLM)
        seen = brief.statements if is_written else outcome.summary.statements
        documents = {self.documents[chunk.partition(":")[0]] for chunk in chunks_beneath(seen)}
        for name in self._title(brief.statements):
            if name.documents.isdisjoint(documents):
                documents.add(max(name.documents))
        inherits = is_written and self.is_of_children
        return Report(
            self.community.id, outcome.summary, sorted(documents), inherits, outcome.failure
        )

    def _title(self, material: Sequence[Statement]) -> list[_Name]:
        """A label's figures must be in the sources. Those of "3M" or "Fund 2025" are no amounts."""
        names = (n for n in self.names if n.is_proper or has_figures_of(n.text, material[0].text))
        return list({name.text: name for name in names}.values())[:_NAMES_A_TITLE]


class Outliner:
    def __init__(
        self, graph: EntityGraph, communities: Sequence[Community], most_facts: int
    ) -> None:
        self._entities = {entity.id: entity for entity in graph.entities}
        self._documents, self._most_facts = graph.documents, most_facts
        self._children: dict[str | None, list[Community]] = defaultdict(list)
        for community in communities:
            self._children[community.parent].append(community)
        self._outgoing: dict[str, list[GraphTriple]] = defaultdict(list)
        for triple in graph.triples:
            self._outgoing[triple.subject].append(triple)

    def outline(self, community: Community) -> Outline:
        members = set(community.members)
        within = [t for m in community.members for t in self._outgoing[m] if t.object in members]
        # Of the triples that join two entities, the last is from the latest report.
        edges = {(triple.subject, triple.object): triple for triple in within}
        degrees = Counter(end for edge in edges for end in edge)
        ranked = map(
            self._entities.__getitem__, sorted(community.members, key=lambda m: -degrees[m])
        )
        named = [entity for entity in ranked if entity.type != VALUE]
        children = sorted(self._children[community.id], key=lambda c: (-len(c.members), c.id))
        is_of_children = bool(children) and max(len(edges), len(named)) > self._most_facts
        if is_of_children:
            sources = [child.id for child in children]
        else:
            # As in GraphRAG, an edge ranks by the degrees of its ends.
            best = sorted(edges, key=lambda edge: (-degrees[edge[0]] - degrees[edge[1]], edge))
            facts = [edges[edge].id for edge in best]
            described = [e.id for e in named if not degrees[e.id] or len(facts) < _FEW_FACTS]
            sources = [own for pair in zip_longest(facts, described) for own in pair if own]
        names = [_name(entity, within) for entity in named[: 2 * _NAMES_A_TITLE]]
        names[:0] = [_Name(named[0].owner, names[0].documents)] if named[0].owner else []
        return Outline(
            community, names, sources[: self._most_facts], is_of_children, self._documents
        )


def _name(entity: GraphEntity, triples: Sequence[GraphTriple]) -> _Name:
    documents = frozenset(t.document for t in triples if entity.id in (t.subject, t.object))
    is_proper = entity.type in ("organization", "title")
    return _Name(entity.name, documents or frozenset([entity.described_in]), is_proper)
