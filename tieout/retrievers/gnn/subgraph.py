"""The graph around a question's seeds. All its edges come from its own chunks, so a scope holds."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tieout.graph.projection.arrays import Indices, Relation, places_in, spread_out
from tieout.retrievers.gnn.expansion import Reach, link_strengths, reach_of
from tieout.retrievers.gnn.query import Query

_MOST_LINKS_A_CHUNK = 60
_MOST_BRIDGES = 400
_MOST_ENTITIES = 120


class Kind(IntEnum):
    MENTION = 0  # From a chunk to an entity.
    TOPIC = 1  # The same, where the chunk is about it.
    TRIPLE = 2  # From subject to object.
    EXPLANATION = 3  # From prose to its table.
    BRIDGE = 4  # Between two chunks that mention one entity.


class Edges(NamedTuple):
    """Each is followed both ways. `through` is a triple's number, or a bridge's entity."""

    sources: Indices
    targets: Indices
    kinds: Indices
    relations: Indices
    through: Indices


class Bridges(NamedTuple):
    """Between places in the subgraph, by their strongest shared entity."""

    sources: Indices
    targets: Indices
    entities: Indices
    source_is_about: Indices
    target_is_about: Indices
    shared: Indices


@dataclass(frozen=True, slots=True)
class Subgraph:
    """`nodes` are the projection's, chunks first. Edges join places in it, and bridges go last."""

    nodes: Indices
    chunk_count: int
    edges: Edges
    bridges: Bridges

    @property
    def chunks(self) -> Indices:
        return self.nodes[: self.chunk_count]


def subgraph_of(query: Query) -> Subgraph:
    graph, reach = query.graph, reach_of(query)
    chunks = reach.chunks
    holders, mentions = graph.mentions.of(chunks, _MOST_LINKS_A_CHUNK)
    bridges = _bridges(query, reach, holders, mentions)
    topics = mentions[(mentions[:, 1] == 1) & np.isin(holders, reach.anchors), 0]
    wanted = np.concatenate([query.named.entities, topics, bridges.entities])
    entities = wanted[np.sort(np.unique(wanted, return_index=True)[1])[:_MOST_ENTITIES]]
    nodes = np.concatenate([chunks, entities])
    order = np.argsort(nodes)

    def place(wanted: Indices) -> Indices:
        found = places_in(nodes[order], wanted)
        return np.where(found >= 0, order[found], -1)

    _, triples = graph.triples.of(chunks, _MOST_LINKS_A_CHUNK)
    triples = triples[np.unique(triples[:, :3], axis=0, return_index=True)[1]]
    prose, tables = graph.explanations.of(chunks, _MOST_LINKS_A_CHUNK)
    tables = np.where(tables[:, 1], place(tables[:, 0]), -1)
    parts: list[tuple[Indices | int, ...]] = [
        (holders, place(mentions[:, 0]), mentions[:, 1], mentions[:, 1], -1),
        (place(triples[:, 0]), place(triples[:, 2]), Kind.TRIPLE, triples[:, 1], triples[:, 3]),
        (prose, tables, Kind.EXPLANATION, Relation.EXPLAINS, -1),
        (*bridges[:2], Kind.BRIDGE, Relation.SHARES_A_NAME_WITH, bridges.entities),
    ]
    table = np.concatenate([np.stack(np.broadcast_arrays(*part)) for part in parts], axis=1)
    is_inside = (table[0] >= 0) & (table[1] >= 0) & (table[0] != table[1])
    return Subgraph(nodes, len(chunks), Edges(*table[:, is_inside]), bridges)


def _bridges(query: Query, reach: Reach, holders: Indices, mentions: Indices) -> Bridges:
    """From each anchor to other pages' chunks that share an entity with it, strongest first."""
    graph, chunks = query.graph, reach.chunks
    order = np.argsort(mentions[:, 0], kind="stable")
    holders, entities, is_about = holders[order], mentions[order, 0], mentions[order, 1]
    is_anchor = np.isin(holders, reach.anchors)
    own = np.flatnonzero(is_anchor)
    starts = np.searchsorted(entities, entities[own])
    which, far = spread_out(starts, np.searchsorted(entities, entities[own], "right") - starts)
    near = own[which]
    pages = graph.page_of[chunks][holders]
    is_kept = (pages[near] != pages[far]) & (~is_anchor[far] | (holders[near] < holders[far]))
    near, far = near[is_kept], far[is_kept]
    strengths = link_strengths(graph, entities[near], is_about[near] | is_about[far])
    order = np.argsort(-strengths, kind="stable")
    pairs = (holders[near] * len(chunks) + holders[far])[order]
    _, firsts, shared = np.unique(pairs, return_index=True, return_counts=True)
    best = np.argsort(firsts)[:_MOST_BRIDGES]
    near, far = near[order[firsts[best]]], far[order[firsts[best]]]
    ends = holders[near], holders[far]
    return Bridges(*ends, entities[near], is_about[near], is_about[far], shared[best])
