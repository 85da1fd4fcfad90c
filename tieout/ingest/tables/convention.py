"""Whether a document writes 1,234.5 or 1.234,5. It is decided once, and never guessed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from tieout.ingest.tables.column_roles import note_columns
from tieout.ingest.tables.grid import Grid, GridCell
from tieout.text.numbers import DecimalMark, Figure, read_figure

_MARKS: tuple[DecimalMark, ...] = (".", ",")
_SEPARATED = re.compile(r"\d?[.,]\d")
# In prose "3.2" may be a section and "31.12" a date, so only amounts are heard.
_AMOUNT = re.compile(
    r"(?<=[$€£])\d[\d.,]*\d|(?<![\w.,])\d[\d.,]*\d(?= ?(?:%|€|EUR|mi[lo]|bill|bn|Mio|Mrd))"
)
_POINT_CURRENCY = re.compile(r"(?<!R)\$|[£¥₹]")
# A few labels are too little to tell a language by, but these are used in no other.
_GERMAN_UNITS = re.compile(r"\bT(?:EUR|€)|\b(?:Tsd|Mio|Mrd)\.? ?(?:€|EUR|Euro)")
_COMMA_LANGUAGES = frozenset("da de es fi fr it nl no pl pt sv".split())
_CLEAR_MAJORITY = 2
_STRAY_VOTES = 2


def decimal_mark(
    grids: Sequence[Grid], prose: Iterable[str], language: str | None
) -> DecimalMark | None:
    """Figures that can be read only one way decide: the tables' first, then the prose's."""
    printed = [cell.text for cell in _separated_cells(grids)]
    texts = list(prose)
    votes = _votes(printed) or _votes(found for text in texts for found in _AMOUNT.findall(text))
    if not votes:
        texts += (text for grid in grids for path in grid.headers for text in path)
        is_german = not language and any(map(_GERMAN_UNITS.search, texts))
        return _customary(printed, "de" if is_german else language)
    (leader, count), *_ = votes.most_common()
    # One stray "4,5" must not turn a page of thousands into fractions.
    others = [text for text in printed if len(_readings(text)) > 1]
    is_stray = count <= _STRAY_VOTES < len(others) - count
    if is_stray and _customary(others, language) not in (leader, None):
        return None
    return leader if count > _CLEAR_MAJORITY * (votes.total() - count) else None


def under_convention(grid: Grid, mark: DecimalMark | None) -> Grid:
    """The grid, with each figure that the convention leaves in doubt marked "ambiguous"."""
    cells = (cell for row in grid.rows for cell in row.cells if not cell.stored)
    if all(mark in readings for cell in cells if (readings := _readings(cell.text))):
        return grid
    notes = note_columns(grid)

    def settled(cell: GridCell) -> GridCell:
        readings = {} if cell.stored else _readings(cell.text)
        if not readings or mark in readings or cell.column in notes:
            return cell
        if mark is None and len(readings) == 1:
            return replace(cell, stored=next(iter(readings.values())))
        return replace(cell, marks=(*cell.marks, "ambiguous"))

    rows = (replace(row, cells=tuple(map(settled, row.cells))) for row in grid.rows)
    return replace(grid, rows=tuple(rows))


def _separated_cells(grids: Sequence[Grid]) -> Iterator[GridCell]:
    for grid in grids:
        notes = note_columns(grid)
        cells = (cell for row in grid.rows for cell in row.cells if cell.column not in notes)
        yield from (cell for cell in cells if not cell.stored and _readings(cell.text))


def _votes(texts: Iterable[str]) -> Counter[DecimalMark]:
    votes: Counter[DecimalMark] = Counter()
    for readings in map(_readings, texts):
        # Nobody prints "1,250%" and means a thousand.
        rates = [mark for mark, read in readings.items() if read.unit == "%" and read.value % 1]
        votes.update(list(readings) if len(readings) == 1 else rates)
    return votes


def _customary(printed: Sequence[str], language: str | None) -> DecimalMark | None:
    """With only figures like "1,234", custom counts if it makes them all whole numbers."""
    if any(map(_POINT_CURRENCY.search, printed)) and language not in _COMMA_LANGUAGES:
        return "."
    mark: DecimalMark = "," if language in _COMMA_LANGUAGES else "."
    return None if any(re.search(rf"\d[{mark}]\d", text) for text in printed) else mark


@lru_cache(maxsize=65536)
def _readings(text: str) -> dict[DecimalMark, Figure]:
    """What a figure is under each mark that can read it; nothing if the mark does not matter."""
    if not _SEPARATED.search(text):
        return {}
    found = {mark: figure for mark in _MARKS if (figure := read_figure(text, mark))}
    return {} if len(found) > len(set(found.values())) else found
