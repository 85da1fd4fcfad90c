"""Facts and ties in the store: as ingested, corrected, exported, and derived for an old store."""

import csv

import pytest

import tieout
from tests.support.reports import annual_report, write
from tieout.errors import InputError
from tieout.graph.facts import read_document
from tieout.ingest.upgrade import derive_facts

ROWS = {
    "Product revenue": ("$1,200", "$1,000"),
    "=Service revenue": ("300", "250"),
    "Total revenue": ("1,500", "1,250"),
    "Tax rate": ("21.0%", "20.0%"),
}
REPORT = annual_report(rows=ROWS, extra="The order backlog was $310 million at the end of 2023.")
TIES = """
MATCH (term:Cell)-[ties:TIES]->(total:Cell {fiscal_year: 2023})
RETURN term.text AS term, ties.sign AS sign, total.text AS total, ties.agrees AS agrees
ORDER BY term
"""


@pytest.fixture
def path(corpus, tmp_path):
    corpus.ingest(path := write(tmp_path, "quill.md", REPORT))
    return path


def cell_id(corpus, text):
    return corpus.cypher("MATCH (c:Cell {text: $text}) RETURN c.id AS id", text=text)[0]["id"]


def stored_cells(corpus):
    document = read_document(corpus._store.connection, corpus.status().documents[0])
    return {cell.text: cell for _, cell in document.addressed_cells()}


def test_the_store_holds_the_facts_and_ties_that_parse_shows(corpus, path):
    assert stored_cells(corpus) == {c.text: c for _, c in tieout.parse(path).addressed_cells()}
    (cited,) = corpus.ask("What was Quill Paper's total revenue in 2023?").to_dict()["citations"]
    assert {"company": "Quill Paper Inc.", "concept": "revenue", "dimensions": {}}.items() <= cited[
        "fact"
    ].items()
    assert corpus.cypher(TIES) == [
        {"term": term, "sign": 1, "total": "1,500", "agrees": True} for term in ("$1,200", "300")
    ]
    corpus.correct(cell_id(corpus, "300"), 330)
    assert [row["agrees"] for row in corpus.cypher(TIES)] == [False, False]


def test_an_aspect_is_set_for_a_column_and_holds_when_the_file_is_read_again(
    corpus, path, cli, scratch_home
):
    options = ["--basis", "budget", "--period", "FY25", "--dimension", "segment=Pens", "--column"]
    result = cli("correct", cell_id(corpus, "300"), *options, "--json", "--home", scratch_home)

    assert result.data["fact"]["dimensions"] == {"segment": "Pens"}
    assert "period FY2023" in result.data["correction"]["read_as"]
    for _ in range(2):
        cells = stored_cells(corpus)
        said = {
            t for t, c in cells.items() if (c.fact.basis, c.period.name) == ("budget", "FY2025")
        }
        assert said == {"$1,200", "300", "1,500", "21.0%"}
        assert cells["300"].fact.sources["basis"] == "user" and cells["300"].value == 300
        corpus.ingest(path, type="draft")


def test_a_tables_unit_and_scale_leave_its_percentages_alone(corpus, path):
    corpus.correct(cell_id(corpus, "300"), unit="AUD", scale=1000, extent="table")
    measures = {(cell.unit, cell.scale) for cell in stored_cells(corpus).values()}
    assert measures == {("AUD", 1000), ("%", 1)}
    assert len(corpus.status().corrections) == 6


@pytest.mark.parametrize(
    ("said", "message"),
    [
        ({}, "give the value"),
        ({"value": 1, "extent": "table"}, "one cell's"),
        ({"basis": "hoped for"}, "one of: actual"),
        ({"dimensions": {"segment": ""}}, "axis and its member"),
        ({"period": "soon"}, "soon"),
        ({"concept": "revnue"}, "no concept 'revnue'; the nearest is revenue"),
    ],
)
def test_an_aspect_that_means_nothing_changes_nothing(corpus, path, said, message):
    with pytest.raises(InputError, match=message):
        corpus.correct(cell_id(corpus, "300"), **said)
    assert corpus.status().corrections == ()


def test_facts_export_one_to_a_row(corpus, path, cli, scratch_home, tmp_path):
    assert cli("export", "facts.csv", "--home", scratch_home).returncode == 0

    with (tmp_path / "facts.csv").open(encoding="utf-8-sig") as file:
        rows = {row["text"]: row for row in csv.DictReader(file)}
    total = {"concept": "revenue", "period": "FY2023", "amount": "1500000000", "unit": "USD"}
    assert total.items() <= rows["1,500"].items()
    assert rows["300"]["row_label"] == "'=Service revenue"
    frame = corpus.facts(company="Quill").to_pandas()
    assert len(frame) == len(rows) and frame.set_index("text").amount["1,250"] == 1.25e9


def test_an_upgrade_derives_facts_in_place_and_doubts_what_is_no_longer_read(
    corpus, path, scratch_driver
):
    run = scratch_driver.execute_query
    answer = corpus.ask("What was Quill Paper's total revenue in 2022?")
    corpus.correct(cell_id(corpus, "250"), 251)
    before = stored_cells(corpus)
    # As an earlier reader left it: no facts, a wrong scale, and a struck figure glued to another.
    run("MATCH ()-[t:TIES]->() DELETE t")
    run("MATCH (d:Document) REMOVE d.has_facts")
    run("MATCH (c:Cell) REMOVE c.item, c.chart_concept, c.company, c.dimensions, c.sources")
    run("MATCH (c:Cell {text: '1,250'}) SET c.scale = 1")
    run("MATCH (c:Cell {text: '$1,200'}) SET c.text = '$9801,200', c.value = '9801200'")

    with corpus._store.writer.exclusive():
        derive_facts(corpus._store.connection)

    after = stored_cells(corpus)
    assert [after[text].fact for text in ("1,250", "250")] == [
        before[text].fact for text in ("1,250", "250")
    ]
    assert (after["1,250"].scale, after["250"].value) == (10**6, 251)
    assert "outdated" in after["$9801,200"].marks
    assert corpus.ask("What was Quill Paper's product revenue in 2023?").status != "verified"
    cited = "MATCH ({id: $id})-->(k)-[:CITES]->(c) RETURN k.stale AS stale, c.text AS text"
    assert corpus.cypher(cited, id=answer.id) == [{"stale": True, "text": "1,250"}]
