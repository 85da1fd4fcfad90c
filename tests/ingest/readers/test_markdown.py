import pytest

from tests.support.parsing import parse_here
from tests.support.reports import annual_report, write
from tieout.domain.document import Heading, Paragraph, Table
from tieout.ingest.readers import UnreadableError


def parse(tmp_path, text):
    return parse_here(write(tmp_path, "report.md", text))


def values(document):
    cells = (cell for table in document.tables for cell in table.cells)
    return {(c.row_label, c.column_label): (c.value, c.unit, c.scale) for c in cells}


def test_a_report_gives_its_blocks_company_and_period(tmp_path):
    document = parse(tmp_path, annual_report())
    assert list(map(type, document.blocks)) == [Heading, Paragraph, Heading, Paragraph, Table]
    assert (document.profile.company, document.profile.period.name) == (
        "Quill Paper Inc.",
        "FY2023",
    )
    assert values(document)["Cost of sales", "2022"] == (-640, "USD", 10**6)


def test_signs_in_columns_of_their_own_and_headers_in_the_body(tmp_path):
    document = parse(
        tmp_path,
        "| | | | | | | |\n|-|-|-|-|-|-|-|\n"
        "| (in thousands) | Three months ended | | | | | |\n"
        "| | June 30, 2023 | | | June 30, 2022 | | |\n"
        "| **Sales**<sup>1</sup> | $ | 1,200 | | $ | (900 | ) |\n"
        "| Costs | 700<sup>2</sup> | | | 600 | | |\n",
    )
    assert values(document) == {
        ("Sales", "Three months ended / June 30, 2023"): (1200, "USD", 1000),
        ("Sales", "Three months ended / June 30, 2022"): (-900, "USD", 1000),
        ("Costs", "Three months ended / June 30, 2023"): (700, "USD", 1000),
        ("Costs", "Three months ended / June 30, 2022"): (600, "USD", 1000),
    }


def test_units_in_a_header_or_a_row_beat_the_tables(tmp_path):
    document = parse(
        tmp_path,
        "Amounts in EUR millions.\n\n| | 2023 |\n|-|-|\n| Sales | 12 |\n| Margin (%) | 8.5 |\n"
        "| Number of employees | 340 |\n| Fees (£'000) | 15 |\n| Weighted average shares | 90 |\n",
    )
    assert [measure[1:] for measure in values(document).values()] == [
        ("EUR", 10**6),
        ("%", 1),
        (None, 1),
        ("GBP", 1000),
        ("shares", 10**6),
    ]


@pytest.mark.parametrize(
    ("above", "corner", "below", "unit", "scale"),
    [
        ("", "MSEK", "", "SEK", 10**6),
        ("", "kEUR", "", "EUR", 1000),
        ("", "$MM", "", "USD", 10**6),
        ("", "CHF 1,000", "", "CHF", 1000),
        ("Unit: million yen", "", "", "JPY", 10**6),
        ("All amounts are in Australian dollars.", "$'000", "", "AUD", 1000),
        ("All figures in EUR thousands unless stated otherwise.\n\n## Sales", "", "", "EUR", 1000),
        ("", "", "*All figures in £ millions.*", "GBP", 10**6),
        ("We hope to sell a million pens, as follows:", "€", "", "EUR", 1),
    ],
)
def test_the_ways_of_stating_currency_and_scale(tmp_path, above, corner, below, unit, scale):
    document = parse(tmp_path, f"{above}\n\n| {corner} | 2023 |\n|-|-|\n| Sales | 12 |\n\n{below}")
    assert values(document) == {("Sales", "2023"): (12, unit, scale)}


@pytest.mark.parametrize(
    ("opening", "company"),
    [
        ("# Fjord Marine: Annual Report 2024\n\nWe acquired Skagen Yards AB.", "Fjord Marine"),
        ("# Annual Report 2024\n\nFjord Marine ASA", "Fjord Marine ASA"),
        ("# Gold Card\n\nA product of Pine Bank AG, for travellers.", "Pine Bank AG"),
        ("# Notes\n\nOne.\n\nTwo.\n\nAudited by Hollis Ltd.", None),
    ],
)
def test_the_issuer_is_not_a_company_that_is_merely_named(tmp_path, opening, company):
    assert parse(tmp_path, opening).profile.company == company


