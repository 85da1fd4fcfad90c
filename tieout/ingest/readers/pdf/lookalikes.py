"""Things that line up as tables do, and are none: lists of contents, and the labels of charts."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Page
from tieout.ingest.readers.pdf.phrases import is_figure
from tieout.ingest.tables.grid import Grid

_PAGE_REFERENCE = re.compile(r"(?:[A-Z]-?)?(\d{1,3})(?: ?[-–] ?(?:[A-Z]-?)?\d{1,3})?")
_CONTENTS = re.compile(
    r"contents|inhalt(?:sverzeichnis)?|sommaire|índice|inhoud|innehåll|indhold|innhold|index", re.I
)
_PAGE_HEADER = re.compile(r"(?:page|seite|página|pagina)s?(?: (?:no|number|reference)\.?)?", re.I)
_FEWEST_TICKS = 4


def is_table(grid: Grid, page: Page) -> bool:
    return not _is_contents(grid, page) and not _is_chart(grid, page)


def _is_contents(grid: Grid, page: Page) -> bool:
    rows = [row.cells for row in grid.rows if row.cells]
    numbers = [int(m[1]) for cells in rows if (m := _PAGE_REFERENCE.fullmatch(cells[-1].text))]
    if len(numbers) < max(1, 0.7 * len(rows)):
        return False
    header = " ".join(grid.headers[-1])
    if _PAGE_HEADER.fullmatch(header):
        return True
    if any(is_figure(cell.text) and len(cell.text) > 3 for cells in rows for cell in cells[:-1]):
        return False
    is_measure = bool(re.search(r"\d{4}|%", header))
    if not is_measure and (_is_under_contents(grid, page) or _lists_pages(page)):
        return True
    rising = sum(a <= b for a, b in pairwise(numbers)) >= 0.9 * (len(numbers) - 1)
    one_each = all(sum(is_figure(cell.text) for cell in cells) <= 1 for cells in rows)
    # A few counts can rise by chance, but they have a header, a total, or run into the hundreds.
    are_counts = len(numbers) < 8 and (
        header or numbers[-1] > 99 or 2 * numbers[-1] == sum(numbers)
    )
    is_list = len(numbers) > 3 and rising and numbers[0] < numbers[-1]
    return is_list and one_each and not is_measure and not are_counts


def _is_under_contents(grid: Grid, page: Page) -> bool:
    above = [line.text for line in page.lines if grid.bbox and line.box.top < grid.bbox.top + 1]
    # "Table of Contents" is also a link at the top of every page of a filing.
    titles = above[:1] + [text.lower().removeprefix("table of ") for text in above[1:]]
    return any(map(_CONTENTS.fullmatch, titles[:3] + titles[-3:]))


def _lists_pages(page: Page) -> bool:
    """Whether its many figures are all different page numbers."""
    figures = [p for line in page.lines for p in line.phrases[1:] if p.is_figure]
    figures.sort(key=lambda figure: 1.5 * figure.box.right > page.width)  # It may have two columns.
    references = [_PAGE_REFERENCE.fullmatch(figure.text) for figure in figures]
    rising = sum(int(a[1]) < int(b[1]) for a, b in pairwise(filter(None, references)))
    return rising > max(12, 0.6 * len(figures)) and all(references)


def _is_chart(grid: Grid, page: Page) -> bool:
    """A chart's labels are scattered, where a table's cells fill it."""
    rows = [row for row in grid.rows if row.cells]
    columns = range(1, len(grid.headers))
    filled = sum(len(row.cells) for row in rows) / (len(rows) * len(columns))
    named = sum(bool(row.label) and not is_figure(row.label) for row in rows) / len(rows)
    is_headed = all(grid.headers[1:])
    if (filled > 0.75 and (named > 0.5 or is_headed)) or (filled > 0.9 and len(columns) > 2):
        return False
    axes = [[row.label for row in grid.rows]]
    axes += [
        [c.text for row in rows for c in row.cells if c.column == n] for n in columns[::-1][:1]
    ]
    axes += [[cell.text for row in rows for cell in row.cells if cell.column == 1]]
    if any(map(_is_axis, axes)):
        return True
    if grid.bbox and any(_covers(curve, grid.bbox) for curve in page.curves):
        return named < 0.8 or not is_headed
    return named < 0.5 and filled < 0.6 and not is_headed


def _is_axis(texts: Sequence[str]) -> bool:
    """Numbers that fall in equal steps."""
    digits = (re.sub(r"\D", "", text) for text in texts if is_figure(text))
    ticks = [int(number) for number in digits if number]
    steps = [a - b for a, b in pairwise(ticks)]
    runs = (steps[start : start + _FEWEST_TICKS - 1] for start in range(len(ticks)))
    return any(len(run) == _FEWEST_TICKS - 1 and min(run) == max(run) > 0 for run in runs)


def _covers(curve: Box, box: Box) -> bool:
    width = min(curve.right, box.right) - max(curve.left, box.left)
    height = min(curve.bottom, box.bottom) - max(curve.top, box.top)
    return width > 0.25 * (box.right - box.left) and height > 0.15 * (box.bottom - box.top)
