from dataclasses import replace
from decimal import Decimal

import pytest

from tests.support.ties import doubted, formulas, markdown_table, report
from tieout.domain.document import Table
from tieout.domain.fact import Fact
from tieout.ingest.ties import tied, with_sums, with_ties

YEARS = "Year ended December 31, 2023 | Year ended December 31, 2022"
INCOME = [
    "Revenue;46,298;51,761",
    "Cost of sales;44,510;48,737",
    "Income before taxes;1,788;3,024",
    "Income tax expense;370;574",
    "Net income;1,418;2,450",
    "Basic earnings per share;$6.31;$9.93",
    "Basic weighted average shares;224.8;246.8",
]
BALANCE = [
    "Cash and cash equivalents;1,874;2,936",
    "Inventories;5,140;5,965",
    "Total assets;7,014;8,901",
    "Accounts payable;4,211;5,003",
    "Retained earnings;2,803;3,898",
    "Total liabilities and equity;7,014;8,901",
]
CASH_FLOW = [
    "Net income;1,418;2,450",
    "Depreciation;918;869",
    "Net cash provided by operating activities;2,336;3,319",
    "Net cash used in investing activities;(962);(1,372)",
    "Net cash used in financing activities;(2,436);(4,505)",
    "Net decrease in cash;(1,062);(2,558)",
    "Cash and cash equivalents at beginning of year;2,936;5,494",
    "Cash and cash equivalents at end of year;1,874;2,936",
]


def statements(*notes, changes=()):
    text = "\n\n".join(
        [
            markdown_table(INCOME, YEARS, "Consolidated statements of income"),
            markdown_table(
                BALANCE, "December 31, 2023 | December 31, 2022", "Consolidated balance sheets"
            ),
            markdown_table(CASH_FLOW, YEARS, "Consolidated statements of cash flows"),
        ]
    )
    for right, wrong in changes:
        text = text.replace(right, wrong, 1)
    return report(text, *notes)


def note(rows, title="Note 4. Other details"):
    return markdown_table(rows, "2023 | 2022", title)


def with_facts_of(document, facts):
    """Tied afresh, where the rows with these labels have these facts and the others have none."""
    cells = {
        at: replace(cell, fact=facts.get(cell.row_label, Fact()))
        for at, cell in document.addressed_cells()
    }
    return with_ties(with_sums(document.with_cells(cells)))


def test_the_statements_tie_with_each_other():
    document = statements()
    assert sorted(formulas(document, column=1, kind="identity")) == [
        "1,418 = $6.31 * 224.8",
        "1,418 = 1,418",
        "1,874 = 1,874",
        "7,014 = 7,014",
    ]
    assert not doubted(document)


def test_a_balance_sheet_fails_though_each_side_adds_up():
    document = statements(changes=[("5,965", "5,947"), ("8,901", "8,883")])
    assert "8,883 ≠ 8,901" in formulas(document, kind="identity")
    assert doubted(document) == ["8,883", "8,901"]
    assert document.tables[1].footing.unfooted == 0


def test_the_cash_flow_statement_shows_which_addend_is_wrong():
    assert doubted(statements(changes=[("1,874", "1,374")])) == ["1,374"]


def test_another_printing_bears_a_figure_out():
    changes = [("4,211", "4,911")]
    assert doubted(statements(changes=changes)) == ["4,911", "2,803"]
    document = statements(note(["Retained earnings;2,803;3,898"]), changes=changes)
    assert doubted(document) == ["4,911"]


def test_net_income_that_is_printed_again_is_the_total_of_its_owners():
    rows = ["Revenue;9,120;8,702", "Expenses;5,333;5,108", "Net income;3,787;3,594"]
    rows += ["Net income attributable to noncontrolling interests;492;553"]
    rows += ["Net income attributable to Quill;3,295;3,041", "Net income;3,787;3,594"]
    assert formulas(report(note(rows)), column=1, kind="sum")[-1] == "3,787 = 492 + 3,295"


def test_restricted_cash_is_no_failure():
    changes = [("1,874", "1,751"), ("5,140", "5,263")]
    assert all(tie.agrees for tie in statements(changes=changes).ties)


@pytest.mark.parametrize(("goods", "formula"), [("3,937", "="), ("3,637", "≠")])
def test_the_rows_of_a_note_add_up_to_a_statements_line(goods, formula):
    document = statements(note(["Materials;1,203;1,411", f"Finished goods;{goods};4,554"]))
    assert formulas(document, kind="parts") == [
        f"5,140 {formula} 1,203 + {goods}",
        "5,965 = 1,411 + 4,554",
    ]


