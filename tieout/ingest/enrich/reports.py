"""What each community's report is written from."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from tieout.domain.knowledge import VALUE, Community, EntityGraph, GraphTriple, Statement
from tieout.ingest.enrich.summaries.brief import Brief
from tieout.ingest.enrich.summaries.support import has_figures_of

REPORT_TOKENS = 250
_NAMES_A_TITLE = 3
_FEW_FACTS = 3


@dataclass(frozen=True, slots=True)
class Outline:
    """`sources` are ids of triples and entities, or else of the communities that stand in for them.

    It rests on the community's own edges alone, so no change elsewhere can outdate it.
    """

    community: Community
    names: Sequence[str]
    sources: Sequence[str]
    documents: Sequence[str]

    def brief(self, statements: Mapping[str, Sequence[Statement]]) -> Brief:
        in_turn = zip_longest(*(statements.get(source, ()) for source in self.sources))
        distinct = {s.text: s for row in in_turn for s in row if s is not None}
        material = list(distinct.values())
        names = [name for name in self.names if has_figures_of(name, material[0].text)]
        title = ", ".join(names[:_NAMES_A_TITLE])
        rating = min(10.0, round(math.log2(len(self.community.members)), 1))
        return Brief("community", title, material, REPORT_TOKENS, rating)


class Outliner:
    def __init__(
        self, graph: EntityGraph, communities: Sequence[Community], most_facts: int
    ) -> None:
        self._entities = {entity.id: entity for entity in graph.entities}
        self._most_facts = most_facts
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
        ranked = sorted(community.members, key=lambda member: -degrees[member])
        named = [
            entity for entity in map(self._entities.__getitem__, ranked) if entity.type != VALUE
        ]
        documents = {triple.document for triple in within} | {e.described_in for e in named}
        children = sorted(self._children[community.id], key=lambda c: (-len(c.members), c.id))
        if children and len(edges) > self._most_facts:
            sources = [child.id for child in children]
        else:
            sources = self._facts(edges, degrees)
            sources += [entity.id for entity in named] if len(sources) < _FEW_FACTS else []
        names = list(
            dict.fromkeys(_titled(named[0].name, named[0].owner, (e.name for e in named[1:10])))
        )
        return Outline(community, names, sources[: self._most_facts], sorted(documents))

    def _facts(
        self, edges: Mapping[tuple[str, str], GraphTriple], degrees: Counter[str]
    ) -> list[str]:
        """As in GraphRAG, an edge ranks by the degrees of its ends."""
        ranked = sorted(edges, key=lambda edge: (-degrees[edge[0]] - degrees[edge[1]], edge))
        return [edges[edge].id for edge in ranked]


def _titled(first: str, owner: str | None, others: Iterable[str]) -> list[str]:
    return [*filter(None, [owner]), first, *others]
