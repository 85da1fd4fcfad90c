"""Turn the lines of a statement into printed rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from accounts import Figures, rounded
from blocks import Row, RowKind


@dataclass(frozen=True)
class Line:
    """`item` names a figure; a leading minus prints it as a deduction; none makes a heading."""

    label: str
    item: str = ""
    kind: RowKind = "item"
    indent: int = 0
    symbol: str = ""
    places: int = 0


def rows_of(lines: Sequence[Line], years: Sequence[Figures]) -> tuple[Row, ...]:
    """Leave out lines that are nil in every year shown, as a filing does."""
    rows = []
    for line in lines:
        if not line.item:
            rows.append(Row(line.label, ("",) * len(years), "group", line.indent))
        elif any(year[line.item.removeprefix("-")] for year in years):
            cells = tuple(_printed(line, year) for year in years)
            rows.append(Row(line.label, cells, line.kind, line.indent, line.symbol))
    return tuple(rows)


def _printed(line: Line, year: Figures) -> str:
    value = -year[line.item[1:]] if line.item.startswith("-") else year[line.item]
    if not value:
        return "—"
    digits = f"{rounded(abs(value), line.places):,}"
    return f"({digits})" if value < 0 else digits
