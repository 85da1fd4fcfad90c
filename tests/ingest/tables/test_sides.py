from decimal import Decimal

import pytest

from tests.support.typed import grid, typed
from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.text.numbers import Figure


def values(*blocks):
    return [cell.value for cell in typed(*blocks).tables[0].cells if cell.value is not None]


@pytest.mark.parametrize(
    "rows",
    [
        ["Opening balance|500.00 CR", "Rent|900.00 DR", "Closing balance|400.00 DR"],
        ["Opening balance|₹500.00 Cr", "Rent|900.00Dr", "Closing balance|400.00 (Dr)"],
        ["Opening balance|500.00", "Rent|900.00 OD", "Closing balance|400.00 OD"],
        ["Opening balance|500.00|Cr", "Rent|900.00|Dr", "Closing balance|400.00|Dr"],
    ],
)
def test_a_credit_is_positive_in_a_bank_statement(rows):
    assert values("Fenwarden Savings Bank", grid("|Amount|", *rows)) == [500, -900, -400]


def test_a_credit_lessens_what_a_card_statement_says_is_owed():
    table = grid("|Amount", "Groceries|52.10", "Refund|20.00 CR")
    assert values("Fenwarden Bank credit card statement", table) == [Decimal("52.10"), -20]


def test_a_side_that_is_marked_among_plain_figures_is_the_exception():
    assert values(grid("|Amount", "Goods|52.00", "Returned|20.00 CR")) == [52, -20]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Trade payables|2,15,500.00 Cr", 215500),
        ("Sales|250.00Cr", 250),
        ("Accumulated depreciation of assets|40.00 Cr", 40),
        ("Sales returns|10.00 Dr", 10),
        ("Bank overdraft|-10.00 Cr", -10),
        ("Cash at bank|75.00 Cr", -75),
        ("Retained earnings|75.00 Dr", -75),
    ],
)
def test_in_a_trial_balance_each_side_is_positive_for_accounts_of_its_kind(row, expected):
    table = grid("Account|Closing balance", "Trade receivables|340.00 Dr", row)
    assert values("Trial balance as at 31 March 2024 (INR)", table) == [340, expected]


def test_a_workbook_may_store_a_credit_as_negative():
    cell = GridCell(1, "45 Cr", stored=Figure(Decimal("-45.2")))
    table = Grid(1, (("Account",), ("Balance",)), (GridRow("Sales", (cell,)),))
    assert values("Trial balance", table) == [Decimal("45.2")]
