import json

import pytest
from neo4j.exceptions import Neo4jError

from tests.support.web import serving
from tieout.domain.errors import InputError


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Intruder)",
        "MATCH (n) DETACH DELETE n",
        "MATCH (n:Cell) SET n.value = '0'",
        "CALL () { CREATE (:Intruder) } RETURN 1",
        "CALL () { CREATE (:Intruder) } IN TRANSACTIONS",
        "/* RETURN 1 */ MERGE (:Intruder)",
        "RETURN 1; CREATE (:Intruder)",
        "CALL db.createLabel('Intruder')",
        "CALL db.clearQueryCaches()",
        "DROP INDEX tieout_chunk_text",
        "CREATE USER intruder SET PASSWORD 'fictional'",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "MATCH (n",
    ],
)
def test_a_query_that_does_more_than_read_is_refused(demo, query):
    state = "MATCH (n) RETURN count(n) AS nodes, sum(size(n.value)) AS digits"
    before = demo.cypher(state), demo.cypher("SHOW INDEXES YIELD name")
    with pytest.raises(InputError):
        demo.cypher(query)
    assert (demo.cypher(state), demo.cypher("SHOW INDEXES YIELD name")) == before


def test_neither_the_guard_nor_the_server_reads_files_or_urls(corpus, scratch_home, scratch_driver):
    (scratch_home / "neo4j/import/private.csv").write_text("fictional")
    with serving({"/private.csv": b"fictional"}) as server:
        for url in ("file:///private.csv", f"{server.url}/private.csv"):
            for query in (
                "LOAD CSV FROM $url AS r RETURN r",
                "RETURN COLLECT { LOAD CSV FROM $url AS r RETURN r }",
            ):
                with pytest.raises(InputError, match="file or URL"):
                    corpus.cypher(query, url=url)
            with pytest.raises(Neo4jError):
                scratch_driver.execute_query("LOAD CSV FROM $url AS r RETURN r", url=url)
        assert server.requests == []


def test_a_read_may_mention_writing_and_gives_plain_values(demo):
    rows = demo.cypher(
        """MATCH path = (d:Document)-[:HAS_PIECE]->(piece) WHERE d.name <> 'CREATE LOAD CSV'
           RETURN d, path, piece, date('2024-01-31') AS day, 0.0 / 0.0 AS nan LIMIT 1"""
    )
    (row,) = json.loads(json.dumps(rows, allow_nan=False))
    assert (row["day"], row["path"][1], row["path"][0]) == ("2024-01-31", "HAS_PIECE", row["d"])
    assert {"label": "Cell"} in demo.cypher("CALL db.labels()")


def test_an_endless_result_is_refused_not_cut_short(demo):
    with pytest.raises(InputError, match="LIMIT"):
        demo.cypher("UNWIND range(1, 200000) AS n RETURN n")
