import shutil
from dataclasses import replace

import pytest

from tests.support.films import collection
from tieout import Corpus
from tieout.graph.projection import cache
from tieout.settings import Settings

RECORDS = [("Salt", "Salt was directed by Ada Merrow."), ("Ada Merrow", "She lives in Oslo.")]


class Seeing:
    """A user's retriever that keeps the graph it is given."""

    def retrieve(self, question, *, k, scope, corpus):
        self.graph = corpus.graph(scope)
        return corpus.hits(dict.fromkeys(self.graph.ids, 1.0))


def seen(corpus, **filters):
    hits = corpus.search("anything", retriever=Seeing(), k=100, **filters)
    return {hit.text.partition(":")[0] if hit.kind == "entity" else hit.document for hit in hits}


@pytest.fixture
def built(corpus, tmp_path):
    corpus.ingest(collection(tmp_path, "a.jsonl", RECORDS))
    corpus.build(only=["entities"])
    return corpus


@pytest.fixture
def readings(monkeypatch):
    made, read = [], cache.read_projection
    monkeypatch.setattr(cache, "read_projection", lambda *given: made.append(1) or read(*given))
    return made


def test_its_edges_and_vectors_are_those_of_the_store(built):
    built.search("anything", retriever=(own := Seeing()))
    ids, is_chunk, vectors, adjacency = own.graph
    edges = {(ids[a], ids[b]) for a, b in zip(*adjacency.nonzero(), strict=True) if is_chunk[a]}
    rows = built.cypher(
        "MATCH (c:Chunk)-[:MENTIONS]->(e) RETURN c.id AS c, e.id AS e, c.embedding AS vector"
    )
    assert edges == {(row["c"], row["e"]) for row in rows} != set()
    assert (adjacency != adjacency.T).nnz == 0
    for row in rows:
        assert vectors[ids.index(row["c"])] == pytest.approx(row["vector"])


def test_it_follows_each_change_and_keeps_to_the_scope(built, tmp_path):
    first = seen(built)
    assert {"a.jsonl", "Ada Merrow", "Oslo"} <= first
    built.ingest(collection(tmp_path, "b.jsonl", [("Bram Quint", "He met Ada Merrow.")]))
    assert seen(built) == first | {"b.jsonl"}
    built.build(only=["entities"])
    assert seen(built) == first | {"b.jsonl", "Bram Quint"}
    assert seen(built, documents=["a.jsonl"]) == first
    built.remove("a.jsonl")
    assert seen(built) == {"b.jsonl", "Bram Quint", "Ada Merrow"}


def test_it_is_read_once_and_again_if_lost_or_damaged(built, scratch_home, readings):
    def in_a_new_process():
        with Corpus.open(scratch_home) as corpus:
            return seen(corpus)

    expected, folder = seen(built), scratch_home / "projection"
    assert (in_a_new_process(), len(readings)) == (expected, 1)
    [vectors] = folder.glob("graph-*/vectors.npy")
    content = vectors.read_bytes()
    vectors.unlink()
    vectors.write_bytes(content[:200])
    assert (in_a_new_process(), len(readings)) == (expected, 2)
    shutil.rmtree(folder)
    assert (in_a_new_process(), len(readings)) == (expected, 3)


def test_a_folder_that_cannot_be_written_only_costs_time(built, scratch_home, tmp_path, caplog):
    expected = seen(built)
    (tmp_path / "file").touch()
    with Corpus.open(scratch_home) as corpus:
        corpus._projections = cache.Projections(tmp_path / "file" / "projection")
        assert seen(corpus) == expected
    assert "cannot keep the graph's projection" in caplog.text


def test_each_outside_database_has_a_folder_of_its_own(monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "bolt://127.0.0.1:1")
    settings = Settings.read()
    other = replace(settings, outside=replace(settings.outside, database="other"))
    assert settings.cache in settings.projections.parents
    assert settings.projections != other.projections