def test_a_scale_does_not_leak_into_a_later_table(tmp_path):
    later = "## Fees\n\nEach director was paid in cash.\n\n| | 2023 |\n|-|-|\n| Chair | $90,000 |"
    assert values(parse(tmp_path, annual_report(extra=later)))["Chair", "2023"] == (90000, "USD", 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_encodings_and_line_ends_give_the_same_cells(tmp_path, encoding):
    text = annual_report(rows={"Recettes générales": ("€1,200", "€1,000")})
    saved = tmp_path / "saved.md"
    saved.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert values(parse_here(saved)) == values(parse(tmp_path, text)) != {}


@pytest.mark.parametrize(
    "table",
    [
        "<table>\n<tr><td></td><td>2024</td></tr>\n\n    <tr><td>Pens</td><td>100</td></tr>\n"
        "<tr><td>Ink</td><td>200</td></tr></table>",
        "| | 2024 |\n| Pens | 100 |\n| Ink | 200 |",
        "| Item |\n|-|\n| | 2024 |\n| Pens | 100 |\n| Ink | 200 |",
        "<div>\n| | 2024 |\n|-|\n| Pens | 100[^1] |\n| Ink[^1] | **200** |\n\n[^1]: Restated.",
        "| | 2024 |\n|-|-|\n| Pens<br>Ink | 100<br>200 |",
        "Item | 2024\n-|-\nPens | 100\nInk | 200",
        "```\n                2024\nPens             100\nInk              200\n```",
    ],
)
def test_tables_that_are_not_quite_markdown(tmp_path, table):
    found = {place: measure[0] for place, measure in values(parse(tmp_path, table)).items()}
    assert found == {("Pens", "2024"): 100, ("Ink", "2024"): 200}


def test_a_converted_filing_agrees_with_its_html(shared_data):
    def figures(name):
        tables = parse_here(shared_data / "documents" / name).tables
        cells = (cell for table in tables for cell in table.cells if cell.value)
        return {(c.row_path[-1].replace(" ", ""), c.column, c.value) for c in cells if c.scale > 1}

    converted = figures("markdown/apple-10k.md")
    assert len(converted) > 300
    assert converted <= figures("ixbrl/apple-10k.html")


def test_plain_lines_head_sections_if_numbered_or_in_capitals(tmp_path):
    lines = ["Item 2. Properties 17", "Note 4 – Debt", "RISK REVIEW", "Note 1: Restated.", "USD"]
    blocks = parse(tmp_path, "\n\n".join(lines)).blocks
    assert [block.text for block in blocks if isinstance(block, Heading)] == lines[1:3]


def test_a_converters_page_footers_are_dropped(tmp_path):
    text = "".join(f"Depot {page}\n\nQuill | Report 2023 | {page}\n\n" for page in range(1, 6))
    assert [b.text for b in parse(tmp_path, text).blocks] == [f"Depot {n}" for n in range(1, 6)]


@pytest.mark.parametrize(
    ("labels", "tables"),
    [
        ("Oslo,Bergen,Bodø,Molde,Hamar,Moss,Alta,Voss,Skien", 1),
        ("Highlights,Our markets,Financial review,People,Auditor’s report", 0),
    ],
)
def test_rising_numbers_are_pages_only_beside_the_names_of_sections(tmp_path, labels, tables):
    rows = (f"| {label} | {3 * at} |" for at, label in enumerate(labels.split(","), 1))
    assert len(parse(tmp_path, "\n".join(rows)).tables) == tables


def test_deep_lists_are_read_whole_or_refused(tmp_path):
    def nested(depth):
        return "".join(f"{'  ' * level}- Level {level}\n" for level in range(depth))

    assert len(parse(tmp_path, nested(30)).blocks) == 30
    with pytest.raises(UnreadableError, match="nested"):
        parse(tmp_path, nested(150))


def test_a_first_amount_that_looks_like_a_year_is_no_header(tmp_path):
    document = parse(tmp_path, "| Region | Sold |\n|---|---|\n| North | 2019 |\n| South | 350 |")
    assert values(document)["North", "Sold"][0] == 2019
