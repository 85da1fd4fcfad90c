from textwrap import wrap

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.parsing import parse_here
from tests.support.reports import Sheet, printed
from tieout.domain.document import Box
from tieout.ingest.readers.pdf.blocks import blocks_of
from tieout.ingest.readers.pdf.layout import Page, Word, group_lines

ENGLISH = (
    "The mills ran at full capacity for most of the year, and the price of pulp fell in the "
    "second half, so that margins were wider than the board had planned for when it met in the "
    "spring to agree the budget and the dividend."
)
GERMAN = (
    "Die Gesellschaft hat im Geschäftsjahr die Anteile an der Papierfabrik Erlenbach von den "
    "Erben des Gründers erworben und die Finanzierung des Kaufpreises mit der Hausbank für die "
    "Dauer von zehn Jahren zu festen Zinsen vereinbart."
)


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path / "report.pdf")


def column(sheet, x, top, text, width=48):
    sheet.y = top
    for line in wrap(text, width):
        sheet.line((x, line))


def small_table(sheet, x, top, rows):
    sheet.y = top
    for label, *values in rows:
        sheet.row(label, *values, indent=x - 50, ends=(x + 170, x + 220))
    return [" | ".join(row) for row in rows]


def texts(sheet):
    return [block.text for block in parse_here(sheet.save()).blocks]


def test_three_columns_are_read_in_turn_in_german_too(sheet):
    for x, text in [(40, GERMAN), (220, ENGLISH), (400, GERMAN.replace("zehn", "acht"))]:
        column(sheet, x, 740, text, width=36)
    assert texts(sheet) == [GERMAN, ENGLISH, GERMAN.replace("zehn", "acht")]


def test_a_paragraph_runs_on_into_the_next_column(sheet):
    cut = ENGLISH.index("margins")
    column(sheet, 50, 740, ENGLISH[:cut], width=36)
    column(sheet, 230, 740, ENGLISH[cut:], width=36)
    assert texts(sheet) == [ENGLISH]


@pytest.mark.parametrize(("prose_at", "table_at"), [(50, 320), (320, 50)])
def test_a_table_beside_prose_keeps_its_header_and_labels(sheet, prose_at, table_at):
    column(sheet, prose_at, 740, ENGLISH)
    rows = [
        ("Tonnes", "2023", "2022"),
        ("Pulp", "40", "38"),
        ("Kraft", "7", "9"),
        ("Ash", "1", "2"),
    ]
    expected = small_table(sheet, table_at, 740, rows)
    assert sorted(texts(sheet)) == [ENGLISH, "\n".join(expected)]


def test_assets_beside_liabilities_are_two_tables(sheet):
    assets = [("Assets", "2023", "2022"), ("Cash", "40", "38"), ("Stock", "7", "9")]
    debts = [("Liabilities", "2023", "2022"), ("Loans", "30", "31"), ("Equity", "17", "16")]
    expected = [small_table(sheet, 50, 740, assets), small_table(sheet, 310, 740, debts)]
    assert [printed(table) for table in parse_here(sheet.save()).tables] == expected


def test_a_column_of_words_between_figures_does_not_part_a_table(sheet):
    rows = [("Bond", "Coupon", "Due", "Amount"), ("Series A", "1.5%", "March 2025", "600")]
    rows += [("Series B", "2.5%", "June 2027", "750"), ("Series C", "4.0%", "May 2028", "500")]
    for bond, coupon, due, amount in rows:
        sheet.line((50, bond), (250, coupon, "right"), (290, due), (490, amount, "right"))
    assert texts(sheet) == ["\n".join(" | ".join(row) for row in rows)]


def test_a_wide_table_above_two_columns_is_not_cut_at_their_gutter(sheet):
    rows = [("Mill", "2023", "2022"), ("Ash", "40", "38"), ("Elm", "7", "9"), ("Oak", "3", "4")]
    for row in rows:
        sheet.row(*row)
    column(sheet, 50, 670, ENGLISH)
    column(sheet, 320, 670, GERMAN)
    assert texts(sheet) == ["\n".join(" | ".join(row) for row in rows), ENGLISH, GERMAN]


def test_sideways_text_in_the_margin_stays_out_of_the_rows(sheet):
    expected = small_table(sheet, 50, 740, [("Mill", "2023"), ("Ash", "40"), ("Elm", "7")])
    sheet.canvas.rotate(90)
    sheet.canvas.drawString(690, -35, "Group accounts")
    assert texts(sheet) == ["\n".join(expected), "Group accounts"]


@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        ("manu-", "facturing", "manufacturing"),
        ("long-", "term", "long-term"),
        ("Forschungs-", "und", "Forschungs- und"),
        ("anti-", "dilutive", "anti-dilutive"),
        ("off-", "set", "offset"),
        ("EBIT-", "Marge", "EBIT-Marge"),
    ],
)
def test_a_hyphen_at_a_lines_end_goes_unless_it_is_the_words_own(sheet, end, start, expected):
    sheet.line((50, f"Options that are anti-dilutive offset none of the {end}"))
    sheet.line((50, f"{start} costs."))
    assert texts(sheet)[0].endswith(f"of the {expected} costs.")


def test_a_footnote_mark_in_prose_does_not_lengthen_a_figure(sheet):
    sheet.line((200, "The number of mills rose to 14", "right"), (206, "in the year."))
    sheet.line((200, "2"), size=6, gap=-3)
    assert texts(sheet) == ["The number of mills rose to 14 ² in the year."]


def test_a_navigation_bar_goes_though_it_changes_with_the_chapter(sheet):
    for page in range(1, 15):
        chapter = ["Letter", "Review", "Accounts", "Notes", "Index"][page // 3]
        sheet.y = 780
        sheet.line((50, f"Quill Paper > Report > {chapter}"), (560, str(page + 20)))
        column(sheet, 50, 600, " ".join([chr(64 + page) * 2, *ENGLISH.split()[page:]]), width=130)
        sheet.new_page()
    found = texts(sheet)
    assert [text for text in found if ">" in text] == ["Quill Paper > Report > Letter 21"]
    assert len(found) == 15


PIECES = st.sampled_from(
    [
        "Sales",
        "of the group",
        "Net",
        "2023",
        "1,200",
        "(4)",
        "$",
        "—",
        "5%",
        "•",
        "manu-",
        "a)",
        "€m",
    ]
)
PLACES = st.tuples(st.integers(0, 8), st.integers(0, 14))


@settings(max_examples=40, phases=[Phase.generate])
@given(st.dictionaries(PLACES, PIECES, min_size=20), st.sets(st.integers(0, 24)))
def test_no_arrangement_of_words_and_lines_loses_a_figure(pieces, drawn):
    words = [
        Word(text, Box(60 * x, 12 * y, 60 * x + 4 * len(text), 12 * y + 9))
        for (x, y), text in pieces.items()
    ]
    rules = [Box(-5, 12 * y - 2, 540, 12 * y - 1) for y in drawn if y < 16]
    walls = [Box(60 * x - 965, -2, 60 * x - 964, 180) for x in drawn if x >= 16]
    blocks = blocks_of([Page(1, 612, group_lines(words), rules, walls=walls)])
    assert repr(blocks).count("1,200") >= list(pieces.values()).count("1,200")
