"""Only what adds something makes a corpus."""

import pytest

from tests.support.reports import annual_report, write
from tieout import Corpus, TieoutError
from tieout.database import Database
from tieout.errors import NoCorpusError
from tieout.settings import Settings

READING = [
    ["status"],
    ["status", "--corpus"],
    ["cypher", "RETURN 1"],
    ["search", "revenue"],
    ["ask", "What was revenue?"],
    ["series", "revenue"],
    ["build"],
    ["reembed", "default"],
    ["rm", "a.md"],
    ["correct", "a:1:r1c1", "5"],
    ["export", "graph.graphml"],
    ["generate"],
    ["browser"],
    ["db", "backup", "all.zip"],
    ["ingest", ".", "--sync"],
]


@pytest.mark.parametrize("command", READING, ids=" ".join)
def test_a_mistyped_home_is_named_and_not_made(cli, tmp_path, command):
    result = cli(*command, "--home", "reprots.tieout", "--json")
    assert result.returncode == 2
    assert f"no corpus in {tmp_path / 'reprots.tieout'}" in result.data["error"]
    assert not list(tmp_path.iterdir())


def test_a_program_can_ask_what_a_new_home_holds(tmp_path):
    with Corpus.open(tmp_path / "new") as corpus:
        assert not corpus.exists and corpus.status().documents == ()
        with pytest.raises(NoCorpusError):
            corpus.sources.locate("a:1")
    assert not list(tmp_path.iterdir())


def test_an_outside_database_is_left_alone_until_an_ingest(
    corpus, scratch_home, scratch_driver, cli, tmp_path
):
    endpoint = Database(Settings.read(scratch_home)).endpoint()
    outside = {"NEO4J_URI": endpoint.uri, "NEO4J_PASSWORD": endpoint.password}
    for command in (["status"], ["cypher", "RETURN 1"]):
        assert endpoint.uri in cli(*command, "--json", env=outside).data["error"]
    assert not scratch_driver.execute_query("MATCH (n) RETURN n").records
    path = write(tmp_path, "quill.md", annual_report())
    assert cli("ingest", path, "--json", env=outside).data["added"] == ["quill.md"]


def test_a_home_that_is_moved_while_open_is_not_made_again(new_home, tmp_path):
    path = write(tmp_path, "quill.md", annual_report())
    with Corpus.open(new_home) as corpus:
        corpus.ingest(path)
        Database(Settings.read(new_home)).stop()
        new_home.rename(tmp_path / "moved")
        for call in (corpus.status, lambda: corpus.ingest(path)):
            with pytest.raises(TieoutError, match="moved or deleted"):
                call()
    assert not new_home.exists()