def test_figures_that_are_equal_in_one_year_only_are_no_repeat():
    assert not formulas(statements(note(["Leases;5,140;4,800"])), kind="repeat")


KNOWN = Fact("Quill Paper", "Inventories", "inventories", (), "actual", "current", "balance")


def test_a_repeat_differs_only_where_every_aspect_is_known_and_the_same():
    rows, day = ["Inventories;5,410;5,965"], "December 31, 2023 | December 31, 2022"
    document = statements(markdown_table(rows, day, "Review"))
    known = with_facts_of(document, {"Inventories": KNOWN})
    assert "5,410 ≠ 5,140" in formulas(known, kind="repeat")
    assert doubted(known) == ["5,410"]
    for aspect in ("company", "concept", "dimensions", "basis", "version"):
        facts = {"Inventories": replace(KNOWN, **{aspect: None})}
        assert not doubted(with_facts_of(document, facts))


def test_a_column_that_differs_in_several_lines_is_of_something_else():
    years = "2024 | 2023 | 2022"
    whole = ["Revenue;46,298;51,761;40,117", "Cost of sales;44,510;48,737;38,652"]
    facts = {
        "Revenue": replace(KNOWN, item="Revenue", concept="revenue"),
        "Cost of sales": replace(KNOWN, item="Cost of sales", concept="cost_of_revenue"),
    }

    def failures(cost):
        part = ["Revenue;41,873;51,761;40,117", f"Cost of sales;{cost};48,737;38,652"]
        document = report(markdown_table(whole, years), markdown_table(part, years, "Review"))
        return [tie for tie in formulas(with_facts_of(document, facts)) if "≠" in tie]

    assert failures("44,510") == ["41,873 ≠ 46,298"]
    assert failures("40,388") == []


def test_a_repeat_of_a_statements_line_takes_its_concept_unless_it_is_a_parts():
    document = statements(note(["Goods on hand;5,140;5,965"]))
    cell = next(with_facts_of(document, {"Inventories": KNOWN}).tables[-1].cells)
    assert (cell.fact.concept, cell.fact.sources["concept"]) == ("inventories", "tie")
    facts = {"Inventories": KNOWN, "Goods on hand": Fact(dimensions=(("segment", "Retail"),))}
    assert next(with_facts_of(document, facts).tables[-1].cells).fact.concept is None


def test_addends_take_the_unit_and_scale_of_their_sum():
    def south(total):
        document = report(note(["North;1,234;1,111", "South;2,345;2,222", total]))
        bare = {
            at: replace(cell, unit=None, scale=1, fact=Fact())
            for at, cell in document.addressed_cells()
            if cell.row == 1
        }
        return with_ties(with_sums(document.with_cells(bare))).tables[0].rows[1].cells

    assert [cell.unit for cell in south("Total;3,579;3,333")] == [None, None]
    agreeing, failing = south("Total;US$3,579;US$3,339")
    assert (agreeing.scale, agreeing.fact.sources) == (10**6, {"unit": "tie", "scale": "tie"})
    assert agreeing.unit == "USD"
    assert (failing.unit, failing.scale) == (None, 1)


def test_a_correction_is_tied_afresh_from_the_cells_alone():
    document = statements(changes=[("5,140", "5,410")])
    assert doubted(document) == ["5,410"]
    tables = (replace(t, rows=tuple(row for row in t.rows if row.cells)) for t in document.tables)
    stored = replace(document, blocks=tuple(tables), ties=())
    assert formulas(tied(stored)) == formulas(document)
    at, cell = next((at, cell) for at, cell in stored.addressed_cells() if cell.text == "5,410")
    corrected = tied(stored.with_cells({at: replace(cell, value=Decimal(5140))}))
    assert not doubted(corrected)
    assert not any(b.footing.unfooted for b in corrected.blocks if isinstance(b, Table))


def test_a_hidden_printing_bears_nothing_out():
    document = statements(note(["Retained earnings;2,803;3,898"]), changes=[("4,211", "4,911")])
    last = len(document.blocks) - 1
    hidden = {
        at: replace(cell, marks=("hidden",))
        for at, cell in document.addressed_cells()
        if at.block == last
    }
    assert doubted(tied(document.with_cells(hidden))) == ["4,911", "2,803"]
