"""A table's lines: its rows that have figures, each with the headings above it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from tieout.domain.document import VALUE_IN_DOUBT, Cell, Row, Table
from tieout.domain.fact import Source
from tieout.text.concepts.wording import chart_terms
from tieout.text.terms import Words

_NOTE = re.compile(r"\(?[^(]*\bexcept\b.*|^\([^()]*\)$", re.I)
_DASH = re.compile(r"\W*[-–—―−]\W*")


@dataclass(eq=False, slots=True)
class Line:
    """`headings` are those printed since the line before. How far a heading reaches is a guess,
    which `groups` holds. A total with no label has the label ""."""

    row: Row
    label: str
    groups: tuple[str, ...]
    headings: tuple[str, ...]

    @property
    def terms(self) -> Words:
        return chart_terms(self.label)

    @property
    def full_terms(self) -> Words:
        """A total with no label, or with no more than "Total", has its heading's terms."""
        if {*self.terms} <= {"total", "net", "subtotal"} and self.groups:
            is_term = {*self.heading_terms} <= {"current", "noncurrent"}
            return ("total", *chart_terms(" ".join(self.groups[-2 if is_term else -1 :])))
        return self.terms

    @property
    def heading_terms(self) -> Words:
        return chart_terms(self.groups[-1]) if self.groups else ()

    @property
    def amounts(self) -> dict[int, Decimal]:
        """By column, as printed. Nil is left out, as it says nothing of which line it is."""
        return {cell.column: cell.value for cell in self.row.cells if cell.value}


@dataclass(eq=False, slots=True)
class Placed:
    """A statement's line. `groups` are the headings without which its label is not understood."""

    line: Line
    zone: str
    concept: str | None
    groups: tuple[str, ...] = ()
    source: Source = "row"
    component: str | None = None


def is_figure(cell: Cell) -> bool:
    """Whether it has a number, a dash, or a number that could not be read."""
    if cell.value is not None:
        return True
    return bool(_DASH.fullmatch(cell.text)) or any(mark in VALUE_IN_DOUBT for mark in cell.marks)


def lines_of(tables: Iterable[Table]) -> Iterator[Line]:
    """Of one table, or of the parts of one statement. A corner such as "Assets" is a heading."""
    for table in tables:
        yield from _lines(table.rows, list(filter(None, map(_heading, table.headers[0][-1:]))))


def lines_from(paths: Iterable[tuple[str, ...]]) -> list[Line]:
    """Of a stored table, which keeps the paths of its rows and not the rows of its headings."""
    lines: list[Line] = []
    for *groups, label in paths:
        before = lines[-1].groups if lines else ()
        headings = [_heading(group) for group in groups if group not in before]
        if (*groups, label) == before:
            # A total with no label has its group's path.
            groups, label = list(before), ""
        lines.append(Line(Row(label), label, tuple(groups), tuple(filter(None, headings))))
    return lines


def _heading(label: str) -> str:
    """ "In millions, except per share data" heads no amounts per share."""
    return _NOTE.sub("", label).rstrip(": ")


def _lines(rows: Iterable[Row], headings: list[str]) -> Iterator[Line]:
    before: tuple[str, ...] = ()
    for row in rows:
        first = next(filter(is_figure, row.cells), None)
        if first is None:
            headings += [] if row.is_hidden else filter(None, [_heading(row.label)])
            continue
        path = first.row_path
        groups, label = (path[:-1], path[-1]) if row.label and path else (path, "")
        new = (_heading(group) for group in groups if group not in before)
        opened = [*(group for group in new if group and group not in headings), *headings]
        yield Line(row, label, groups, tuple(opened))
        if not row.is_hidden:
            headings, before = [], groups
