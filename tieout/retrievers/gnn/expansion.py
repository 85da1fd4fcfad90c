"""Which chunks the network gets to see. Every step is capped, so the corpus's size is moot."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tieout.graph.projection.arrays import Floats, Indices, Projection
from tieout.retrievers.gnn.query import Query
from tieout.retrievers.gnn.sources import IS_LIKELIEST

_CHUNKS_OF_NAMED = 30
# For each hop: the best chunks so far that are followed, and the chunks that they may bring in.
_HOPS = ((10, 50), (8, 30))
_MOST_ENTITIES_A_CHUNK = 40
# An entity that is in more chunks leads only to those that are about it.
_MOST_HOLDERS = 40
_MOST_COMPARED = 400
_LINK_WEIGHT, _SOURCE_WEIGHT = 0.4, 0.5


class Reach(NamedTuple):
    """`anchors` are the places in `chunks` of those whose entities were followed."""

    chunks: Indices
    anchors: Indices


def link_strengths(graph: Projection, entities: Indices, is_about: Indices) -> Floats:
    """How surely an entity leads to a chunk: by how few others have it, or are about it."""
    rivals = np.where(is_about, graph.topic_counts[entities], graph.holders.sizes(entities) + 1)
    strengths: Floats = (1 / np.sqrt(np.maximum(rivals, 1))).astype(np.float32)
    return strengths


def reach_of(query: Query) -> Reach:
    seeds = np.unique(np.concatenate([query.nearest, query.matching, query.elsewhere]))
    named = query.named
    linked = _linked(query, named.entities, np.where(named.is_whole, 1, 0.5))
    chunks, merits = _joined(query, seeds, _match(query, seeds), *linked, _CHUNKS_OF_NAMED)
    is_anchor = np.zeros(len(chunks), bool)
    for followed, brought in _HOPS:
        ranked = np.argsort(-merits, kind="stable")
        anchors = ranked[~is_anchor[ranked]][:followed]
        is_anchor[anchors] = True
        linked = _neighbours(query, chunks[anchors])
        chunks, merits = _joined(query, chunks, merits, *linked, brought)
        is_anchor = np.pad(is_anchor, (0, len(chunks) - len(is_anchor)))
    return Reach(chunks, np.flatnonzero(is_anchor))


def _match(query: Query, chunks: Indices) -> Floats:
    is_likeliest = query.document_traits[query.graph.document_of[chunks], IS_LIKELIEST]
    shares = np.vecdot(query.held_terms(chunks), query.weights)
    merits: Floats = query.cosines(chunks) + shares + _SOURCE_WEIGHT * is_likeliest
    return merits


def _neighbours(query: Query, anchors: Indices) -> tuple[Indices, Floats]:
    """What the best of the anchors leads to is the likeliest."""
    pulls = 1 / np.sqrt(1 + np.arange(len(anchors)))
    owners, mentions = query.graph.mentions.of(anchors, _MOST_ENTITIES_A_CHUNK)
    chunks, strengths = _linked(query, mentions[:, 0], pulls[owners], anchors[owners])
    owners, explanations = query.graph.explanations.of(anchors, _MOST_HOLDERS)
    return np.concatenate([chunks, explanations[:, 0]]), np.concatenate([strengths, pulls[owners]])


def _linked(
    query: Query,
    entities: Indices,
    pulls: NDArray[np.floating[Any]],
    origins: Indices | None = None,
) -> tuple[Indices, Floats]:
    """The chunks in scope that have these entities, with each link's strength."""
    graph = query.graph
    is_hub = graph.holders.sizes(entities) > _MOST_HOLDERS
    most = np.minimum(np.where(is_hub, graph.topic_counts[entities], _MOST_HOLDERS), _MOST_HOLDERS)
    owners, holders = graph.holders.of(entities, most)
    chunks = holders[:, 0]
    strengths = pulls[owners] * link_strengths(graph, entities[owners], holders[:, 1])
    is_kept = query.in_scope[graph.document_of[chunks]]
    if origins is not None:
        is_kept &= graph.page_of[chunks] != graph.page_of[origins[owners]]
    return chunks[is_kept], strengths[is_kept]


def _joined(
    query: Query, chunks: Indices, merits: Floats, linked: Indices, strengths: Floats, most: int
) -> tuple[Indices, Floats]:
    """The chunks and their merits, with the best of those that are linked added at the end."""
    order = np.argsort(-strengths, kind="stable")
    firsts = order[np.sort(np.unique(linked[order], return_index=True)[1])[:_MOST_COMPARED]]
    linked, strengths = linked[firsts], strengths[firsts]
    offers = _match(query, linked) + _LINK_WEIGHT * strengths
    is_new = ~np.isin(linked, chunks)
    sorter = np.argsort(chunks)
    known = sorter[np.searchsorted(chunks, linked[~is_new], sorter=sorter)]
    merits = merits.copy()
    merits[known] = np.maximum(merits[known], offers[~is_new])
    # A later hop may share no word with the question, so its link counts for more here.
    best = np.flatnonzero(is_new)[np.argsort(-(offers + strengths)[is_new], kind="stable")[:most]]
    return np.concatenate([chunks, linked[best]]), np.concatenate([merits, offers[best]])
