"""Figures marked Dr or Cr. Which side is negative goes by the kind of document."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Literal

from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.text.numbers import DecimalMark, Figure, read_figure

Side = Literal["debit", "credit"]
# A `bank` account is in credit, a `bill` states what is owed, and a `ledger` has many accounts.
Book = Literal["bank", "bill", "ledger"]

_SIDE = re.compile(r"(?:^|(?<=[\d)])\s*)\(?(?:(?P<credit>cr)|dr|(?-i:OD))\.?\)?$", re.I)
# The first that matches wins: a card's statement names its bank, and a ledger has a bank account.
_BOOKS: tuple[tuple[Book, str], ...] = (
    ("ledger", r"trial balance|\bledger\b|chart of accounts|group summary"),
    ("bill", r"credit card|card statement|minimum (?:re)?payment|amount due|\binvoice|\bbill\b"),
    (
        "bank",
        r"\bbank\b|building society|credit union|sort code|\bIBAN\b|\bIFSC\b|passbook"
        r"|\b(?:current|savings|checking|chequing) account",
    ),
)
# The side on which an account of each kind stands. The first that matches wins.
_ACCOUNTS: tuple[tuple[Side | None, str], ...] = (
    (
        None,
        r"accumulated|\bprovision|allowance|\breturns?\b|discount|rebate|drawings|\bloss|deficit"
        r"|\btax|\bVAT\b|\bGST\b|\bloans?\b|advance|deposit|accrued|suspense|overdraft|\bO/?D\b"
        r"|\bcash credit|treasury|\btotal|\bnet\b|outstanding|received|interest|dividend",
    ),
    ("credit", r"payables?\b|creditors|liabilit|borrowings|share capital|retained earnings"),
    ("debit", r"receivables?\b|debtors|\bcosts?\b|expenses?\b|purchases|prepaid|inventor|assets"),
    ("credit", r"^(?:\w+ )?(?:sales|revenues?|income|turnover)$"),
    ("debit", r"^(?:petty )?cash\b|^bank(?: account)?$"),
)
_NEGATIVE_SIDES: dict[Book, Side] = {"bank": "debit", "bill": "credit"}
_OPENING_LINES = 40


def book_of(lines: Iterable[str]) -> Book | None:
    """What kind of account a document is, by its opening lines."""
    text = "\n".join(islice(lines, _OPENING_LINES))
    return next((book for book, words in _BOOKS if re.search(words, text, re.I)), None)


def sided_figures(
    grid: Grid, book: Book | None, mark: DecimalMark, *, may_be_crores: bool
) -> dict[tuple[int, int], Figure]:
    """The figures that have a side, after them or in the next cell, by row and column."""
    marked = [
        (at, cell, text, side)
        for at, row in enumerate(grid.rows)
        for cell, text, side in _marked(row)
    ]
    sides = {side for *_, side in marked}
    if sides == {"credit"} and (may_be_crores or not book):
        # With no debit in sight, "Cr" may be crores. "CR" is a credit.
        marked = [entry for entry in marked if entry[1].text.rstrip(".)").endswith("CR")]
        marked = [] if may_be_crores else marked
    negative = _negative_side(book, sides, _has_unmarked(grid, marked, mark)) if marked else None
    figures = {}
    for at, cell, text, side in marked:
        if figure := _unsigned(cell, text, mark):
            is_negative = side == negative if negative else _is_contrary(grid.rows[at].label, side)
            value = -figure.value if is_negative else figure.value
            figures[at, cell.column] = replace(figure, value=value)
    return figures


def _marked(row: GridRow) -> Iterable[tuple[GridCell, str, Side]]:
    for at, cell in enumerate(row.cells):
        if not cell.text[-1:].isdigit() and (found := _SIDE.search(cell.text[-40:])):
            side: Side = "credit" if found["credit"] else "debit"
            if text := cell.text.removesuffix(found[0]):
                yield cell, text, side
            elif at and (before := row.cells[at - 1]).column == cell.column - 1:
                yield before, before.text, side


def _has_unmarked(
    grid: Grid, marked: list[tuple[int, GridCell, str, Side]], mark: DecimalMark
) -> bool:
    places = {(at, cell.column) for at, cell, *_ in marked}
    columns = {column for _, column in places}
    return any(
        cell.column in columns and (at, cell.column) not in places and read_figure(cell.text, mark)
        for at, row in enumerate(grid.rows)
        for cell in row.cells
    )


def _negative_side(book: Book | None, sides: set[Side], has_unmarked: bool) -> Side | None:
    """None where each side is positive for accounts of its kind."""
    if book:
        return _NEGATIVE_SIDES.get(book)
    # A side that is marked among plain figures is the exception.
    return next(iter(sides)) if len(sides) == 1 and has_unmarked else None


def _is_contrary(account: str, side: Side) -> bool:
    """Whether an account plainly stands on the other side, as "Cash at bank" does of a credit."""
    usual = next((own for own, words in _ACCOUNTS if re.search(words, account, re.I)), None)
    return usual not in (None, side)


def _unsigned(cell: GridCell, text: str, mark: DecimalMark) -> Figure | None:
    """A workbook may store a credit as negative and show "Cr" for the minus."""
    if cell.stored and text != cell.text and not re.search("[-−(]", text):
        return Figure(abs(cell.stored.value), cell.stored.unit)
    return cell.stored or read_figure(text, mark)
