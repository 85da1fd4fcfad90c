"""A home and its backup, as commit af5315a wrote them. They stand for users': never make them anew.

They hold five fictional documents, built; answers, two of them stale; a check; a correction; and
an experiment. The home lacks only what every start writes again: its logs and configuration.
"""

import json
import tarfile
import zipfile
from pathlib import Path

from tieout import Corpus
from tieout.database import Database
from tieout.eval.report.stored import finished_runs, page_of
from tieout.graph.archive.values import decode
from tieout.graph.migrations import current_format
from tieout.settings import Settings

HOME = Path(__file__).with_name("format-1-home.tar.xz")
BACKUP = Path(__file__).with_name("format-1-backup.zip")


def released(member):
    with zipfile.ZipFile(BACKUP) as zipped:
        return [json.loads(line) for line in zipped.read(member).splitlines()]


def assert_whole(corpus, driver):
    """An upgrade may add to the graph, and must neither drop nor change anything of it."""
    assert corpus.status().schema_version == current_format()
    found = driver.execute_query("MATCH (n:Tieout) RETURN n.id, labels(n), properties(n)").records
    nodes = {id: (set(labels), own) for id, labels, own in found}
    for node in released("nodes.jsonl"):
        labels, own = nodes[node["id"]]
        assert labels >= set(node["labels"])
        if node["id"] not in ("store", "documents"):
            for name, value in node["properties"].items():
                assert own.get(name) == decode(value), (node["id"], name)
    found = driver.execute_query("MATCH (a:Tieout)-[r]->(b) RETURN a.id, type(r), b.id").records
    edges = {(edge["start"], edge["type"], edge["end"]) for edge in released("relationships.jsonl")}
    assert set(map(tuple, found)) >= edges and len(edges) > 300


def assert_usable(corpus):
    assert corpus.ask("What was Quill Paper's revenue in 2023?").status == "verified"
    corrected = corpus.ask("What was Heron Rail's revenue in 2022?")
    assert corrected.value == 401 and "two digits swapped" in corrected.citations[0].warnings[0]
    assert corpus.check(text="Tern Glass's revenue was $77 million in 2023.").ties
    (series,) = corpus.series("Quill Paper revenue").series
    assert [point.value for point in series.points] == [1000, 1200]
    for retriever in ("keyword", "vector", "raptor", "graphrag", "gnn"):
        hits = corpus.search("Quill Paper's order backlog", retriever=retriever).hits
        assert any("backlog" in hit.text for hit in hits), retriever
    assert corpus.sources.page("alder-bay-savings-account.pdf", 1).picture
    (run,) = finished_runs(corpus)
    assert b"Revenue in FY2023 was 1,200 million USD" in page_of(corpus, run["id"])


def test_a_home_of_format_1_opens_whole(new_home):
    with tarfile.open(HOME) as packed:
        packed.extractall(new_home, filter="data")

    endpoint = Database(Settings.read(new_home)).endpoint()
    with Corpus.open(new_home) as corpus, endpoint.driver() as driver:
        assert_whole(corpus, driver)
        assert_usable(corpus)


def test_a_backup_of_format_1_restores_whole(
    corpus, scratch_home, scratch_driver, monkeypatch, tmp_path
):
    monkeypatch.setenv("TIEOUT_GLOSSARY", str(glossary := tmp_path / "glossary.toml"))

    report = Database(Settings.read(scratch_home)).restore(BACKUP)

    assert (report.store_format, report.counts["answers"], report.counts["runs"]) == (1, 11, 2)
    assert "takings" in glossary.read_text()
    assert_whole(corpus, scratch_driver)
    assert_usable(corpus)
