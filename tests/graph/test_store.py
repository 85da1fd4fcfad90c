import pytest

from tests.support.reports import annual_report, write
from tieout import Corpus
from tieout.database import Database
from tieout.domain.errors import StoreError
from tieout.graph import writer
from tieout.graph.connection import Connection
from tieout.settings import Settings

QUESTION = "What was Quill Paper's revenue in 2023?"


def test_the_graph_has_the_documented_shape(demo):
    (row,) = demo.cypher(
        """MATCH (d:Document {name: 'halden-robotics-2024.pdf'})-[:HAS_SECTION*]->(:Section)
                 -[:CONTAINS]->(t:Table {page: 5})
                 -[:HAS_CELL]->(c:Cell {row_label: 'Revenue', fiscal_year: 2024})
           RETURN c.value AS value, c.number AS number, c.scale AS scale, size(c.bbox) AS edges,
                  EXISTS { (:Chunk)-[:COVERS]->(t) } AS covered"""
    )
    assert row == {"value": "3527", "number": 3527.0, "scale": 10**6, "edges": 4, "covered": True}
    assert demo.cypher("MATCH (n) WHERE NOT n:Tieout OR n:Staged RETURN count(n) AS n") == [
        {"n": 0}
    ]


def test_exact_decimals_and_awkward_text_come_back_unchanged(corpus, tmp_path):
    label = "O'Brien's {fee} $param \"x\"}) DETACH DELETE n //"
    rows = {label: ("1231486.34", "1.50")}
    corpus.ingest(write(tmp_path, "a`b 'c'.md", annual_report(rows=rows)))
    found = corpus.cypher(
        "MATCH (c:Cell) RETURN c.row_label AS row, c.value AS value ORDER BY c.column"
    )
    assert found == [{"row": label, "value": "1231486.34"}, {"row": label, "value": "1.50"}]


def test_no_read_sees_a_staged_revision_and_the_next_run_finishes_it(corpus, tmp_path, monkeypatch):
    path = write(tmp_path, "quill.md", annual_report())
    corpus.ingest(path)
    before = corpus.status().counts
    path.write_text(
        annual_report(rows={"Revenue": ("$9,999", "$1,000")}, extra="Zeppelins sold well.")
    )
    real_write = Connection.write

    def fail_to_publish(self, *names, **parameters):
        if "publish" in names:
            raise StoreError("interrupted")
        return real_write(self, *names, **parameters)

    with monkeypatch.context() as patch, pytest.raises(StoreError, match="interrupted"):
        patch.setattr(Connection, "write", fail_to_publish)
        corpus.ingest(path)

    assert corpus.cypher("MATCH (n:Staged) RETURN count(n) > 0 AS left") == [{"left": True}]
    assert corpus.status().counts == before
    assert not any("Zeppelins" in hit.text for hit in corpus.search("Zeppelins", k=50))
    assert corpus.ask(QUESTION).value == 1200
    assert corpus.ingest(path).updated == ["quill.md"]
    assert corpus.ask(QUESTION).value == 9999
    assert corpus.cypher("MATCH (n:Staged) RETURN n") == []


def test_a_writer_that_has_lost_its_lock_publishes_nothing(
    corpus, scratch_driver, tmp_path, monkeypatch
):
    path = write(tmp_path, "quill.md", annual_report())
    corpus.ingest(path)
    path.write_text(annual_report(rows={"Revenue": ("$9,999", "$1,000")}))
    real_write = Connection.write

    def overtaken(self, *names, **parameters):
        if "publish" in names:
            scratch_driver.execute_query(
                "CYPHER 5 SHOW TRANSACTIONS YIELD transactionId AS id, activeLockCount AS locks, "
                "currentQuery AS query WHERE locks > 0 AND query = '' "
                "TERMINATE TRANSACTIONS id YIELD message RETURN message"
            )
            scratch_driver.execute_query("MATCH (node:Staged) DETACH DELETE node")
        return real_write(self, *names, **parameters)

    with monkeypatch.context() as patch, pytest.raises(StoreError, match="middle of a write"):
        patch.setattr(Connection, "write", overtaken)
        corpus.ingest(path)
    assert corpus.ask(QUESTION).value == 1200


