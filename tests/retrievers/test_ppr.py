import networkx
import numpy as np
import pytest

from tests.support.films import FILMS, collection
from tieout.retrievers.ppr import pagerank


def ranks(graph, restart):
    weights = np.array([restart.get(node, 0) for node in graph], np.float32)
    return dict(zip(graph, pagerank(networkx.to_scipy_sparse_array(graph), weights), strict=True))


def test_a_worked_example():
    graph = networkx.Graph([("e1", "e2", {"weight": 2}), ("e1", "p1"), ("e2", "p1"), ("e2", "p2")])
    expected = {"e1": 0.5700, "e2": 0.2490, "p1": 0.1261, "p2": 0.0549}
    assert ranks(graph, {"e1": 1, "p2": 0.05}) == pytest.approx(expected, abs=1e-4)


def test_it_agrees_with_networkx_where_some_nodes_have_no_edge():
    graph = networkx.gnm_random_graph(40, 30, seed=0)
    restart = {node: node % 3 for node in graph}
    assert any(restart[node] for node in networkx.isolates(graph))
    expected = networkx.pagerank(graph, alpha=0.5, personalization=restart, tol=1e-10)
    assert ranks(graph, restart) == pytest.approx(expected, abs=1e-5)


def test_the_walk_reaches_the_passage_of_a_triples_other_end(corpus, tmp_path):
    corpus.ingest(collection(tmp_path))
    corpus.build(only=["entities"])

    def pages(method):
        question = f"Who directed {FILMS[0]}, and what did that person study?"
        return {hit.page for hit in corpus.search(question, retriever=method, k=8)}

    assert 2 not in pages("vector")
    assert {1, 2} <= pages("ppr")
