"""Columns that hold no amounts: references to notes, years, and each row's own unit or period."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.measures import names_a_unit
from tieout.text.numbers import is_placeholder
from tieout.text.periods import is_period

Role = Literal["reference", "year", "unit", "period"]

_REFERENCES = re.compile(
    r"\W*(?:see |siehe )?(?:(?:foot|fu(?:ß|ss)-?)?notes?|nota[sr]?|not(?:er)?|noot|ref(?:erence)?"
    r"|pages?|seite|(?:konzern-?)?anhang\w*|erl(?:äuterung(?:en)?)?|tz|textziffer|toelichting"
    r"|annexe|schedule|(?:s[rl]?\.? ?)?no|nr|(?:account|acct|gl|a/c)?[ _]?(?:code|id|no)|konto)"
    r"[\W_]*(?:s|no|nr|ref|number)?\W*",
    re.I,
)
_ACCOUNTS = re.compile(
    r"(?:(?:g/?l|ledger|nominal)[\W_]?)?(?:account|acct|a/c|g/?l|nominal|(?:sach)?konto"
    r"|cost[ _]cent(?:er|re))[\W_]*(?:code|id|no|nr|num(?:ber|mer)?)?\W*",
    re.I,
)
_ACCOUNT_NUMBER = re.compile(r"\d{3,10}(?:[-.]\d{1,6}){0,4}")
_PLURAL_NOTES = re.compile(r"\W*notes\W*", re.I)
_AMOUNT = re.compile(r"[$€£%]|\d{3}")
_OF_PERIODS = re.compile(
    r"(?:(?:fiscal|financial|reporting|calendar|posting)[ _]?)?"
    r"(?:year|fy|period|quarter|month|date|as[ _]o[fn]|(?:geschäfts)?jahr|periode|quartal|monat"
    r"|datum|stichtag)(?:[ _]?end(?:ed|ing)?)?(?:[ _]date)?",
    re.I,
)
_OF_YEARS = re.compile(
    r"\b(?:maturit(?:y|ies)|due|expir\w+|since|founded|built|acquired|opened|vintage|fällig\w*)\b"
    r"|\byear of\b",
    re.I,
)
_YEARS = re.compile(r"(?:19|20)\d\d(?: ?(?:[-–—]|to) ?(?:19|20)\d\d)?")
_GROUPED_THOUSAND = re.compile(r"(?<![\d.,])[1-9][,.'’ ]\d{3}(?!\d|[,.'’ ]\d{3})")


def column_roles(grid: Grid) -> dict[int, Role]:
    columns: dict[int, list[str]] = defaultdict(list)
    for row in grid.rows:
        for cell in row.cells:
            if not is_placeholder(cell.text):
                columns[cell.column].append(cell.text)
    # Where amounts are printed as "2,019", a "2019" is none.
    groups_digits = any(_GROUPED_THOUSAND.search(t) for texts in columns.values() for t in texts)
    roles = {
        column: _role(grid.headers[column][-1:], texts, groups_digits)
        for column, texts in columns.items()
    }
    return {column: role for column, role in roles.items() if role}


def note_columns(grid: Grid) -> set[int]:
    """Their "4,5" is two notes, and their "4.1" a section."""
    if not any(_REFERENCES.fullmatch(path[-1]) for path in grid.headers if path):
        return set()
    return {column for column, role in column_roles(grid).items() if role == "reference"}


def are_accounts(header: str, texts: Iterable[str]) -> bool:
    """Whether a column numbers accounts. Their "2020" is no year, and their "4000" no amount."""
    return bool(_ACCOUNTS.fullmatch(header)) and all(map(_ACCOUNT_NUMBER.fullmatch, texts))


def _role(last_header: Sequence[str], texts: Sequence[str], groups_digits: bool) -> Role | None:
    header = "".join(last_header)
    is_debt = _PLURAL_NOTES.fullmatch(header) and any(map(_AMOUNT.search, texts))
    if (_REFERENCES.fullmatch(header) and not is_debt) or are_accounts(header, texts):
        return "reference"
    if _OF_PERIODS.fullmatch(header) and all(map(is_period, texts)):
        return "period"
    if all(map(_YEARS.fullmatch, texts)) and (
        _OF_YEARS.search(header) or (groups_digits and not is_period(header))
    ):
        return "year"
    return "unit" if 2 * sum(map(names_a_unit, texts)) > len(texts) else None
