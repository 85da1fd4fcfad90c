"""A table that runs over a page is one table. Each of its rows keeps its own page."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.readers import RawBlock
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.visibility import is_unprinted
from tieout.text.units import is_unit_note, read_units

Text = Heading | Paragraph

_CONTINUED = re.compile(r"\b(?:continued|cont['’]?d|fortsetzung|suite)\b", re.I)
_LONGEST_NOTE = 120
_MOST_LINES_BETWEEN = 6
_ROWS_OF_A_PAGE = 80
_SLACK = 6  # Points; a closing bracket hangs over its column's edge.


def join_continuations(blocks: Sequence[RawBlock]) -> list[RawBlock]:
    """The lines between two parts, such as "(continued)", follow the joined table."""
    joined: list[RawBlock] = []
    last: Grid | None = None
    place = 0
    above: list[Text] = []
    between: list[Text] = []
    for block in blocks:
        if is_unprinted(block):
            joined.append(block)
            continue
        if not isinstance(block, Grid):
            between.append(block)
            joined.append(block)
            continue
        rest = last and _in_columns_of(last, block)
        if last and rest and _has_same_columns(last, rest) and _only_repeat(between, above):
            rows = (replace(row, page=row.page or block.page) for row in rest.rows)
            last = joined[place] = replace(last, rows=(*last.rows, *rows))
        else:
            last, place, above = block, len(joined), between[-_MOST_LINES_BETWEEN:]
            joined.append(block)
        between = []
    return joined


def _in_columns_of(first: Grid, second: Grid) -> Grid | None:
    """A column can be empty on the next page, as that of notes is. The rest keep their places."""
    if second.page != _last_page(first) + 1 or len(second.headers) > len(first.headers):
        return None
    if len(second.headers) == len(first.headers):
        return second
    edges = _right_edges(first)
    places = {
        own: column
        for own, edge in _right_edges(second).items()
        for column in edges
        if abs(edges[column] - edge) < _SLACK
    }
    if len(set(places.values())) != len(second.headers) - 1:
        return None
    headers = [path if any(second.headers[1:]) else () for path in first.headers]
    for own, column in places.items():
        headers[column] = second.headers[own]
    rows = (
        replace(row, cells=tuple(replace(cell, column=places[cell.column]) for cell in row.cells))
        for row in second.rows
    )
    return replace(second, headers=tuple(headers), rows=tuple(rows))


def _right_edges(grid: Grid) -> dict[int, float]:
    cells = (cell for row in grid.rows[-_ROWS_OF_A_PAGE:] for cell in row.cells)
    return {cell.column: cell.bbox.right for cell in cells if cell.bbox}


def _last_page(grid: Grid) -> int:
    return grid.rows[-1].page or grid.page


def _has_same_columns(first: Grid, second: Grid) -> bool:
    """The same rows again are another segment's or period's table."""
    is_headed_alike = not any(second.headers[1:]) or second.headers == first.headers
    return is_headed_alike and _labels(second)[:2] != _labels(first)[:2]


def _only_repeat(between: Sequence[Text], above: Sequence[Text]) -> bool:
    """Whether the lines between two parts bring no other title and no other units."""
    if len(between) > _MOST_LINES_BETWEEN or any(len(b.text) > _LONGEST_NOTE for b in between):
        return False
    units = {read_units(block.text) for block in above}
    if any(is_unit_note(b.text) and read_units(b.text) not in units for b in between):
        return False
    others = [block for block in between if not is_unit_note(block.text)]
    if not any(map(_says_continued, others)):
        return not others
    known = {block.text.casefold() for block in above}
    titles = (b for b in others if isinstance(b, Heading) and not _CONTINUED.search(b.text))
    return all(title.text.casefold() in known for title in titles)


def _says_continued(block: Text) -> bool:
    """ "Notes to the financial statements (continued)" heads pages, and says nothing of tables."""
    return bool(_CONTINUED.search(block.text)) and not re.search(r"(?i)notes? |anhang", block.text)


def _labels(grid: Grid) -> list[str]:
    return [row.label for row in grid.rows[:2]]
