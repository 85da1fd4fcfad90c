import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.grids import grid_cells
from tieout.domain.document import Heading, Paragraph
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.matrix import table_blocks


def blocks(*rows, **options):
    """A row is cells between bars. "<" continues the cell to its left, and "^" the one above."""
    texts = [[text.strip() for text in row.split("|")] for row in rows]
    entries = []
    for row, line in enumerate(texts):
        for column, text in enumerate(line):
            if text not in ("<", "^"):
                across = "".join("<" if t == "<" else "." for t in line[column + 1 :])
                down = "".join(
                    "^" if r[column : column + 1] == ["^"] else "." for r in texts[row + 1 :]
                )
                spans = (1 + len(re.match(r"\^*", down)[0]), 1 + len(re.match("<*", across)[0]))
                entries.append(Entry(row, column, text, *spans))
    return table_blocks(1, entries, **options)


def headers(*rows):
    (grid,) = (block for block in blocks(*rows) if isinstance(block, Grid))
    return [" / ".join(path) for path in grid.headers[1:]]


def test_signs_and_spacers_in_columns_of_their_own():
    found = blocks(
        "||||||||",
        "| | 2024 | < | < | | 2023 | < | <",
        "| Sales | $ | 1,200 | | | $ | (900 | )",
        "| Margin | 4.5 | < | % | | (2.0 | < | )%",
    )
    assert grid_cells(found) == [
        ("Sales", "2024", "$1,200"),
        ("Sales", "2023", "$(900)"),
        ("Margin", "2024", "4.5%"),
        ("Margin", "2023", "(2.0)%"),
    ]


def test_a_value_that_spans_columns_appears_once():
    found = blocks("| A | B | C", "Fee | 1 | 2 | 3", "Cap | 500 | < | <")
    assert grid_cells(found)[3:] == [("Cap", "A", "500")]


def test_a_currency_code_is_a_label_or_a_cell_where_it_has_a_header():
    found = blocks("Pair | Base | Rate", "USD | EUR | 1.08", "GBP | EUR | 0.86")
    assert grid_cells(found)[:2] == [("USD", "Base", "EUR"), ("USD", "Rate", "1.08")]


@pytest.mark.parametrize(
    "top",
    [
        ["| Quarter | < | Half | <", "| 2024 | 2023 | 2024 | 2023"],
        ["| Quarter | | Half |", "| 2024 | 2023 | 2024 | 2023"],
        ["| | Quarter | | Half", "| 2024 | 2023 | 2024 | 2023"],
    ],
)
def test_a_header_covers_its_columns_whether_merged_or_only_placed(top):
    assert headers(*top, "Sales | 1 | 2 | 3 | 4") == [
        "Quarter / 2024",
        "Quarter / 2023",
        "Half / 2024",
        "Half / 2023",
    ]


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        (["| Sales | < | Total", "| Home | Away | ^"], ["Sales / Home", "Sales / Away", "Total"]),
        (["| Gross | | Fair", "| gains | Cost | value"], ["Gross gains", "Cost", "Fair value"]),
        (["| | Percent |", "| 2024 | change | 2023"], ["2024", "Percent change", "2023"]),
        (["| FY23 | FY24 |", "| Q4 | Q1 | Q2"], ["FY23 / Q4", "FY24 / Q1", "FY24 / Q2"]),
        (["| | 2024 | 2023", "| Note | £000 | £000"], ["Note", "2024 / £000", "2023 / £000"]),
        (["| 2024 | 2023 | %"], ["2024", "2023", "%"]),
        (["| -1% | 0% | +1%"], ["-1%", "0%", "+1%"]),
        (["| 2024 (1) | 2023* | 31.12.2022"], ["2024 (1)", "2023*", "31.12.2022"]),
    ],
)
def test_headers_over_several_rows(top, expected):
    assert headers(*top, "Sales | 10 | 20 | 30", "Costs | 4 | 5 | 6") == expected


