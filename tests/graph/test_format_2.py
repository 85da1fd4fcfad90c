"""The upgrade that gives chunks, tables and reports their terms, on what the last release wrote."""

import tarfile

import pytest

from tests.graph.released.test_format_1 import BACKUP, HOME
from tests.support.reports import annual_report, write
from tieout import Corpus
from tieout.database import Database
from tieout.domain.errors import StoreError
from tieout.domain.search import Scope
from tieout.graph import migrations
from tieout.graph.layer_search import LayerSearch
from tieout.settings import Settings
from tieout.text.keywords import indexed_terms

INDEXED = """MATCH (n:TieoutChunk|TieoutTable|TieoutReport)
RETURN n.kind AS kind, n.text AS text, n.title AS title, n.labels AS labels, n.terms AS terms"""
INDEXES = "SHOW FULLTEXT INDEXES YIELD name, state, properties RETURN * ORDER BY name"


def assert_searchable(corpus):
    nodes = corpus.cypher(INDEXED)
    assert {node["kind"] for node in nodes} == {"Chunk", "Table", "Summary"}
    for node in nodes:
        texts = [node["title"], *node["labels"]] if node["kind"] == "Table" else [node["text"]]
        assert node["terms"] == indexed_terms(*texts)
    indexes = [(index["state"], index["properties"][0]) for index in corpus.cypher(INDEXES)]
    assert indexes == [("ONLINE", "terms")] * 3
    assert "backlog" in corpus.search("bäcklogs", retriever="keyword")[0].text
    assert "1,200" in corpus.search("1'200", retriever="keyword")[0].text
    assert corpus._store.table_outlines("révenue", 5, Scope())
    assert LayerSearch(corpus._store.connection, Scope()).matching_reports("Qüill", 2, 5)


def test_an_upgrade_that_is_interrupted_goes_on_where_it_stopped(new_home, monkeypatch):
    with tarfile.open(HOME) as packed:
        packed.extractall(new_home, filter="data")
    analysed = []

    def failing_once(*texts):
        analysed.append(texts)
        if len(analysed) == 11:
            raise StoreError("the server went away")
        return indexed_terms(*texts)

    monkeypatch.setattr(migrations, "_TEXTS_A_BATCH", 5)
    monkeypatch.setattr(migrations, "indexed_terms", failing_once)
    with Corpus.open(new_home) as corpus, pytest.raises(StoreError, match="format 2 has stopped"):
        corpus.status()
    with Corpus.open(new_home) as corpus:
        assert_searchable(corpus)
        assert len(analysed) == len(corpus.cypher(INDEXED)) + 1


def test_a_backup_of_format_1_is_searchable(corpus, scratch_home, monkeypatch, tmp_path):
    monkeypatch.setenv("TIEOUT_GLOSSARY", str(tmp_path / "glossary.toml"))
    Database(Settings.read(scratch_home)).restore(BACKUP)
    assert_searchable(corpus)


def test_a_new_store_has_the_same_indexes_and_terms(corpus, tmp_path):
    write(tmp_path, "quill.md", annual_report() + "\nThe order backlog doubled.\n")
    corpus.ingest(tmp_path)
    corpus.build()
    assert_searchable(corpus)
