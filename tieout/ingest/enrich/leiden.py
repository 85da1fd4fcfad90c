"""Hierarchical Leiden over every component of the entity graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import graspologic_native
import networkx

from tieout.domain.knowledge import VALUE, Community, EntityGraph, digest

_LARGEST_LEAF = 10
_SEED = 0xDEADBEEF
# Being named side by side counts for less than a stated relation.
_WEIGHT_OF_A_NEIGHBOUR = 0.1


def find_communities(graph: EntityGraph) -> list[Community]:
    """Parents first. Every entity is in one leaf, and a value is in that of its subject."""
    network, values = _network(graph)
    found: list[Community] = []
    for component in sorted(networkx.connected_components(network), key=min):
        for members, level, parent in _hierarchy(network, component, len(found)):
            members += [value for member in members for value in values.get(member, ())]
            members.sort()
            above = None if parent is None else found[parent].id
            found.append(Community(f"community:{digest(members)}", level, above, tuple(members)))
    return found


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


def _hierarchy(
    network: networkx.Graph, component: set[str], offset: int
) -> Iterator[tuple[list[str], int, int | None]]:
    """Each cluster's members, its level, and its parent's number, counted from `offset`."""
    if len(component) <= _LARGEST_LEAF:
        yield list(component), 0, None
        return
    edges = sorted((*_sorted_pair(pair), w) for *pair, w in network.edges(component, "weight"))
    members: dict[tuple[int, int, int | None], list[str]] = defaultdict(list)
    for entry in graspologic_native.hierarchical_leiden(
        edges, max_cluster_size=_LARGEST_LEAF, seed=_SEED
    ):
        members[entry.level, entry.cluster, entry.parent_cluster].append(entry.node)
    numbers: dict[int | None, int] = {}
    for number, (level, cluster, parent) in enumerate(sorted(members), start=offset):
        numbers[cluster] = number
        yield members[level, cluster, parent], level, numbers.get(parent)


def _sorted_pair(pair: Iterable[str]) -> tuple[str, str]:
    first, second = pair
    return (first, second) if first <= second else (second, first)
