"""Grids from the formats that mark a table's cells but not what each of them is for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.ingest.tables.matrix.columns import find_columns, merge_twins
from tieout.ingest.tables.matrix.halves import side_by_side
from tieout.ingest.tables.matrix.headers import (
    corner_and_header,
    header_paths,
    is_table_note,
    with_empty_columns,
)
from tieout.ingest.tables.matrix.labels import Stub, find_stub, labelled_lines
from tieout.ingest.tables.matrix.layout import as_paragraph, is_layout
from tieout.ingest.tables.matrix.pieces import (
    Line,
    Piece,
    names_period,
    names_units,
    read_lines,
    row_of,
)
from tieout.ingest.tables.matrix.ranges import with_whole_ranges
from tieout.ingest.tables.matrix.sections import Section, Sectioner
from tieout.ingest.tables.visibility import printed
from tieout.text.numbers import Figure, read_figure

Blocks = list[Heading | Paragraph | Grid]

_TITLE_LEVEL = 6
_LONGEST_TITLE = 120


def table_blocks(page: int, entries: Sequence[Entry], *, header_rows: int | None = None) -> Blocks:
    """A grid for each header, with titles and footnotes around it; paragraphs for a mere layout.

    `header_rows` forces the header's depth, counted from the first row that holds any text.
    Hidden cells stay in their table only if its shown cells read the same without them.
    """
    shown = [entry for entry in entries if entry.text and "hidden" not in entry.marks]
    hidden = [entry for entry in entries if entry.text and "hidden" in entry.marks]
    if not shown or not hidden:
        return _laid_out(page, entries, header_rows)

    shown_rows = {entry.row for entry in shown}
    wordy = [line for line in read_lines(hidden) if not any(piece.is_value for piece in line)]
    notes = [line for line in wordy if row_of(line) not in shown_rows]
    note_rows = set(map(row_of, notes))
    depth = _shown_depth(header_rows, shown_rows, {entry.row for entry in hidden})
    alone = _laid_out(page, shown, depth)
    whole = _laid_out(page, [entry for entry in entries if entry.row not in note_rows], depth)
    if _reads_alike(alone, whole):
        return [*whole, *(as_paragraph(page, line) for line in notes)]
    tables = list(_hidden_parts(_laid_out(page, entries, header_rows)))
    kept = {cell.text for table in tables for row in table.rows for cell in row.cells}
    rest = read_lines(entry for entry in hidden if entry.text not in kept)
    return [*alone, *(as_paragraph(page, line) for line in rest), *tables]


def _shown_depth(header_rows: int | None, shown: set[int], hidden: set[int]) -> int | None:
    """A forced header's depth, counted from its first shown row."""
    depth = (header_rows or 0) - (min(shown) - min(shown | hidden))
    return None if header_rows is None else max(depth, 0)


def _reads_alike(alone: Blocks, whole: Blocks) -> bool:
    """Whether each shown cell has the same labels, and each shown text is still shown."""

    def labelled(blocks: Blocks) -> list[object]:
        return [
            (grid.headers[0], grid.headers[cell.column], row.label, cell.text)
            for grid in printed(blocks)
            if isinstance(grid, Grid)
            for row in grid.rows
            for cell in row.cells
        ]

    texts = {block.text for block in printed(whole) if not isinstance(block, Grid)}
    texts |= {row.label for block in whole if isinstance(block, Grid) for row in block.rows}
    said = {block.text for block in printed(alone) if not isinstance(block, Grid)}
    return said <= texts and labelled(alone) == labelled(whole)


def _hidden_parts(blocks: Blocks) -> Iterator[Grid]:
    for grid in (block for block in blocks if isinstance(block, Grid)):
        rows = tuple(
            replace(row, cells=cells)
            for row in grid.rows
            if (cells := tuple(cell for cell in row.cells if "hidden" in cell.marks))
        )
        if rows:
            yield replace(grid, rows=rows)


