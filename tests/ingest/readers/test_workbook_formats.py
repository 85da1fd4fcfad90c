"""One workbook as .xlsx, .xls and .ods, and what is particular to the last two."""

from pathlib import Path

import pytest

from tests.support.containers import zipped
from tests.support.formatted_workbook import formatted_workbook
from tests.support.parsing import parse_here
from tests.support.sheets import cells_of, headings_of, paragraphs_of, parse_workbook, values_of
from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError

SAVED = Path(__file__).parent / "workbooks"
SPACES = {
    "office": "office",
    "table": "table",
    "text": "text",
    "style": "style",
    "number": "datastyle",
    "draw": "drawing",
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return parse_workbook(tmp_path_factory.mktemp("xlsx"), formatted_workbook())


@pytest.fixture(scope="module", params=["xlsx", "xls", "ods"])
def document(request, original):
    return original if request.param == "xlsx" else parse_here(SAVED / f"formatted.{request.param}")


def by_address(document):
    return {cell.address: cell for table in document.tables for cell in table.cells}


def parse_bytes(path, content):
    path.write_bytes(content)
    return parse_here(path)


def test_every_format_gives_the_same_document(document, original):
    assert document.to_dict() | {"document": ""} == original.to_dict() | {"document": ""}


@pytest.mark.parametrize(
    ("label", "year", "text", "value", "unit", "scale"),
    [
        ("Margin", "2024", "4.5%", 4.5, "%", 1),
        ("Typed rate", "2024", "0.045%", 0.045, "%", 1),
        ("Thousands", "2024", "1,235", 1234.5675, "USD", 1000),
        ("Euros", "2023", "-1,234.50 €", -1234.5, "EUR", 1),
        ("Australian", "2024", "$1,234,568", 1234567.5, "AUD", 1),
        ("Ledger", "2023", "1,235", 1234.5, "USD", 1),
        ("Multiple", "2023", "NM", None, None, 1),
    ],
)
def test_a_figure_is_what_its_format_shows(document, label, year, text, value, unit, scale):
    cell = cells_of(document)[label, year]
    found = None if cell.value is None else float(cell.value)
    assert (cell.text, found, cell.unit, cell.scale) == (text, value, unit, scale)


def test_a_date_or_a_time_is_no_figure(document):
    cells = [cell for (_, column), cell in cells_of(document).items() if column == "When"]
    texts = ["2024-03-31", "March 31, 2024", "Mar-24", "2024-03-31", "FY2024", "17:30"]
    assert [(cell.text, cell.value) for cell in cells] == [(text, None) for text in texts]


def test_only_what_is_seen_is_unmarked_and_labels_what_is_seen(document):
    cells = [c for c in by_address(document).values() if c.page > 2 and c.value and not c.marks]
    assert {(c.unit, c.scale) for c in cells} == {("USD", 10**6)}
    assert [(c.row_label, c.column_label, c.value) for c in cells] == [
        ("Revenue", "Group / 2024", 530),
        ("Revenue", "Group / 2023", 500),
        ("Costs", "Group / 2024", 53),
        ("Costs", "Group / 2023", 50),
        ("Dark", "Group / 2023", 8),
        ("Tax", "Group / 2024", 95),
        ("Assets / Cash", "Group / 2024", 11),
        ("Assets / Cash", "Group / 2023", 12),
        ("Equity", "Group / 2024", 13),
        ("Equity", "Group / 2023", 14),
    ]


def test_what_is_hidden_is_kept_and_what_is_struck_is_not(document):
    cells = by_address(document).values()
    assert [c.value for c in cells if c.value and c.marks] == [1, 2, 3, 4, 5, 6, 7, 999]
    assert not {"Draft", "Draft budget"} & set(headings_of(document))
    assert not any(word in block.text for block in document.blocks for word in ("Old", "777"))
    assert document.warnings[0].startswith("text that is struck out was left out, in Income!A7")


@pytest.mark.parametrize(
    "content",
    [
        "\t2024\r\nErlöse\t1,200\r\nCosts\t700\r\n".encode("utf-16"),
        "<html><table><tr><td><td>2024<tr><td>Erlöse<td>1,200<tr><td>Costs<td>700</table>".encode(),
        "<table><tr><td><td>2024<tr><td>Erlöse<td>1,200<tr><td>Costs<td>700</table>".encode(
            "utf-16"
        ),
    ],
    ids=["text", "page", "table"],
)
def test_an_export_that_is_only_named_xls_is_read(tmp_path, content):
    values = values_of(parse_bytes(tmp_path / "export.xls", content))
    assert values == {("Erlöse", "2024"): "1200", ("Costs", "2024"): "700"}


def test_an_xlsx_that_is_named_xls_is_read(tmp_path, original):
    formatted_workbook().save(tmp_path / "book.xls")
    assert values_of(parse_here(tmp_path / "book.xls")) == values_of(original)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xls", b'<?xml version="1.0"?><Workbook>', "is an Excel 2003 XML workbook"),
        ("a.xls", b"MIME-Version: 1.0\r\nContent-Type: multipart/related;", "is a web archive"),
        ("a.xls", (SAVED / "formatted.xls").read_bytes()[:3000], "truncated or damaged"),
        ("a.ods", (SAVED / "formatted.ods").read_bytes()[:3000], "truncated or damaged"),
        ("a.ods", zipped(("META-INF/manifest.xml", "<m><algorithm/></m>")), "encrypted"),
        ("a.ods", b"%PDF-1.7", "is a PDF"),
    ],
    ids=range(6),
)
def test_a_workbook_that_cannot_be_read_says_why(tmp_path, name, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_bytes(tmp_path / name, content)


def parse_ods(folder, *rows):
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in SPACES.items()
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet1">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return parse_bytes(folder / "a.ods", zipped(("content.xml", content)))


def row(label, attributes, own="", inside=""):
    text = f"<table:table-cell><text:p>{label}</text:p></table:table-cell>"
    cell = f"<table:table-cell {attributes}>{inside}</table:table-cell>"
    return f"<table:table-row {own}>{text}{cell}</table:table-row>"


def typed(kind, value):
    return f'office:value-type="{kind}" office:value="{value}"'


def test_an_ods_with_no_styles_is_read_by_its_types(tmp_path):
    box = "<draw:frame><draw:text-box><text:p>Sales rose.</text:p></draw:text-box></draw:frame>"
    document = parse_ods(
        tmp_path,
        row("Item", typed("float", 2024)),
        row("Margin", typed("percentage", 0.045)),
        row("Cash", typed("currency", 12) + ' office:currency="CHF"', inside=box),
        row("Due", 'office:value-type="date" office:date-value="2024-03-31"'),
        row("Bad", typed("float", "many")),
        row("Sum", 'table:formula="of:=1+1"'),
        row("Filtered", typed("float", 7), 'table:visibility="filter"'),
        '<table:table-row table:number-rows-repeated="1048000" table:visibility="collapse">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>',
    )
    cells = {label: cell for (label, _), cell in cells_of(document).items()}
    assert (float(cells["Margin"].value), cells["Margin"].unit) == (4.5, "%")
    assert (cells["Cash"].value, cells["Cash"].unit) == (12, "CHF")
    assert [cells[label].value for label in ("Due", "Bad", "Sum")] == [None] * 3
    assert cells["Filtered"].marks == ("hidden",)
    assert paragraphs_of(document) == ["Sales rose."]


def test_repeated_cells_count_towards_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 1000)
    cells = typed("float", 1) + ' table:number-columns-repeated="999999999"'
    with pytest.raises(UnreadableError, match="1,000 cells"):
        parse_ods(tmp_path, row("A", cells, 'table:number-rows-repeated="999999999"'))
