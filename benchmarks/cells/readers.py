"""The cells that tieout and camelot find on a PDF's pages, in one form."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.cells.scoring import Found, is_dash, printed_value
from tieout.domain.document import Box, Document

_YEAR = re.compile(r"(?:19|20)\d\d")


def tieout_cells(document: Document) -> Iterator[Found]:
    for table in document.tables:
        for row in table.rows:
            for cell in row.cells:
                label = cell.row_path[-1] if row.label else ""
                if cell.bbox and (cell.value is not None or is_dash(cell.text)):
                    yield Found(cell.page, label, cell.column_label, cell.value, cell.bbox, cell)


def camelot_cells(pdf: Path, pages: Collection[int]) -> Iterator[Found]:
    """Stream mode with its defaults. It gives bare grids, so signs and headers are read for it."""
    import camelot

    for table in camelot.read_pdf(str(pdf), pages=",".join(map(str, pages)), flavor="stream"):
        yield from _grid_cells(table)


def _grid_cells(table: Any) -> Iterator[Found]:
    height = table.pdf_size[1]
    header: list[list[str]] = []
    pending: list[list[str]] = []
    wrapped = ""
    for row in table.cells:
        texts = [" ".join(cell.text.split()) for cell in row]
        label, figures = texts[0].rstrip("$ "), _figures(texts)
        if not figures:
            pending += [texts] if any(text.strip("$") for text in texts[1:]) else []
            wrapped = f"{wrapped} {label}" if label[:1].islower() else label
            continue
        if any(sum(map(bool, line[1:])) > 1 for line in pending) or not header:
            header = pending
        label = f"{wrapped} {label}" if label[:1].islower() else label
        pending, wrapped = [], ""
        for column, text in figures.items():
            cell = row[column]
            box = Box(cell.x1, height - cell.y2, cell.x2, height - cell.y1)
            above = _header(header, column, figures)
            yield Found(int(table.page), label, above, printed_value(text), box)


def _figures(texts: Sequence[str]) -> dict[int, str]:
    bare = {column: text.strip("$ ") for column, text in enumerate(texts) if column}
    return {
        column: text
        for column, text in bare.items()
        if is_dash(text) or (printed_value(text) is not None and not _YEAR.fullmatch(text))
    }


def _header(lines: Sequence[Sequence[str]], column: int, figures: Collection[int]) -> str:
    """The text above a column and above its "$". A span goes to the columns nearest to it."""
    found = []
    for line in lines:
        filled = [at for at, text in enumerate(line) if at and text]
        own = [at for at in filled if at == column or (at == column - 1 and at not in figures)]
        if not own and line is not lines[-1] and 1 < len(filled) < len(figures):
            own = [min(filled, key=lambda at: abs(at - column))]
        found += [line[at] for at in own]
    return " ".join(found)
