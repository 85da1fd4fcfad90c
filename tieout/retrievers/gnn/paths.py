"""The way from a question to a hit, along the edges whose messages the network took."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tieout.graph.projection.arrays import Floats, Indices, Projection
from tieout.models.gnn import Inputs, Outputs
from tieout.retrievers.gnn.query import Query
from tieout.retrievers.gnn.subgraph import Kind, Subgraph

_LONGEST = 5
# Costs are negative log shares. A path starts at a named entity unless that is much the longer way.
_STEP, _PART_OF_A_NAME, _TEXT_SEED = 0.3, 1.5, 5.0
_LEAST_SHARE = 1e-3

_SAME = "-[:SAME_AS*0..2]-"
_PATTERNS = {
    Kind.MENTION: f"-[:MENTIONS]-(){_SAME}",
    Kind.EXPLANATION: "-[:COVERS]->()-[:EXPLAINS]-()<-[:COVERS]-",
}


class Step(NamedTuple):
    """To a node of the projection. The first step of a path has no kind."""

    node: int
    kind: Kind | None = None
    triple: int = -1


def paths_to(
    places: Indices, query: Query, subgraph: Subgraph, inputs: Inputs, outputs: Outputs
) -> list[list[Step]]:
    sources, targets = inputs.edges
    taken = np.bincount(targets, outputs.flows, len(subgraph.nodes))
    shares = outputs.flows / np.maximum(taken[targets], _LEAST_SHARE)
    # A path should lead through chunks that are likely evidence themselves.
    doubts = np.logaddexp(0, -outputs.logits) * (np.arange(len(taken)) < subgraph.chunk_count)
    lengths = _STEP - np.log(np.maximum(shares, _LEAST_SHARE)) + doubts[sources]
    costs, last_edges = _start_costs(query, subgraph), np.full(len(taken), -1)
    for _ in range(_LONGEST):
        offers = costs[sources] + lengths
        better = np.flatnonzero(offers < costs[targets])
        better = better[np.argsort(offers[better], kind="stable")]
        reached, firsts = np.unique(targets[better], return_index=True)
        costs[reached], last_edges[reached] = offers[better[firsts]], better[firsts]
    return [_traced(int(place), last_edges, sources, subgraph) for place in places]


def cypher_of(path: list[Step], graph: Projection) -> str:
    """It holds ids alone, which are hashes: no text of a document or question is in it."""

    def node(identity: str) -> str:
        return f"(:Tieout {{id: '{identity}'}})"

    patterns = []
    for before, step in pairwise(path):
        # A chunk comes before every entity.
        first, second = (node(graph.id_of(n)) for n in sorted((before.node, step.node)))
        if step.kind == Kind.TRIPLE:
            triple = node(graph.triple_ids[step.triple].decode())
            link = f"{_SAME}()<-[:SUBJECT|OBJECT]-{triple}-[:SUBJECT|OBJECT]->(){_SAME}"
        else:
            link = _PATTERNS[Kind.EXPLANATION if step.kind == Kind.EXPLANATION else Kind.MENTION]
        patterns.append(first + link + second)
    patterns = patterns or [node(graph.id_of(path[0].node))]
    matches = [f"MATCH step{n} = {pattern}" for n, pattern in enumerate(patterns, start=1)]
    return "\n".join([*matches, "RETURN * LIMIT 1"])


def _start_costs(query: Query, subgraph: Subgraph) -> Floats:
    ways = [
        (query.named.entities, np.where(query.named.is_whole, 0, _PART_OF_A_NAME)),
        *((s, _TEXT_SEED + np.log1p(np.arange(len(s)))) for s in (query.nearest, query.matching)),
    ]
    starts, costs = map(np.concatenate, zip(*ways, strict=True))
    lowest: Floats = np.where(subgraph.nodes[:, None] == starts, costs, np.inf).min(axis=1)
    return lowest


def _traced(place: int, last_edges: Indices, sources: Indices, subgraph: Subgraph) -> list[Step]:
    edges, backwards = subgraph.edges, []
    while (edge := last_edges[place]) >= 0:
        own = edge % len(edges.kinds)
        kind, through = Kind(edges.kinds[own]), int(edges.through[own])
        if kind == Kind.BRIDGE:
            backwards += [
                Step(int(subgraph.nodes[place]), Kind.MENTION),
                Step(through, Kind.MENTION),
            ]
        else:
            backwards.append(Step(int(subgraph.nodes[place]), kind, through))
        place = int(sources[edge])
    return _without_loops([Step(int(subgraph.nodes[place])), *reversed(backwards)])


def _without_loops(path: list[Step]) -> list[Step]:
    """A bridge may cross an entity that the path has been to."""
    kept: list[Step] = []
    for step in path:
        seen = [earlier.node for earlier in kept]
        kept = kept[: seen.index(step.node) + 1] if step.node in seen else [*kept, step]
    return kept
