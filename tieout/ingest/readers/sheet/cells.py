"""A sheet's cells: their addresses, their text, and the lines that they stand in."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from string import ascii_uppercase

from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.matrix.pieces import names_period, names_units
from tieout.text.clean import tidy
from tieout.text.numbers import Figure, looks_like_figure

_INDENT_OF_A_SPACE = 0.35
_SCIENTIFIC = re.compile(r"[-+]?\d(?:[.,]\d{1,20})?E[-+]\d{1,2}|[-+]?\d[.,]\d{1,20}E\d{1,2}", re.I)
_BARE_NUMBER = re.compile(r"-?[1-9]\d*(?:\.\d+)?")
_YEAR_OR_THOUSANDS = re.compile(r"(?<![\d,.])(?:(?:19|20)\d\d(?!\d)|000|\d\d?\.\d\d?\.\d\d)")


@dataclass(frozen=True)
class Line:
    """The entries of one row, from the left."""

    entries: list[Entry]

    @property
    def row(self) -> int:
        return self.entries[0].row

    @property
    def first(self) -> Entry:
        return self.entries[0]

    @cached_property
    def value_columns(self) -> frozenset[int]:
        return frozenset(entry.column for entry in self.entries if is_value(entry))

    @property
    def is_lone(self) -> bool:
        """Whether it is one piece of text: a title, a note or the label of a group."""
        return len(self.entries) == 1 and not self.value_columns


def lines_of(entries: Iterable[Entry]) -> list[Line]:
    rows: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        rows[entry.row].append(entry)
    return [Line(sorted(rows[row], key=lambda entry: entry.column)) for row in sorted(rows)]


def is_value(entry: Entry) -> bool:
    """Whether an entry is a figure or stands for one, and is no header like "2023" or "£000"."""
    text = entry.text
    if not (entry.stored or _BARE_NUMBER.fullmatch(text) or looks_like_figure(text)):
        return False
    return not (_YEAR_OR_THOUSANDS.search(text) and (names_period(text) or names_units(text)))


def is_dating(entry: Entry) -> bool:
    """Whether an entry names a period or units, as the headers of a statement do."""
    return names_period(entry.text) or names_units(entry.text)


def text_entry(
    row: int, column: int, typed: str, place: str | None = None, indent: float = 0.0
) -> Entry | None:
    """None for a blank. Spaces before the text indent it."""
    if not (text := tidy(typed)):
        return None
    spaces = len(typed) - len(typed.lstrip(" \xa0\u2002\u2003\u3000"))
    # One space is more often a slip than an indent.
    indent += _INDENT_OF_A_SPACE * spaces if spaces > 1 else 0.0
    stored = Figure(Decimal(text.replace(",", "."))) if _SCIENTIFIC.fullmatch(text) else None
    return Entry(row, column, text, indent=indent, stored=stored, address=place)


def address(row: int, column: int, sheet: str | None = None) -> str:
    """As a formula would write it: B7, Income!B7 or 'Cash flow'!B7. Places count from 0."""
    return f"{_prefix(sheet) if sheet else ''}{_letters(column)}{row + 1}"


@lru_cache(maxsize=16)
def _prefix(sheet: str) -> str:
    return f"{sheet}!" if sheet.isidentifier() else "'{}'!".format(sheet.replace("'", "''"))


@lru_cache(maxsize=1024)
def _letters(column: int) -> str:
    higher, letter = divmod(column, len(ascii_uppercase))
    return (_letters(higher - 1) if higher else "") + ascii_uppercase[letter]