def _laid_out(page: int, entries: Sequence[Entry], header_rows: int | None) -> Blocks:
    lines = read_lines(entries)
    if not lines or (not header_rows and is_layout(lines)):
        return [as_paragraph(page, line) for line in lines]
    blocks: Blocks = []
    for table in side_by_side(lines):
        stub = find_stub(table)
        for section in Sectioner(table, stub).sections(header_rows):
            blocks += _blocks(page, section, stub)
    return blocks


def _blocks(page: int, section: Section, stub: Stub) -> Iterator[Heading | Paragraph | Grid]:
    yield from (_title(page, line) for line in section.titles)
    if section.body:
        grid = with_whole_ranges(_grid(page, section, stub))
        yield grid
        yield from _stray_headers(page, section, grid)
        held = {id(cell.xbrl) for row in grid.rows for cell in row.cells}
        for line in (*section.header, *section.body):
            yield from _spare_facts(page, line, stub, held)
    else:
        yield from (as_paragraph(page, line) for line in section.header)
    yield from (as_paragraph(page, line) for line in section.notes)


def _stray_headers(page: int, section: Section, grid: Grid) -> Iterator[Paragraph]:
    """Words above the table that fit no column are kept, but not guessed at."""
    shown = "\n".join(text for path in grid.headers for text in path)
    for line in section.header:
        if strays := [p for p in line if p.text not in shown and not p.entry.tagged]:
            yield as_paragraph(page, strays)


def _spare_facts(page: int, line: Line, stub: Stub, held: set[int]) -> Iterator[Paragraph]:
    """A cell has room for one fact and a label for none, so text with others is quoted."""
    holders = [p for p in line if any(id(span.xbrl) not in held for span in p.entry.tagged)]
    if holders:
        quoted = as_paragraph(page, line if stub.cells(holders) else stub.labels(line))
        yield replace(quoted, tagged=tuple(s for s in quoted.tagged if id(s.xbrl) not in held))


def _title(page: int, line: Line) -> Heading | Paragraph:
    paragraph = as_paragraph(page, line)
    text = paragraph.text
    is_note = names_units(text) or names_period(text) or text[0] == "(" or text[-1] in ".:"
    if is_note or len(text) > _LONGEST_TITLE or paragraph.tagged or paragraph.marks:
        return paragraph
    return Heading(paragraph.page, text, _TITLE_LEVEL)


def _grid(page: int, section: Section, stub: Stub) -> Grid:
    page = (section.header or section.body)[0][0].entry.page or page
    body = labelled_lines(section.body, stub)
    found = find_columns(line.cells for line in body)
    corner, header = corner_and_header(section.header, stub.edge, found)
    notes = [line for line in header if is_table_note(line, header, found)]
    header = [line for line in header if line not in notes]
    found = with_empty_columns(found, header)
    columns = merge_twins(found, header_paths(header, found))
    numbers = {
        extent: number
        for number, (column, _) in enumerate(columns, start=1)
        for extent in column.extents
    }
    rows = tuple(
        GridRow(
            line.label,
            tuple(_cell(numbers[piece.start, piece.stop], piece) for piece in line.cells),
            line.indent,
            next((p.entry.page for p in line.cells if p.entry.page != page), None),
        )
        for line in body
    )
    corner += tuple(line[0].text for line in notes)
    return Grid(page, (corner, *(path for _, path in columns)), rows)


def _cell(column: int, piece: Piece) -> GridCell:
    entry = piece.entry
    stored = entry.stored or _tagged_figure(piece)
    return GridCell(column, piece.text, None, stored, entry.xbrl, entry.marks, entry.address)


def _tagged_figure(piece: Piece) -> Figure | None:
    """The figure as printed, with the digits that its tag settles: "1.234" may be a thousand."""
    xbrl, tagged = piece.entry.xbrl, piece.entry.tagged
    if not xbrl or not tagged or xbrl.value is None:
        return None
    span = as_paragraph(0, [piece]).tagged[0]
    before, digits, after = (
        piece.text[: span.start],
        piece.text[span.start : span.end],
        piece.text[span.end :],
    )
    if not xbrl.value and "0" not in digits:
        return None
    return read_figure(f"{before}{xbrl.value.copy_abs():f}{after}")
