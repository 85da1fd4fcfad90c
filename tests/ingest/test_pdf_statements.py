"""Layouts of statements and fee schedules from around the world."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Spacer, Table

from tests.support.parsing import parse_here
from tests.support.reports import Sheet, printed, table, typeset
from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Word, group_lines

BOLD = "Helvetica-Bold"
GRID = ("GRID", (0, 0), (-1, -1), 0.5, "black")


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path / "report.pdf")


def only_table(sheet):
    (found,) = parse_here(sheet.save()).tables
    return found


def rows(found):
    return [
        (*row.cells[0].row_path, *(c.text for c in row.cells)) for row in found.rows if row.cells
    ]


def centred(*pieces):
    return [(x, text, "centre") for x, text in pieces]


def add_figures(sheet, ends, notes=""):
    for label, base in (("Revenue", 5), ("Expenses", 3), ("Profit", 2)):
        figures = [f"{base},{100 + at}" for at in range(len(ends) - bool(notes))]
        sheet.row(label, *filter(None, [notes]), *figures, ends=ends)


def test_a_unit_heads_only_its_own_columns(sheet):
    sheet.line(*centred((508, "Thousands of")))
    sheet.line(*centred((403, "Millions of yen")), gap=5.5)
    sheet.line(*centred((508, "U.S. dollars")), gap=5.5)
    sheet.line(*centred((368, "March 31,"), (438, "March 31,"), (508, "March 31,")))
    sheet.line(*centred((303, "Notes")), gap=5.5)
    sheet.line(*centred((368, "2021"), (438, "2022"), (508, "2022")), gap=5.5)
    add_figures(sheet, (306, 380, 450, 520), notes="7")
    assert only_table(sheet).headers == (
        (),
        ("Notes",),
        ("Millions of yen", "March 31, 2021"),
        ("Millions of yen", "March 31, 2022"),
        ("Thousands of U.S. dollars", "March 31, 2022"),
    )


def test_a_currency_above_a_date_has_the_dates_columns(sheet):
    sheet.line(*centred((415, "US dollars")))
    sheet.line(*centred((415, "31 December")))
    sheet.row("", "2022", "2021", ends=(392, 458))
    add_figures(sheet, (392, 458))
    assert [path[0] for path in only_table(sheet).headers[1:]] == ["US dollars", "US dollars"]


def test_a_wrapped_note_of_units_is_no_header(sheet):
    sheet.row("", "2022", "2021")
    sheet.line(*centred((405, "(In millions, except share and per")))
    sheet.line(*centred((405, "share amounts)")), gap=10)
    add_figures(sheet, (380, 450))
    note = "(In millions, except share and per share amounts)"
    assert only_table(sheet).headers == ((note,), ("2022",), ("2021",))


def test_the_column_of_notes_is_under_no_other_header(sheet):
    sheet.line(*centred((485, "Consolidated")))
    sheet.row("", "Note", "2022", "2021", ends=(420, 475, 540))
    add_figures(sheet, (420, 475, 540), notes="12")
    assert only_table(sheet).headers[1:] == (
        ("Note",),
        ("Consolidated", "2022"),
        ("Consolidated", "2021"),
    )


def test_a_centred_date_under_the_title_is_the_caption(sheet):
    sheet.line(*centred((306, "Statement of financial position")))
    sheet.line(*centred((306, "As at 30 June 2022")))
    sheet.row("", "Note", "2022", "2021", gap=22, font=BOLD)
    add_figures(sheet, (380, 450, 520), notes="8")
    found = only_table(sheet)
    assert (found.caption, found.headers[1]) == ("As at 30 June 2022", ("Note",))


def test_short_dates_are_headers(sheet):
    sheet.row("USD m", "30.9.24", "30.6.24", "31.12.23")
    add_figures(sheet, (380, 450, 520))
    assert only_table(sheet).headers[1:] == (("30.9.24",), ("30.6.24",), ("31.12.23",))


def test_a_year_beside_quarters_leaves_them_their_header(sheet):
    sheet.line(*centred((403, "Three months ended"), (533, "Year ended")))
    places = (338, 403, 468, 533)
    sheet.line(*centred(*zip(places, ["June 30,", "March 31,"] * 2, strict=True)))
    sheet.line(*centred(*zip(places, ["2025", "2025", "2024", "2025"], strict=True)))
    add_figures(sheet, (368, 433, 498, 563))
    heads = [path[0] for path in only_table(sheet).headers[1:]]
    assert heads == [*["Three months ended"] * 3, "Year ended March 31, 2025"]


@pytest.mark.parametrize(
    "years",
    [
        {"2022": "Q3 Q4 FY", "2023": "Q1 Q2 Q3 Q4 FY"},
        {"2022": "Q1 Q2 Q3 Q4 FY", "2023": "Q1 Q2"},
        {"2021": "FY", "2022": "Q1 Q2 Q3 Q4 FY", "2023": "Q1"},
        {"2023": "Q2 Q1", "2022": "FY Q4 Q3 Q2 Q1"},
        {"2022": "Q4", "2023": "Q1 Q2 Q3 Q4"},
    ],
)
def test_each_year_heads_its_quarters_and_their_sum(sheet, years):
    heads = [(year, head) for year, own in years.items() for head in own.split()]
    ends = [220 + 45 * at for at in range(len(heads))]
    for year in years:
        own = [end for end, head in zip(ends, heads, strict=True) if head[0] == year]
        sheet.line(*centred(((own[0] + own[-1]) / 2 - 11, year)), gap=0)
    sheet.row("", *(head for _, head in heads), ends=ends)
    add_figures(sheet, ends)
    assert [" ".join(path) for path in only_table(sheet).headers[1:]] == list(map(" ".join, heads))


def test_a_section_in_cents_keeps_the_years_above_it(sheet):
    sheet.row("", "2022", "2021")
    sheet.row("", "$", "$")
    add_figures(sheet, (380, 450))
    sheet.row("", "Cents", "Cents", gap=24, font=BOLD)
    sheet.row("Basic earnings per share", "4.10", "3.90", gap=24)
    assert parse_here(sheet.save()).tables[1].headers[1:] == (("2022", "Cents"), ("2021", "Cents"))


def test_headers_centred_in_their_row_keep_to_their_columns(sheet):
    sheet.line(*centred((438, "Net gain on")))
    sheet.line(*centred((368, "Share")), gap=5.5)
    sheet.line(*centred((438, "financial"), (508, "Total")), gap=5.5)
    sheet.line(*centred((368, "capital")), gap=5.5)
    sheet.line(*centred((438, "assets")), gap=5.5)
    sheet.rule(330, 530)
    add_figures(sheet, (380, 450, 520))
    heads = (("Share capital",), ("Net gain on financial assets",), ("Total",))
    assert only_table(sheet).headers[1:] == heads


def test_a_bracket_set_apart_closes_its_own_figure(sheet):
    sheet.row("", "2023", "2022")
    for label, *figures in (
        ("Shares issued", "1,866", "1,841"),
        ("Shares bought back", "(22,245", "(32,696"),
        ("Dividends", "(19,800", "(18,135"),
    ):
        sheet.row(label, *figures, gap=10)
        sheet.line(*((x, ")") for x in (382, 452) if "(" in figures[0]), gap=0)
    assert printed(only_table(sheet))[2:] == [
        "Shares bought back | (22,245) | (32,696)",
        "Dividends | (19,800) | (18,135)",
    ]


def test_figures_halfway_down_a_wrapped_label_are_its_own(sheet):
    ends = (310, 380, 450)
    sheet.row("", "Note", "2022", "2021", ends=ends)
    for label in ("Administration", "Rent", "Loss on the disposal of financial assets held"):
        sheet.row(label, "", "(53,398)", "19,339", ends=ends, gap=16)
    sheet.row("Movement in fair value of financial assets", gap=11)
    sheet.row("", "", "(7,234)", "(3,645)", ends=ends, gap=5.5)
    sheet.row("through profit or loss", "10", ends=ends, gap=5.5)
    sheet.row("Result of operations sold (due to the", gap=16)
    sheet.row("", "12", ends=ends, gap=5.5)
    sheet.row("Company)", "", "2,786", "(83)", ends=ends, gap=5.5)
    assert rows(only_table(sheet))[2:] == [
        ("Loss on the disposal of financial assets held", "(53,398)", "19,339"),
        (
            "Movement in fair value of financial assets through profit or loss",
            "10",
            "(7,234)",
            "(3,645)",
        ),
        ("Result of operations sold (due to the Company)", "12", "2,786", "(83)"),
    ]


def test_a_label_that_opens_with_a_bracket_starts_its_own_row(sheet):
    sheet.row("", "2022", "2021")
    sheet.row("Increase in inventory", "(326)", "(12)", gap=10)
    sheet.row("(Increase) decrease in receivables", gap=10)
    sheet.row("and prepayments", "(9,134)", "2,489", indent=10, gap=10)
    labels = [row.label for row in only_table(sheet).rows]
    assert labels == ["Increase in inventory", "(Increase) decrease in receivables and prepayments"]


def test_a_group_name_that_fills_its_line_heads_its_members(sheet):
    name = "Weighted average number of common shares outstanding, in millions"
    sheet.row("", "2022", "2021")
    sheet.row("Net earnings", "811.3", "764.2")
    sheet.row(name)
    sheet.row("Basic", "265.2", "268.3", indent=9)
    sheet.row("Diluted", "266.2", "269.3", indent=9)
    assert [row[:2] for row in rows(only_table(sheet))[1:]] == [(name, "Basic"), (name, "Diluted")]


def test_a_statement_goes_on_after_blank_lines(sheet):
    sheet.row("", "Note", "2022", "2021")
    add_figures(sheet, (380, 450, 520), notes="4")
    sheet.row("Profit attributable to:", gap=48)
    sheet.row("Owners", "", "2,000", "2,001", indent=8)
    sheet.row("Others", "", "100", "100", indent=8)
    assert printed(only_table(sheet))[-1].startswith("Others")


def test_footnotes_side_by_side_are_no_row(sheet):
    sheet.row("", "2024", "2023")
    add_figures(sheet, (380, 450))
    notes = (50, "1 Comparatives have been revised."), (200, "2 Excludes the minority interests.")
    sheet.line(*notes, size=7)
    assert only_table(sheet).rows[-1].label == "Profit"


def test_white_lines_on_white_paper_make_no_cells(sheet):
    sheet.canvas.setStrokeColor("white")
    sheet.canvas.grid([45, 320, 390, 460], [737, 725, 713, 701, 677])
    sheet.row("", "2022", "2021")
    sheet.row("Revenue", "900", "800")
    sheet.row("Costs", "(500)", "(450)")
    sheet.row("Profit before tax", "400", "350")
    sheet.row("Income taxes", "(40)", "(35)")
    sheet.canvas.line(320, 689, 460, 689)
    assert printed(only_table(sheet))[-2:] == [
        "Profit before tax | 400 | 350",
        "Income taxes | (40) | (35)",
    ]


def test_listed_items_in_one_ruled_cell_each_have_their_fee(sheet):
    lines = [
        ["Service", "Fee"],
        ["Notary", "$2"],
        ["Fax\n- Domestic\n- Abroad", "$3\n$5"],
        ["Coins\n- Up to $100\n- Over $100", "No Fee\n1%"],
    ]
    middle, small = ("VALIGN", (0, 0), (-1, -1), "MIDDLE"), ("FONTSIZE", (0, 0), (-1, -1), 9)
    (found,) = parse_here(typeset(sheet.path, Table(lines, style=[GRID, middle, small]))).tables
    assert rows(found)[1:] == [
        ("Fax", "- Domestic", "$3"),
        ("Fax", "- Abroad", "$5"),
        ("Coins", "- Up to $100", "No Fee"),
        ("Coins", "- Over $100", "1%"),
    ]


def test_a_bold_group_name_in_its_first_rows_box_heads_the_group(sheet):
    sheet.canvas.grid([45, 320, 390, 460], [737, 725, 713, 689, 677])
    sheet.row("", "2022", "2021", font=BOLD)
    sheet.row("Finance costs", "5", "11")
    sheet.row("Working capital", font=BOLD)
    sheet.row("Receivables", "(11)", "1")
    sheet.row("Payables", "12", "(39)")
    assert rows(only_table(sheet))[1] == ("Working capital", "Receivables", "(11)", "1")


@pytest.mark.parametrize("style", [[GRID], []], ids=["ruled", "unruled"])
def test_a_column_of_groups_heads_the_labels_beside_it(sheet, style):
    lines = [
        ["Kind", "Service", "Fee"],
        ["Wires", "Incoming", "$20.00"],
        ["", "Outgoing", "$25.00"],
        ["Cards", "Replacement", "$7.00"],
        ["", "Express delivery", "$40.00"],
    ]
    spans = ("SPAN", (0, 1), (0, 2)), ("SPAN", (0, 3), (0, 4)), ("VALIGN", (0, 0), (-1, -1), "TOP")
    (found,) = parse_here(typeset(sheet.path, table(lines, [90, 150, 70], *spans, *style))).tables
    assert found.headers == (("Kind", "Service"), ("Fee",))
    assert rows(found) == [
        ("Wires", "Incoming", "$20.00"),
        ("Wires", "Outgoing", "$25.00"),
        ("Cards", "Replacement", "$7.00"),
        ("Cards", "Express delivery", "$40.00"),
    ]


def test_one_ruled_fee_under_its_title_is_a_table(sheet):
    lines = [["ACCOUNT CHARGES", "", ""], ["Paper statement", "$3.00", "each"]]
    drawn = table(lines, [150, 70, 90], GRID, ("SPAN", (0, 0), (-1, 0)))
    others = table([["Notary", "$2.00"], ["Fax", "$5.00"]], [150, 70], GRID)
    found, _ = parse_here(typeset(sheet.path, drawn, Spacer(1, 40), others)).tables
    assert (found.title, rows(found)) == ("ACCOUNT CHARGES", [("Paper statement", "$3.00", "each")])


def test_letters_drawn_one_by_one_keep_their_narrow_spaces(sheet):
    text, x = "Net cash used in other current assets", 50
    sheet.canvas.setFont("Times-Roman", 8)
    for letter in text:
        sheet.canvas.drawString(x, 700, letter)
        x += 0.7 if letter == " " else stringWidth(letter, "Times-Roman", 8)
    assert [block.text for block in parse_here(sheet.save()).blocks] == [text]


def test_slanted_words_that_reach_over_a_space_stay_apart():
    of, which = Box(0, 0, 9, 9), Box(8, 0, 30, 9)
    words = [Word("of", of, italic=True, ends_in_space=True), Word("which", which, italic=True)]
    assert [line.text for line in group_lines(words)] == ["of which"]


def test_letters_of_other_heights_are_part_of_their_word():
    pieces = ("F", 0, 5, 7), ("inan", 5, 25, 9.5), ("c", 25, 30, 7), ("ial", 30, 42, 9.5)
    words = [Word(text, Box(left, 0, right, foot)) for text, left, right, foot in pieces]
    assert [line.text for line in group_lines(words)] == ["Financial"]


def test_a_word_under_its_twin_is_kept_beside_a_tall_line():
    tall = Word("Wires", Box(0, 0, 30, 15))
    twins = [Word("$100", Box(200, top, 220, top + 9)) for top in (-2, 8.5)]
    assert " ".join(line.text for line in group_lines([tall, *twins])).count("$100") == 2


def test_a_slightly_indented_last_line_ends_its_label(sheet):
    sheet.row("", "2022", "2021")
    sheet.row("Issue costs", "(4,201)", "(140)", gap=10)
    sheet.row("Amounts paid on redemption of redeemable", gap=10)
    sheet.row("Class A shares", "(12)", "(11,703)", indent=2, gap=10)
    sheet.row("Distributions paid", "(7,242)", "(5,276)", gap=10)
    label = "Amounts paid on redemption of redeemable Class A shares"
    assert [row[0] for row in rows(only_table(sheet))] == [
        "Issue costs",
        label,
        "Distributions paid",
    ]


@pytest.mark.parametrize(
    ("heads", "width"),
    [
        (("Nine months ended March\n31", "Three months ended\nMarch 31"), 78),
        (("Nine months ended March\n31", "Three months ended March\n31"), 78),
        (("Nine months ended March 31", "Three months ended\nMarch 31"), 68),
    ],
)
def test_a_period_that_wraps_in_its_header_cell_dates_its_own_columns(tmp_path, heads, width):
    grid = [
        ["(in millions)", heads[0], "", heads[1], ""],
        ["", "2024", "2023", "2024", "2023"],
        ["Sales of goods", "3,510", "3,240", "1,190", "1,080"],
        ["Sales of services", "720", "690", "250", "230"],
    ]
    style = [("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0)), ("FONT", (1, 0), (-1, 0), BOLD)]
    style += [("ALIGN", (1, 0), (-1, 0), "CENTER"), ("ALIGN", (1, 1), (-1, -1), "RIGHT")]
    path = typeset(tmp_path / "report.pdf", Table(grid, [130, *[width] * 4], style=style))
    (found,) = parse_here(path).tables
    periods = [(cell.period.months, str(cell.period.end)) for cell in found.rows[0].cells]
    assert periods == [(n, f"{year}-03-31") for n in (9, 3) for year in (2024, 2023)]


def test_the_year_of_a_wrapped_date_is_parted_from_the_date_that_it_touches(tmp_path):
    grid = [
        ["", "March 29,\n2024", "December 31, 2023"],
        ["Currency forwards", "1,082", "1,152"],
        ["Commodity swaps", "232", "408"],
    ]
    style = [("ALIGN", (1, 0), (-1, -1), "RIGHT"), ("RIGHTPADDING", (1, 0), (1, 0), 6.5)]
    path = typeset(tmp_path / "report.pdf", Table(grid, [150, 90, 89], style=style))
    (found,) = parse_here(path).tables
    assert [str(cell.period.end) for cell in found.rows[0].cells] == ["2024-03-29", "2023-12-31"]
