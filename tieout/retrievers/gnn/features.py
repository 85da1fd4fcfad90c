"""A subgraph as the network's input. Nothing in it belongs to one corpus, so a model transfers.

A checkpoint is bound to these columns: a change needs a new `FORMAT` in models/gnn.py.
Products go through `vecdot`: at these sizes, the threads of `@` cost more than they save.
"""

import numpy as np
from numpy.typing import ArrayLike

from tieout.graph.projection.arrays import Floats, Indices
from tieout.models.gnn import Inputs
from tieout.retrievers.gnn.query import Query
from tieout.retrievers.gnn.subgraph import Bridges, Kind, Subgraph

_TINY = 1e-6


def inputs_of(query: Query, subgraph: Subgraph) -> Inputs:
    graph, edges, count = query.graph, subgraph.edges, subgraph.chunk_count
    vectors, held = graph.vectors[subgraph.nodes], query.held_terms(subgraph.nodes)
    cosines = np.vecdot(vectors, query.vector)
    of_chunks = _chunk_features(query, subgraph.chunks, cosines[:count], held[:count])
    of_entities = _entity_features(query, subgraph.nodes[count:], cosines[count:], held[count:])
    node_features = np.zeros((len(vectors), of_chunks.shape[1] + of_entities.shape[1]), np.float32)
    node_features[:count, : of_chunks.shape[1]] = of_chunks
    node_features[count:, of_chunks.shape[1] :] = of_entities

    relations, edge_relations = np.unique(edges.relations, return_inverse=True)
    relation_vectors = graph.relation_vectors[relations]
    is_triple, size = edges.kinds == Kind.TRIPLE, len(edges.kinds)
    asked = (np.vecdot(relation_vectors, query.vector))[edge_relations] * is_triple
    kinds = np.eye(2 * len(Kind), dtype=np.float32)
    # A bridge has no direction of its own.
    backwards = np.where(edges.kinds == Kind.BRIDGE, edges.kinds, edges.kinds + len(Kind))
    rows = []
    both_ways = _bridge_features(query, subgraph, vectors[:count], held[:count])
    for kind, of_bridges in zip((edges.kinds, backwards), both_ways, strict=True):
        padded = np.pad(of_bridges, ((size - len(of_bridges), 0), (0, 0)))
        rows.append(np.column_stack([kinds[kind][:, :-1], asked, padded]))
    ends = np.stack([edges.sources, edges.targets])
    return Inputs(
        question=query.vector,
        node_vectors=vectors,
        node_features=node_features,
        relation_vectors=relation_vectors,
        edges=np.concatenate([ends, ends[::-1]], axis=1).astype(np.int64),
        edge_relations=np.tile(edge_relations, 2).astype(np.int64),
        edge_features=np.concatenate(rows).astype(np.float32),
    )


def _chunk_features(query: Query, chunks: Indices, cosines: Floats, held: Floats) -> Floats:
    """The first column is the score that the network starts from."""
    shares = np.vecdot(held, query.weights)
    bm25 = _spread_over(chunks, query.matching, query.bm25 / query.bm25.max(initial=_TINY))
    # A term that few of the candidates have tells them apart.
    telling = query.weights / np.sqrt(np.maximum(held.sum(axis=0), 1))
    return _columns(
        _standardised(cosines),
        1,
        2 * cosines,
        4 * (cosines - cosines.max()),
        _rank_scores(cosines),
        bm25,
        _rank_scores(bm25) * (bm25 > 0),
        2 * shares,
        2 * (shares - shares.max()),
        np.vecdot(held, telling) / (telling.sum() + _TINY) * 2,
        (held * query.graph.idf[query.terms]).max(axis=1, initial=0),
        np.log1p(query.graph.body_sizes[chunks]) / 4,
        query.graph.is_table[chunks],
        query.graph.is_statement[chunks],
        *query.document_traits[query.graph.document_of[chunks]].T,
    )


def _entity_features(query: Query, entities: Indices, cosines: Floats, held: Floats) -> Floats:
    graph, named = query.graph, query.named
    owners, terms = graph.terms.of(entities)
    name_weights = np.bincount(owners, graph.idf[terms], len(entities))
    return _columns(
        1,
        2 * cosines,
        query.is_named(entities),
        _spread_over(entities, named.entities, named.is_whole),
        2 * np.vecdot(held, query.weights),
        np.vecdot(held, graph.idf[query.terms]) / (name_weights + _TINY),
        np.log1p(name_weights),
        _rarity(graph.holders.sizes(entities)),
        graph.topic_counts[entities] > 0,
    )


def _bridge_features(
    query: Query, subgraph: Subgraph, vectors: Floats, held: Floats
) -> tuple[Floats, Floats]:
    """There and back. The next hop answers the part of the question that the last one did not."""
    graph, bridges = query.graph, subgraph.bridges
    cosines, weights = np.vecdot(vectors, query.vector), query.weights
    alike = np.vecdot(vectors[bridges.sources], vectors[bridges.targets])
    rarity, is_named = (
        _rarity(graph.holders.sizes(bridges.entities)),
        query.is_named(bridges.entities),
    )
    owners, terms = graph.terms.of(bridges.entities)
    name_weights = np.log1p(np.bincount(owners, graph.idf[terms], len(alike)))

    def one_way(bridges: Bridges) -> Floats:
        source, target = held[bridges.sources], held[bridges.targets]
        near, far = cosines[bridges.sources], cosines[bridges.targets]
        added, left = np.vecdot(target * (1 - source), weights), np.vecdot(1 - source, weights)
        return _columns(
            rarity,
            is_named,
            name_weights,
            bridges.source_is_about,
            bridges.target_is_about,
            bridges.target_is_about / np.maximum(graph.topic_counts[bridges.entities], 1),
            np.log(bridges.shared),
            2 * alike,
            4 * (far - near * alike),
            2 * (near + far) / np.sqrt(2 + 2 * alike + _TINY),
            4 * added,
            2 * added / (left + _TINY),
            2 * np.vecdot(np.maximum(source, target), weights),
            2 * np.vecdot(source * target, weights),
        )

    back = bridges._replace(
        sources=bridges.targets,
        targets=bridges.sources,
        source_is_about=bridges.target_is_about,
        target_is_about=bridges.source_is_about,
    )
    return one_way(bridges), one_way(back)


def _columns(*columns: ArrayLike) -> Floats:
    return np.stack(np.broadcast_arrays(*columns), axis=1, dtype=np.float32)


def _standardised(scores: Floats) -> Floats:
    standard: Floats = (scores - scores.mean()) / (scores.std() + _TINY)
    return standard


def _rank_scores(scores: Floats) -> Floats:
    return _rarity(1 + np.searchsorted(np.sort(-scores), -scores))


def _rarity(counts: Indices) -> Floats:
    rarity: Floats = (1 / np.sqrt(np.maximum(counts, 1))).astype(np.float32)
    return rarity


def _spread_over(nodes: Indices, some: Indices, values: ArrayLike) -> Floats:
    """Each node's value, or 0 if it is not among those that have one."""
    spread: Floats = np.vecdot(nodes[:, None] == some, np.asarray(values, np.float32))
    return spread
