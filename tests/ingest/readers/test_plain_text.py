import pytest

from tests.support.sheets import cells_of, headings_of, paragraphs_of, parse_text, values_of
from tieout.ingest.readers import UnreadableError

PROSE = """\
Liquidity
---------
Net sales rose 12% in 1997.  The increase came from the frozen foods line,
which the Company launched in the second quarter.

Outlook for the Year

Costs should be stable.
"""
FILING = """\
<PAGE>   13
                     CONSOLIDATED STATEMENTS OF OPERATIONS
                    (In thousands, except per share amounts)
<TABLE>
<CAPTION>
                                        Three Months Ended      Year Ended
                                           December 31,        December 31,
                                        ------------------  ------------------
                                          1997      1996      1997      1996
                                        --------  --------  --------  --------
<S>                                     <C>       <C>       <C>       <C>
Net sales.............................  $ 12,210  $ 11,020  $ 48,210  $ 43,020
Costs:
  Selling, general and
    administrative....................     2,100     2,050     9,100     8,050
  Restructuring . . . . . . . . . . .         --       400                 400
                                        ========  ========  ========  ========
Interest expense......................      (120)     (110)     (480)     (410)
</TABLE>
"""


@pytest.fixture
def text(tmp_path):
    return lambda content: parse_text(tmp_path / "a.txt", content)


def test_lines_are_unwrapped_under_their_headings(text):
    document = text(PROSE)
    assert headings_of(document) == ["Liquidity", "Outlook for the Year"]
    assert paragraphs_of(document) == [
        "Net sales rose 12% in 1997. The increase came from the frozen foods line, "
        "which the Company launched in the second quarter.",
        "Costs should be stable.",
    ]


def test_paragraphs_that_were_never_wrapped_stay_apart(text):
    lines = [f"{topic} rose{' and rose' * 20}." for topic in ("Sales", "Costs")]
    assert paragraphs_of(text("\n".join(lines))) == lines


def test_a_form_feed_ends_a_page(text):
    document = text("Sales rose.\n\f\fCosts fell.\n\f")
    assert (document.pages, [block.page for block in document.blocks]) == (3, [1, 3])


def test_a_statement_in_an_old_filing(text):
    cells = cells_of(text(PROSE + FILING))
    year = "Year Ended December 31, / 1996"
    cell = cells["Costs / Selling, general and administrative", year]
    assert (cell.value, cell.unit, cell.scale, cell.page, cell.bbox) == (8050, "USD", 1000, 2, None)
    assert cells["Costs / Restructuring", year].value == 400
    assert cells["Interest expense", "Three Months Ended December 31, / 1997"].value == -120


@pytest.mark.parametrize(
    "table",
    [
        "Site       2023    2022\nLeeds       120     110\nHull                 15",
        "Site\t2023\t2022\nLeeds\t120\t110\nHull\t\t15",
        "Site\t\t2023\t2022\nLeeds\t\t120\t110\nHull\t\t\t15",
        "| Site | 2023 | 2022 |\n|---|---|---|\n| Leeds | 120 | 110 |\n| Hull | | 15 |",
        "Site  | 2023 | 2022\n------+------+-----\nLeeds |  120 |  110\nHull  |      |   15",
        "┌─────┬────┬────┐\n│Site │2023│2022│\n│Leeds│ 120│ 110│\n│Hull │    │  15│",
    ],
)
def test_a_table_is_found_however_it_is_drawn(text, table):
    document = text(f"Our staff grew in the year, as planned.\n\n{table}\n\nIt will grow again.\n")
    assert [type(block).__name__ for block in document.blocks] == [
        "Paragraph",
        "Table",
        "Paragraph",
    ]
    assert values_of(document) == {
        ("Leeds", "2023"): "120",
        ("Leeds", "2022"): "110",
        ("Hull", "2022"): "15",
    }


def test_a_header_spans_the_bars_that_it_runs_over(text):
    document = text("|       |   Sales    |\n|       | North| East|\n| Carts |    5 |   4 |")
    assert values_of(document) == {("Carts", "Sales / North"): "5", ("Carts", "Sales / East"): "4"}


def test_headers_that_one_space_parts_are_two(text):
    document = text(
        "            June 30, March 31,\n"
        "                2023      2023\n"
        "Cash              12        11\n"
        "Debt               5         4\n"
    )
    assert values_of(document)["Cash", "March 31, 2023"] == "11"


@pytest.mark.parametrize(
    ("content", "cause"),
    [("<DOCUMENT>\n<TEXT>\n<html><p>Sales", "whole EDGAR submission"), (" \n\f\n", "empty")],
)
def test_text_that_cannot_be_read_says_why(text, content, cause):
    with pytest.raises(UnreadableError, match=cause):
        text(content)


def test_a_word_above_a_lone_column_of_figures_is_its_header(tmp_path):
    text = "Year          Amount\n2024           2,000\nThereafter       500\n"
    cells = parse_text(tmp_path / "debt.txt", text).tables[0].cells
    assert [(c.column_label, c.value) for c in cells] == [("Amount", 2000), ("Amount", 500)]