def test_headers_that_slipped_left_when_their_merges_were_lost():
    top = ["| Three months ended | | Six months ended", "| 2024 | | 2023 | | 2024 | | 2023"]
    found = headers(*top, "Sales | $ | 1 | | | $ | 2 | | | $ | 3 | | | $ | 4")
    assert found[1:3] == ["Three months ended / 2023", "Six months ended / 2024"]


def test_an_empty_column_does_not_shift_the_headers():
    found = blocks("| Note | 2024 | 2023 |", "Sales | | 10 | 20 | up", "Costs | | 4 | 5 |")
    assert grid_cells(found)[:3] == [
        ("Sales", "2024", "10"),
        ("Sales", "2023", "20"),
        ("Sales", "", "up"),
    ]


def test_items_and_totals_in_two_columns_under_one_year():
    found = blocks(
        "| 2024 | < | 2023 | <", "| £ | £ | £ | £", "Stock | 5 | | 4 |", "Net assets | | 9 | | 8"
    )
    assert [len(found[0].headers), *grid_cells(found)[2:]] == [
        3,
        ("Net assets", "2024 / £", "9"),
        ("Net assets", "2023 / £", "8"),
    ]


def test_amounts_that_look_like_years_stay_amounts():
    found = blocks(
        "| 2024 | 2023",
        "Units | 2019 | 1987",
        "Sales | 10 | 20",
        "Staff | 2001 | 1999",
        "Tax | 1 | 2",
    )
    assert [cell[1:] for cell in grid_cells(found) if cell[0] in ("Units", "Staff")] == [
        ("2024", "2019"),
        ("2023", "1987"),
        ("2024", "2001"),
        ("2023", "1999"),
    ]


def test_labels_in_further_columns_are_indented():
    (grid,) = blocks("| | | 2024", "Assets | | |", "| Cash | | 5", "| | Petty | 1", "Total | | | 6")
    assert [(row.label, row.indent) for row in grid.rows] == [
        ("Assets", 0),
        ("Cash", 1),
        ("Petty", 2),
        ("Total", 0),
    ]


def test_a_label_merged_down_heads_the_rows_beside_it():
    (grid,) = blocks("Name | Year | Pay", "A. Roe | 2024 | 500", "^ | 2023 | 450")
    assert [(row.label, row.indent, len(row.cells)) for row in grid.rows] == [
        ("A. Roe", 0, 0),
        ("2024", 1, 1),
        ("2023", 1, 1),
    ]


def test_codes_and_wrapped_lines_are_part_of_the_label():
    found = blocks(
        "| | 2024", "I. | Goodwill | 5", "II. | Property, plant and |", "| equipment | 7"
    )
    assert [cell[0] for cell in grid_cells(found)] == [
        "I. Goodwill",
        "II. Property, plant and equipment",
    ]


def test_a_new_header_starts_a_new_grid():
    found = blocks("| 2024 | 2023", "Sales | 1 | 2", "Staff", "| Home | Away", "Clerks | 3 | 4")
    assert list(map(type, found)) == [Grid, Heading, Grid]
    assert grid_cells(found)[2] == ("Clerks", "Home", "3")


def test_a_lone_period_in_mid_table_keeps_the_other_headers():
    found = blocks("| 2024 | <", "| Cost | Value", "Bonds | 1 | 2", "| 2023 | <", "Bonds | 3 | 4")
    assert [cell[1] for cell in grid_cells(found)] == [
        "2024 / Cost",
        "2024 / Value",
        "2023 / Cost",
        "2023 / Value",
    ]


def test_titles_units_and_footnotes_stand_around_the_grid():
    title, grid, note = blocks(
        "Results | < | <",
        "| 2024 | 2023",
        "| (in millions) | <",
        "Sales | 1 | 2",
        "(1) | Restated for the sale of the mill. | <",
    )
    assert (type(title), title.text) == (Heading, "Results")
    assert grid.headers == (("(in millions)",), ("2024",), ("2023",))
    assert note.text == "(1) Restated for the sale of the mill."


