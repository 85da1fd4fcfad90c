"""The entities that a question names, and the way out when there are none."""

from dataclasses import dataclass

import numpy as np

from tieout.domain.search import Hit, Scope
from tieout.graph.projection.arrays import Flags, Floats, Indices, Projection, hashed, places_in
from tieout.retrievers.hybrid import Hybrid
from tieout.retrievers.layered import LayeredView
from tieout.text.stems import phrases, stems

LONGEST_QUESTION = 2000
# Each company has its own "inventories".
_NAMESAKES_COMPARED, _NAMESAKES_KEPT = 256, 4
_MOST_NAMED = 32
_TELLING_WEIGHT = 0.6  # A word that only one chunk has weighs about 1.


@dataclass(frozen=True, slots=True)
class Named:
    """`is_whole` is false for a name that the question has only as a part of a longer one."""

    entities: Indices
    is_whole: Flags

    def __bool__(self) -> bool:
        return len(self.entities) > 0


def named_in(
    question: str, vector: Floats, graph: Projection, in_scope: Flags, nearby: Indices
) -> Named:
    """`in_scope` is by document. Failing a full name, part of one from a nearby chunk will do."""
    if named := _by_full_name(question, vector, graph, in_scope):
        return named
    entities = np.unique(graph.mentions.of(nearby)[1][:, 0])
    owners, terms = graph.terms.of(entities)
    is_asked = np.isin(terms, graph.terms_among(stems(question)))
    asked = np.bincount(owners, graph.idf[terms] * is_asked, len(entities))
    whole = np.bincount(owners, graph.idf[terms], len(entities))
    partly = entities[(asked >= _TELLING_WEIGHT) & (2 * asked >= whole)][:_MOST_NAMED]
    return Named(partly, np.zeros(len(partly), bool))


def _by_full_name(question: str, vector: Floats, graph: Projection, in_scope: Flags) -> Named:
    found = list(phrases(question[:LONGEST_QUESTION]))
    places = places_in(graph.names, hashed(key for key, _ in found))
    spans = [span for (_, span), place in zip(found, places, strict=True) if place >= 0]
    is_whole = np.array([not any(_holds(other, span) for other in spans) for span in spans], bool)
    names, entities = graph.named.of(places[places >= 0], _NAMESAKES_COMPARED)
    if not in_scope.all():
        owners, holders = graph.holders.of(entities)
        mentioned = np.unique(owners[in_scope[graph.document_of[holders[:, 0]]]])
        names, entities = names[mentioned], entities[mentioned]
    cosines = np.vecdot(graph.vectors[entities], vector)
    order = np.lexsort((-cosines, names))
    rank_among_namesakes = np.arange(len(order)) - np.searchsorted(names[order], names[order])
    kept = order[rank_among_namesakes < _NAMESAKES_KEPT]
    kept = kept[np.lexsort((-cosines[kept], ~is_whole[names[kept]]))]
    kept = kept[np.sort(np.unique(entities[kept], return_index=True)[1])][:_MOST_NAMED]
    return Named(entities[kept], is_whole[names[kept]])


def by_text_alone(question: str, k: int, scope: Scope, view: LayeredView) -> list[Hit]:
    view.warnings.append("the question names no known entity, so only the text was searched")
    return Hybrid().retrieve(question, k=k, scope=scope, corpus=view)


def _holds(outer: range, inner: range) -> bool:
    return outer != inner and outer.start <= inner.start and inner.stop <= outer.stop
