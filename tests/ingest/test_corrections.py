from decimal import Decimal

import pytest

from tests.support.reports import annual_report, write
from tieout.domain.errors import InputError

ROWS = {
    "Product revenue": ("$1,800", "$1,000"),
    "Service revenue": ("300", "250"),
    "Total revenue": ("1,500", "1,250"),
    "Licence income": ("l2O", "100"),
}
QUESTION = "What was Quill Paper's product revenue in 2023?"


@pytest.fixture
def path(corpus, tmp_path):
    path = write(tmp_path, "quill.md", annual_report(rows=ROWS))
    corpus.ingest(path)
    return path


def cell_id(corpus, text):
    return corpus.cypher("MATCH (c:Cell {text: $text}) RETURN c.id AS id", text=text)[0]["id"]


def test_a_correction_is_used_logged_and_shown_and_the_total_is_checked_again(corpus, path):
    (misread,) = corpus.ask(QUESTION).citations
    assert misread.warnings == ("it is part of a total that does not foot",)
    assert corpus.status().footing.to_dict() == {"footed": 1, "unfooted": 1, "share": 0.5}

    corpus.correct(misread.id, "1,100")
    corpus.correct(misread.id, Decimal("1200"), reason="checked on paper")

    assert corpus.cypher("MATCH (c:Claim) RETURN c.stale AS stale") == [{"stale": True}]
    answer = corpus.ask(QUESTION)
    (cited,) = answer.citations
    assert (answer.status, answer.value, cited.id, cited.text) == (
        "verified",
        1200,
        misread.id,
        "$1,800",
    )
    (warning,) = cited.warnings
    assert "(checked on paper); it was read as 1800 million USD" in warning
    change = corpus.ask("How much did Quill Paper's product revenue change from 2022 to 2023?")
    assert (change.value, change.citations[1].warnings) == (200, cited.warnings)
    status = corpus.status()
    assert [cell.value for cell in status.corrections] == [1100, 1200]
    assert status.footing.unfooted == 0
    assert corpus.cypher("MATCH (c:Cell) WHERE c.marks IS NOT NULL RETURN c") == []


def test_a_correction_follows_its_file_and_no_other(corpus, path):
    corrected = corpus.correct(cell_id(corpus, "$1,800"), 1200)
    corpus.ingest(path, type="draft")
    (cited,) = corpus.ask(QUESTION).citations
    assert (cited.value, cited.warnings) == (1200, corrected.warnings)
    assert corpus.status().footing.unfooted == 0

    path.write_text(annual_report(rows=ROWS, extra="Restated."))
    assert "no longer apply" in corpus.ingest(path).warnings["quill.md"][0]
    assert corpus.ask(QUESTION).value == 1800


def test_a_correction_whose_cell_is_now_read_otherwise_is_reported(corpus, path, scratch_driver):
    corpus.correct(cell_id(corpus, "$1,800"), 1200)
    scratch_driver.execute_query("MATCH (c:Correction) SET c.text = '$1,8OO'")
    assert "was not applied" in corpus.ingest(path, type="draft").warnings["quill.md"][0]


def test_a_cell_without_a_value_takes_its_neighbours_unit_and_scale(corpus, path):
    cell = corpus.correct(cell_id(corpus, "l2O"), "120")
    assert (cell.value, cell.unit, cell.scale) == (120, "USD", 10**6)
    cell = corpus.correct(cell.id, "120", unit="EUR", scale=1000)
    assert (cell.unit, cell.scale, cell.correction.read_as) == ("EUR", 1000, "no value")


@pytest.mark.parametrize(
    ("cell", "value", "options", "message"),
    [
        ("nowhere:1", "1", {}, "no cell"),
        (None, "lots", {}, "not a figure"),
        (None, "1.234,5", {}, "not a figure"),
        (None, "1", {"scale": 12}, "power of ten"),
    ],
)
def test_a_correction_that_cannot_be_used_changes_nothing(
    corpus, path, cell, value, options, message
):
    with pytest.raises(InputError, match=message):
        corpus.correct(cell or cell_id(corpus, "300"), value, **options)
    assert corpus.status().corrections == ()


def test_the_command_takes_a_negative_value(corpus, path, cli, scratch_home):
    result = cli("correct", cell_id(corpus, "300"), "-300", "--json", "--home", scratch_home)
    assert (result.returncode, result.data["value"]) == (0, "-300")
    shown = cli("ask", "What was Quill's service revenue in 2023?", "--home", scratch_home).stdout
    assert "it was read as 300 million USD" in shown


def test_a_value_is_read_as_its_document_writes_figures(corpus, tmp_path):
    rows = {"Umsatz": ("12.845", "11.200,5")}
    corpus.ingest(write(tmp_path, "feder.md", annual_report(rows=rows)))
    cell = cell_id(corpus, "12.845")
    values = [corpus.correct(cell, v).value for v in ("12.345", "1,5", "1.5", Decimal("12.345"))]
    assert values == [12345, Decimal("1.5"), Decimal("1.5"), Decimal("12.345")]
    assert {corpus.correct(cell, 1, unit=unit).unit for unit in ("eur", "€")} == {"EUR"}