def test_a_range_in_three_columns_is_one_cell():
    found = blocks("| 2024 | < | <", "Rate | 2.0% | – | 5.4%", "Term | | | 7")
    assert grid_cells(found) == [("Rate", "2024", "2.0% – 5.4%"), ("Term", "2024", "7")]


def test_two_tables_side_by_side_keep_their_own_labels():
    found = blocks("Assets | 2024 | Debts | 2024", "Cash | 5 | Loans | 7", "Stock | 6 | Tax | 8")
    assert [(label, text) for label, _, text in grid_cells(found)] == [
        ("Cash", "5"),
        ("Stock", "6"),
        ("Loans", "7"),
        ("Tax", "8"),
    ]


def test_words_between_figures_under_one_header_are_a_column():
    found = blocks("Item | Units | Kind | Price", "Pen | 5 | Office | 7", "Saw | 6 | Tools | 8")
    assert grid_cells(found)[2] == ("Pen", "Price", "7")


def test_a_box_of_keys_and_values_has_no_header():
    found = blocks("Fund | Alder Growth", "Launched | 3 May 2019", "Charge | 0.45%")
    assert grid_cells(found) == [
        ("Fund", "", "Alder Growth"),
        ("Launched", "", "3 May 2019"),
        ("Charge", "", "0.45%"),
    ]


def test_a_table_of_text_is_a_grid():
    found = blocks("Name | Role | Since", "A. Roe | Chair | 2019", "B. Doe | Clerk | 2021")
    assert grid_cells(found)[:2] == [("A. Roe", "Role", "Chair"), ("A. Roe", "Since", "2019")]


def test_the_depth_of_the_header_can_be_forced():
    found = blocks("Term | 100 | 250", "Rate | 1.5 | 2.5", header_rows=1)
    assert grid_cells(found) == [("Rate", "100", "1.5"), ("Rate", "250", "2.5")]


@pytest.mark.parametrize(
    "rows",
    [
        ["• | We sell pens.", "• | We buy ink."],
        ["(1) | Includes tax."],
        ["Quill Inc. | Annual report | 12"],
        ["Date: May 1 | By: | /s/ A. Roe", "| | Chair"],
        ["| | Page", "Item 1. | Business | 1", "Item 2. | Properties | 14"],
    ],
)
def test_layout_tables_are_paragraphs(rows):
    expected = [Paragraph(1, " ".join(row.replace("|", " ").split())) for row in rows]
    assert blocks(*rows) == expected


KINDS = ["", "", "<", "^", "$", ")", "%", "–", "2024", "(in millions)", "Word{}", "word{}:"]


@given(st.lists(st.lists(st.sampled_from([*KINDS, *["{},500"] * 5]), max_size=6), max_size=7))
def test_no_figure_is_lost_and_no_two_share_a_place(rows):
    numbers = iter(range(100, 200))
    lines = ["|".join(text.format(next(numbers)) for text in row) for row in rows]
    shown = []
    for block in blocks(*lines):
        if isinstance(block, Grid):
            shown += {text for path in block.headers for text in path}
            shown += (row.label for row in block.rows)
            shown += (cell.text for row in block.rows for cell in row.cells)
            assert all(len({c.column for c in row.cells}) == len(row.cells) for row in block.rows)
        else:
            shown.append(block.text)
    figures = re.compile(r"\d{3},500")
    assert set(figures.findall(" ".join(shown))) == set(figures.findall(" ".join(lines)))


@pytest.mark.parametrize("years", ["| | | 2024 | | 2023", "| | 2024 | | 2023 |"])
def test_a_year_over_one_column_of_a_pair_holds_for_both(years):
    found = blocks(years, "| Note | £ | £ | £ | £", "Stock | 4 | 10 | | 9 |", "Net | | | 65 | | 53")
    assert [column[:4] for _, column, _ in grid_cells(found)] == [
        "Note",
        "2024",
        "2023",
        "2024",
        "2023",
    ]
