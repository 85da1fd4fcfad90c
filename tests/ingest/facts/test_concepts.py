"""Items, concepts and kinds. Each file in statements/ has lines of "label | figure | concept"."""

from dataclasses import replace
from pathlib import Path

import pytest

from tieout.domain.fact import Fact
from tieout.domain.tag import Tag
from tieout.ingest.assemble import assemble
from tieout.ingest.facts.concepts import with_concepts
from tieout.ingest.readers import reader_for

STATEMENTS = sorted(Path(__file__).with_name("statements").glob("*.txt"))
INCOME = {
    "Net sales": "900 800",
    "Cost of sales": "500 450",
    "Research and development": "100 90",
    "Operating income": "300 260",
    "Net income": "200 170",
    "Earnings per share:": "",
    "Basic": "2.00 1.70",
    "Diluted (1)": "1.90 1.60",
}


def table(title, rows, columns=("2024", "2023"), corner=""):
    lines = [f"| {corner} | {' | '.join(columns)} |", "|---" * (len(columns) + 1) + "|"]
    for label, figures in rows.items() if isinstance(rows, dict) else rows:
        lines.append(f"| {label} | {' | '.join(figures.split() or [''] * len(columns))} |")
    return "\n".join([f"## {title}", "", "(In millions of US dollars)", "", *lines, ""])


def parsed(*parts):
    text = "\n".join(["# Quill Paper Inc.\n\nA fictional annual report for 2024.\n", *parts])
    return assemble("quill.md", reader_for(".md").read(text.encode()))


def facts(found, column=1):
    return {c.row_path[-1]: c.fact for c in found.cells if c.column == column and c.row_path}


def note(*arguments, **options):
    income = table("Consolidated Statements of Income", INCOME)
    return parsed(income, table(*arguments, **options)).tables[-1]


@pytest.mark.parametrize("path", STATEMENTS, ids=lambda path: path.stem)
def test_each_line_of_a_set_of_statements_has_its_concept(path):
    tables, expected = [], []
    for statement in path.read_text("utf-8").split("# ")[1:]:
        title, *lines = statement.strip().splitlines()
        rows = [[*map(str.strip, line.split("|")), "", ""][:3] for line in lines]
        tables.append(table(title, [(label, figure) for label, figure, _ in rows], ["2024"]))
        expected += [(label, concept) for label, figure, concept in rows if figure]
    rows = [row for found in parsed(*tables).tables for row in found.rows if row.cells]
    found = [row.cells[0].fact.concept or "-" for row in rows]
    wrong = [(*line, got) for line, got in zip(expected, found, strict=True) if line[1] != got]
    assert wrong == []


def test_an_item_has_the_headings_that_it_needs_and_no_note_marks():
    (income,) = parsed(table("Consolidated Statements of Income", INCOME)).tables
    *_, diluted = facts(income).values()
    assert (diluted.item, diluted.kind) == ("Earnings per share: Diluted", "rate")
    sales = facts(income)["Net sales"]
    assert (sales.item, sales.kind, sales.sources["concept"]) == ("Net sales", "flow", "row")


def test_a_summary_line_with_a_statements_figure_has_its_concept():
    rows = {"Research and development": "100 90 11%", "Sundries": "7 5 40%"}
    summary = note("Results", rows, ["2024", "2023", "% change"])
    research, change = (facts(summary, at)["Research and development"] for at in (1, 3))
    assert (research.concept, research.kind) == ("research_and_development", "flow")
    assert (change.concept, change.kind) == ("research_and_development", "change")
    assert facts(summary)["Sundries"].concept is None


@pytest.mark.parametrize(
    "title", ["Stock-based compensation", "Effect of cash flow hedges", "Discontinued operations"]
)
def test_a_line_that_is_only_named_after_a_statements_line_has_no_concept(title):
    rows = {"Net sales": "3 2", "Cost of sales": "12 11", "Research and development": "31 28"}
    assert [fact.concept for fact in facts(note(title, rows)).values()] == [None] * 3


def test_a_margin_is_a_rate_and_not_the_amount_of_the_same_name():
    rows = {"Gross margin": "44.4% 43.8%", "Net sales": "900 800", "% of total": "60% 55%"}
    margin, _, share = facts(note("Review", rows)).values()
    assert (margin.concept, margin.kind) == (None, "rate")
    assert (share.item, share.kind) == ("Net sales: % of total", "share")


def test_a_table_set_the_other_way_round_has_its_items_in_its_columns():
    rows = {"2023": "800 31", "2024": "900 35"}
    (found,) = parsed(table("History", rows, ["Revenue", "Mills"], "Year")).tables
    assert [(c.fact.item, c.fact.concept) for c in found.rows[0].cells] == [
        ("Revenue", "revenue"),
        ("Mills", None),
    ]


def test_a_bare_total_is_of_the_tables_subject():
    rows = {"Pulp": "20 10", "Ink": "15 12", "Total": "35 22"}
    assert facts(note("Purchase commitments", rows))["Total"].item == "Purchase commitments: Total"