def test_20000_cells_are_written_and_deleted_in_bounded_batches(corpus, tmp_path, monkeypatch):
    sizes, real_write = [], Connection.write

    def measured(self, *names, **parameters):
        records = real_write(self, *names, **parameters)
        sizes.append(records[0]["done"] if names == ("purge",) else len(parameters.get("rows", ())))
        return records

    monkeypatch.setattr(Connection, "write", measured)
    table = f"| |{' a |' * 20}\n|{'-|' * 21}\n" + f"| x |{' 1 |' * 20}\n" * 1000
    corpus.ingest(write(tmp_path, "large.md", table))
    assert corpus.status().counts["cells"] == 20_000
    corpus.remove("large.md")
    left = corpus.cypher("MATCH (n) RETURN n.id AS id ORDER BY id")
    assert left == [{"id": "documents"}, {"id": "store"}]
    assert max(sizes) == writer.ROWS_A_BATCH


def test_a_claim_keeps_its_copy_and_goes_stale_when_its_source_is_replaced(corpus, tmp_path):
    corpus.ingest(write(tmp_path, "quill.md", annual_report()))
    corpus.ask(QUESTION)
    query = "MATCH (c:Claim) RETURN c.stale AS stale, c.citations CONTAINS '$1,200' AS kept"
    assert corpus.cypher(query) == [{"stale": False, "kept": True}]
    corpus.ingest(write(tmp_path, "quill.md", annual_report(year=2024)))
    assert corpus.cypher(query) == [{"stale": True, "kept": True}]


def test_an_outside_server_is_used_and_its_other_data_left_alone(
    corpus, scratch_home, scratch_driver, tmp_path, cli
):
    scratch_driver.execute_query(
        """CREATE (:Document {name: 'quill.md', id: 'store'})-[:HAS_CELL]->(:Cell {id: 'x'}),
                  (:Chunk {id: 'x', text: 'Quill revenue', embedding: $vector}),
                  (:Staged {id: 'x'})""",
        vector=[0.1] * 384,
    )
    foreign = "MATCH (n) WHERE NOT n:Tieout RETURN labels(n), properties(n), COUNT { (n)--() }"
    before = scratch_driver.execute_query(foreign).records
    endpoint = Database(Settings.read(scratch_home)).endpoint()
    env = {
        "NEO4J_URI": endpoint.uri,
        "NEO4J_USERNAME": "neo4j",
        "NEO4J_PASSWORD": endpoint.password,
    }
    path = write(tmp_path, "quill.md", annual_report())

    assert cli("ingest", path, "--json", env=env).data["added"] == ["quill.md"]
    assert cli("status", "--json", env=env).data["counts"]["cells"] == 4
    hits = cli("search", "Quill revenue", "--json", env=env).data["hits"]
    assert {hit["document"] for hit in hits} == {"quill.md"}
    assert cli("db", "stop", env=env).returncode == 2
    assert cli("rm", "quill.md", env=env).returncode == 0
    refused = cli("status", env=env | {"NEO4J_PASSWORD": "not-the-password"})

    assert scratch_driver.execute_query(foreign).records == before
    assert not (tmp_path / ".tieout").exists()
    assert refused.returncode == 2
    assert "NEO4J_PASSWORD" in refused.stderr
    assert "not-the-password" not in refused.stderr


def test_a_store_of_a_newer_format_is_refused(corpus, scratch_home, scratch_driver):
    corpus.status()
    scratch_driver.execute_query("MATCH (s:Store) SET s.schema_version = 99")
    with Corpus.open(scratch_home) as reopened, pytest.raises(StoreError, match="Upgrade tieout"):
        reopened.status()
