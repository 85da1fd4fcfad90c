"""Hierarchical Leiden over every component of the entity graph.

Each community is split by a run of its own. `hierarchical_leiden` draws on one random sequence for
all, so one more report changed twice as many communities, and each of those needs a new summary.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import graspologic_native
import networkx

from tieout.domain.knowledge import VALUE, Community, EntityGraph, digest

_LARGEST_LEAF = 10
_SEED = 0xDEADBEEF
_ITERATIONS = 10
# Being named side by side counts for less than a stated relation.
_WEIGHT_OF_A_NEIGHBOUR = 0.1


def find_communities(graph: EntityGraph) -> list[Community]:
    """Parents first. Every entity is in one leaf, and a value is in that of its subject."""
    network, values = _network(graph)

    def family(named: set[str], level: int, parent: str | None) -> Iterator[Community]:
        members = sorted([*named, *(value for own in named for value in values.get(own, ()))])
        community = Community(f"community:{digest(members)}", level, parent, tuple(members))
        yield community
        if len(parts := _parts(network, named)) > 1:
            for part in parts:
                yield from family(part, level + 1, community.id)

    components = sorted(networkx.connected_components(network), key=min)
    coarsest = (part for component in components for part in _parts(network, component))
    return [community for part in coarsest for community in family(part, 0, None)]


def _parts(network: networkx.Graph, named: set[str]) -> list[set[str]]:
    if len(named) <= _LARGEST_LEAF:
        return [named]
    edges = network.edges(named, "weight")
    inner = sorted((*_sorted_pair(pair), w) for *pair, w in edges if named.issuperset(pair))
    _, clusters = graspologic_native.leiden(inner, iterations=_ITERATIONS, seed=_SEED)
    parts: dict[int | str, set[str]] = defaultdict(set)
    for entity in named:
        parts[clusters.get(entity, entity)].add(entity)
    return sorted(parts.values(), key=min)


def _network(graph: EntityGraph) -> tuple[networkx.Graph, dict[str, list[str]]]:
    """The weighted graph of named things, and the values that hang from each."""
    named = {entity.id for entity in graph.entities if entity.type != VALUE}
    weights: dict[tuple[str, str], float] = defaultdict(float)
    owners: dict[str, str] = {}
    pairs = [*((triple.subject, triple.object) for triple in graph.triples), *graph.same]
    for (first, second), count in Counter(map(_sorted_pair, pairs)).items():
        if first in named and second in named:
            weights[first, second] += count
        else:
            owners.update([(second, first) if first in named else (first, second)])
    related = {end for pair in weights for end in pair}
    for entity in graph.entities:
        if entity.id in named and entity.id not in related and entity.neighbour in named:
            weights[_sorted_pair((entity.id, entity.neighbour))] = _WEIGHT_OF_A_NEIGHBOUR
    network = networkx.Graph()
    network.add_nodes_from(named)
    network.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    values = defaultdict(list)
    for value, owner in owners.items():
        values[owner].append(value)
    return network, values


def _sorted_pair(pair: Iterable[str]) -> tuple[str, str]:
    first, second = pair
    return (first, second) if first <= second else (second, first)