def test_a_components_balance_is_not_the_whole_of_equity():
    rows = {
        "Retained earnings:": "",
        "Beginning balance": "70 50",
        "Net income": "20 20",
        "Ending balance": "90 70",
        "Total shareholders' equity": "190 170",
    }
    found = facts(parsed(table("Statement of Equity", rows)).tables[0])
    assert found["Ending balance"].dimensions == (("equity component", "Retained earnings"),)
    assert not found["Total shareholders' equity"].dimensions


def test_a_column_of_shares_has_the_concepts_of_shares():
    rows = {
        "Balance at December 31, 2023": "100 700",
        "Repurchases of common stock": "(4) (80)",
        "Balance at December 31, 2024": "96 620",
    }
    (found,) = parsed(table("Statement of Equity", rows, ["Shares", "Total"])).tables
    assert [[cell.fact.concept for cell in row.cells] for row in found.rows[1:]] == [
        ["shares_repurchased", "stock_repurchased"],
        ["shares_outstanding", "shareholders_equity"],
    ]
    assert found.rows[2].cells[1].fact.item == "Balance"


@pytest.mark.parametrize(
    ("element", "concept"),
    [
        ("us-gaap:InterestExpenseNonoperating", "interest_expense"),
        ("ifrs-full:ProfitLoss", "net_income"),
        ("us-gaap:RoyaltyExpense", None),
        ("quill:PaperSales", "revenue"),
    ],
)
def test_a_standard_tag_wins_over_the_words(element, concept):
    document = parsed(table("Consolidated Statements of Income", INCOME))
    income = document.tables[0]
    first = replace(income.rows[0].cells[0], xbrl=Tag(element, None), fact=Fact())
    tagged = replace(income, rows=(replace(income.rows[0], cells=(first,)), *income.rows[1:]))
    (found,) = with_concepts(replace(document, blocks=(tagged,))).tables
    assert found.rows[0].cells[0].fact.concept == concept


def test_a_hidden_line_does_not_change_what_a_shown_one_is():
    rows = "".join(f"<tr><td>{label}<td>{n}" for label, n in [("Sales", 90), ("Net income", 20)])
    hidden = "<tr style='display:none'><td>Net income attributable to minority interests<td>5"
    page = f"<h2>Income Statement</h2><table><tr><th><th>2024{rows}{hidden}</table>"
    (found,) = assemble("quill.html", reader_for(".html").read(page.encode())).tables
    assert facts(found)["Net income"].concept == "net_income"


BALANCE = {"Cash": "10 9", "Total assets": "90 80", "Total liabilities": "50 45"}
CASH_FLOW = {
    f"Net cash from {a} activities": "5 4" for a in ("operating", "investing", "financing")
}


def statements(*parts):
    return [found.statement for found in parsed(*parts).tables]


def test_a_review_that_borrows_a_statements_title_is_no_statement():
    other = [table(f"Segment {name}", {"Mills": "3 2", "Staff": "9 8"}) for name in "AB"]
    assert statements(
        table("Income statement", dict(list(INCOME.items())[:4])),
        *other,
        table("Consolidated Income Statement", INCOME),
        table("Consolidated Balance Sheet", BALANCE),
        table(
            "Consolidated Balance Sheet (continued)", {"Share capital": "4 4", "Reserves": "6 5"}
        ),
        table("Consolidated Cash Flow Statement", CASH_FLOW),
        *other,
        table("Amounts recognised in the balance sheet", BALANCE),
        table("Company balance sheet", BALANCE),
    ) == [
        None,
        None,
        None,
        "income",
        "balance",
        "balance",
        "cash flow",
        None,
        None,
        None,
        "balance",
    ]


def test_a_table_with_no_title_is_known_by_its_lines_but_key_figures_are_not():
    assert statements(table("Figures", INCOME)) == ["income"]
    assert statements(table("Key figures", INCOME)) == [None]


def test_a_title_may_start_with_a_name_that_is_not_known_as_the_company():
    title = "Inkwell Holdings and Subsidiaries Consolidated Statements of Financial Position"
    assert statements(table(title, BALANCE)) == ["balance"]


@pytest.mark.parametrize(
    "title", ["S tate m ents of O perations", "I N C O M E   S T A T E M E N T"]
)
def test_a_letter_spaced_title_names_its_statement(title):
    (found,) = parsed(table(title, {"Net sales": "900 800", "Sundries": "7 5"})).tables
    assert found.statement == "income"


def test_the_table_of_a_statements_footnote_is_no_part_of_it():
    footnote = "(1) Amounts include stock-based compensation, as follows:"
    rows = {"Cost of sales": "12 11", "Research and development": "31 28"}
    below = table("", rows).partition("dollars)")[2]
    income, found = parsed(table("Statements of Income", INCOME), footnote, below).tables
    assert (income.statement, found.statement) == ("income", None)
    assert [fact.concept for fact in facts(found).values()] == [None, None]
