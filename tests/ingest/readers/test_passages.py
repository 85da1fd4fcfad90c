import json

import pytest

from tests.support.sheets import parse_text
from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.passages import PassagesReader

HALDEN = json.dumps({"title": "Halden", "text": "It makes robots\nin Malmö.\n\nIt is listed."})
UNTITLED = json.dumps({"id": 7, "text": "A bank."})


def test_each_record_is_a_page(tmp_path):
    document = parse_text(tmp_path / "a.jsonl", f"{HALDEN}\r\n\r\n{UNTITLED}", "utf-16")
    assert [(type(block).__name__, block.page, block.text) for block in document.blocks] == [
        ("Heading", 1, "Halden"),
        ("Paragraph", 1, "It makes robots in Malmö."),
        ("Paragraph", 1, "It is listed."),
        ("Paragraph", 2, "A bank."),
    ]


def test_several_records_are_a_collection():
    assert PassagesReader().read(f"{HALDEN}\n{UNTITLED}".encode()).declared.is_collection
    assert not PassagesReader().read(HALDEN.encode()).declared.is_collection


@pytest.mark.parametrize(
    ("line", "cause"),
    [('{"title": "Cut', "not JSON"), ("[1]", "expected one JSON"), ('{"text": 5}', '"text" is')],
)
def test_a_bad_line_is_named_and_costs_only_itself(tmp_path, line, cause):
    document = parse_text(tmp_path / "a.ndjson", f"{HALDEN}\n\n{line}\n{UNTITLED}\n")
    assert [warning[: 8 + len(cause)] for warning in document.warnings] == [f"line 3: {cause}"]
    assert (document.blocks[-1].page, document.blocks[-1].text) == (3, "A bank.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"[\n{HALDEN},\n{UNTITLED}\n]", "the file is one JSON value"),
        ('{"question": "Why?"}\n', 'line 1: "text" is missing'),
        ("\n \n", "empty"),
    ],
)
def test_a_file_of_another_shape_is_refused(tmp_path, text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_text(tmp_path / "a.jsonl", text)


def test_the_limit_on_records_is_stated(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 1)
    with pytest.raises(UnreadableError, match="2 records"):
        parse_text(tmp_path / "a.jsonl", f"{HALDEN}\n{UNTITLED}")


@pytest.mark.parametrize(
    "table",
    ["| | 2023 |\n|---|---|\n| Sales | 1,200 |", "           2023\nSales     1,200\nTax    (40)"],
)
def test_a_table_in_a_text_gives_cells_on_its_records_page(tmp_path, table):
    record = json.dumps({"title": "Results", "text": f"(in € million)\n\n{table}"})
    cell = next(parse_text(tmp_path / "a.jsonl", f"{HALDEN}\n{record}").tables[0].cells)
    assert (cell.page, cell.row_label, cell.value, cell.scale) == (2, "Sales", 1200, 10**6)
