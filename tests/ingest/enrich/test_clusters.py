from itertools import combinations

import numpy as np
import pytest

from tests.support.knowledge import prose
from tieout.domain.knowledge import EntityGraph, GraphEntity, GraphTriple
from tieout.domain.layers import Tally
from tieout.ingest.enrich.clustering import soft_clusters
from tieout.ingest.enrich.leiden import find_communities
from tieout.ingest.enrich.passages import read_passages
from tieout.ingest.enrich.raptor import grow_tree
from tieout.ingest.enrich.summaries.extractive import ExtractiveSummariser


def test_bic_finds_groups_that_are_far_apart():
    random = np.random.default_rng(1)
    groups = np.repeat(np.arange(3), 100)
    vectors = (np.eye(32)[groups] + random.normal(0, 0.02, (300, 32))).astype(np.float32)
    clusters = soft_clusters(vectors, np.full(300, 10))
    assert all(len(set(groups[cluster])) == 1 for cluster in clusters)
    assert {row for cluster in clusters for row in cluster} == set(range(300))
    assert clusters == soft_clusters(vectors, np.full(300, 10))


def test_a_cluster_that_will_not_split_is_halved_to_fit():
    clusters = soft_clusters(np.ones((64, 8), np.float32), np.full(64, 250))
    assert sorted(map(len, clusters)) == [8] * 8


class Constant:
    def embed(self, texts):
        return np.ones((len(texts), 8), np.float32)


@pytest.mark.parametrize("count", [0, 1, 2, 50, 600])
def test_a_tree_over_identical_paragraphs_shrinks_to_its_roots(count):
    passages = read_passages(prose(*["Demand for card was steady in all markets. " * 20] * count))
    vectors = {passage.chunk.id: np.ones(8, np.float32) for passage in passages}
    tree = grow_tree("d", passages, vectors, ExtractiveSummariser(), Constant(), Tally())
    sizes = [count, *np.bincount([node.level for node in tree.nodes], minlength=1)[1:]]
    assert sizes == sorted(set(sizes), reverse=True)
    assert sizes[-1] <= 11
    covered = {chunk for node in tree.nodes for chunk in node.chunks}
    assert covered == (set(vectors) if count > 1 else set())


def graph_of(names, pairs):
    entities = [GraphEntity(name, name, "name", None, "a.md", None, None) for name in names]
    triples = [GraphTriple(f"{a}-{b}", a, b, "a.md") for a, b in pairs]
    return EntityGraph(entities, triples, [], {}, 1)


@pytest.mark.parametrize("names", ["", "a", "ab"])
def test_a_graph_without_edges_has_a_community_for_each_entity(names):
    assert [c.members for c in find_communities(graph_of(names, []))] == [(n,) for n in names]


def ring_of_cliques(prefix, count):
    cliques = [[f"{prefix}{c}.{n}" for n in range(4)] for c in range(count)]
    pairs = [pair for clique in cliques for pair in combinations(clique, 2)]
    pairs += [(a[0], b[1]) for a, b in zip(cliques, cliques[1:] + cliques[:1], strict=True)]
    return [name for clique in cliques for name in clique], pairs


def test_every_component_is_clustered_into_nested_communities():
    (large, inner), (small, outer) = ring_of_cliques("x", 120), ring_of_cliques("y", 5)
    names, pairs = [*large, *small, "alone"], inner + outer
    communities = find_communities(graph_of(names, pairs))
    by_id, parents = {c.id: c for c in communities}, {c.parent for c in communities}
    leaves = [community for community in communities if community.id not in parents]
    assert sorted(member for leaf in leaves for member in leaf.members) == sorted(names)
    assert max(len(leaf.members) for leaf in leaves) <= 10
    children = [community for community in communities if community.parent]
    assert children
    for child in children:
        assert set(child.members) < set(by_id[child.parent].members)
        assert child.level == by_id[child.parent].level + 1
    assert communities == find_communities(graph_of(names[::-1], pairs[::-1]))
    assert set(find_communities(graph_of(large, inner))) < set(communities)
