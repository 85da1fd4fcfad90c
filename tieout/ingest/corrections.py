"""Correcting a stored cell, and carrying corrections over when its file is read again."""

import getpass
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

from tieout.domain.answer import Citation
from tieout.domain.correction import Correction
from tieout.domain.document import VALUE_IN_DOUBT, Cell, Document, Table, decimal_text
from tieout.domain.errors import InputError
from tieout.domain.evidence import Evidence
from tieout.graph.store import Store
from tieout.ingest.ties import check_totals, remarked, tied
from tieout.text.clean import tidy
from tieout.text.numbers import Figure, read_figure
from tieout.text.units import BARE_DOLLAR, SCALE_NAMES, currency_of


def correct(
    store: Store,
    cell_id: str,
    value: str | int | Decimal,
    unit: str | None,
    scale: int | None,
    reason: str | None,
) -> Citation:
    with store.writer.exclusive():
        cells = store.table_of(cell_id)
        cell = next((cell for cell in cells if cell.id == cell_id), None)
        if cell is None:
            raise InputError(
                f"the corpus has no cell {cell_id!r}; `tieout ask` shows the ids that it cites"
            )
        figure = _given_figure(_read(value, store.decimal_mark(cell.document)), unit, scale)
        read_as = cell.correction.read_as if cell.correction else _described(cell)
        now = datetime.now(UTC).replace(microsecond=0)
        like = _measured_like(cell, cells)
        corrected = replace(
            cell,
            value=figure.value,
            unit=figure.unit or like.unit,
            scale=figure.scale or (1 if figure.unit == "%" else like.scale),
            marks=tuple(mark for mark in cell.marks if mark not in VALUE_IN_DOUBT),
            correction=Correction(read_as, _user(), now, tidy(reason or "") or None),
        )
        cells = [corrected if other is cell else other for other in cells]
        footing, doubted = check_totals(cells)
        now_marked = ((other, remarked(other, doubted).marks) for other in cells)
        marks = {other.id: own for other, own in now_marked if own != other.marks}
        store.writer.correct(corrected, footing, marks)
    stored = store.sources.walk([cell_id])[cell_id]
    assert isinstance(stored, Evidence)
    return stored.cell


def with_corrections(document: Document, log: Sequence[Citation]) -> Document:
    """Apply the logged corrections of this very file. One whose cell is not found is a warning."""
    blocks, lost = list(document.blocks), []
    for entry in log:
        alike = [
            (position, table, cell)
            for position, table in enumerate(blocks)
            if isinstance(table, Table)
            for cell in table.cells
            if _identity(cell) == _identity(entry)
        ]
        in_place = [f for f in alike if entry.id.endswith(f":{f[0]}:r{f[2].row}c{f[2].column}")]
        if len(in_place or alike) == 1:
            position, table, cell = (in_place or alike)[0]
            blocks[position] = _with_cell(table, cell, entry)
        else:
            lost.append(
                f"the correction of “{entry.text}” on page {entry.page} ({entry.row_label}) was "
                "not applied: that cell is now read differently"
            )
    corrected = replace(document, blocks=tuple(blocks), warnings=(*document.warnings, *lost))
    return tied(corrected) if log else corrected


def _identity(cell: Cell) -> tuple[object, ...]:
    """What stays the same when a newer reader numbers the blocks or groups the rows otherwise."""
    return cell.page, cell.text, cell.row_path[-1:], cell.column_path[-1:]


def _with_cell(table: Table, cell: Cell, entry: Citation) -> Table:
    marks = tuple(mark for mark in cell.marks if mark not in VALUE_IN_DOUBT)
    figure = replace(cell, value=entry.value, unit=entry.unit, scale=entry.scale)
    corrected = replace(figure, marks=marks, correction=entry.correction)
    rows = (
        replace(row, cells=tuple(corrected if other is cell else other for other in row.cells))
        for row in table.rows
    )
    return replace(table, rows=tuple(rows))


def _read(value: str | int | Decimal, mark: str | None) -> Figure:
    """Text is read as its document writes figures. A point does where nothing else can be meant."""
    text = format(value, "f") if isinstance(value, Decimal) else str(value)
    with_point = read_figure(text, ".")
    with_comma = read_figure(text, ",") if mark != "." and isinstance(value, str) else None
    if mark is None and with_point and with_comma and with_point != with_comma:
        raise InputError(
            f"{text} may be {with_point.value} or {with_comma.value}, since its document's decimal "
            "mark is not known; leave out the thousands separator, or add a zero to the decimals"
        )
    if not (figure := with_comma or with_point):
        raise InputError(f"{text!r} is not a figure; write it as -1577.5, (1,577.5) or 4.5%")
    return figure


def _given_figure(figure: Figure, unit: str | None, scale: int | None) -> Figure:
    if scale is not None and scale not in (10**power for power in range(16)):
        raise InputError(f"a scale is 1, 1000, 1000000 or another power of ten, not {scale}")
    if unit := tidy(unit or ""):
        is_code = len(unit) <= 3 and unit not in ("bps", "ppt", "x")
        unit = (currency_of(unit.upper()) or unit.upper()) if is_code else unit
        unit = "USD" if unit == BARE_DOLLAR else unit
    own_unit = None if figure.unit == BARE_DOLLAR else figure.unit
    return Figure(figure.value, unit or own_unit, scale or figure.scale)


def _measured_like(cell: Cell, table: Sequence[Cell]) -> Cell:
    """A cell that had no value has no unit or scale either, so it takes its neighbours'."""
    valued = [other for other in (cell, *table) if other.value is not None]
    in_column = [other for other in valued if other.column == cell.column]
    in_row = [other for other in valued if other.row == cell.row]
    units = {other.unit for other in in_column}
    fitting = [other for other in in_row if other.unit in units]
    return next(iter([*fitting, *in_column, *in_row]), cell)


def _described(cell: Cell) -> str:
    if cell.value is None:
        return "no value"
    parts = [decimal_text(cell.value), SCALE_NAMES.get(cell.scale), cell.unit]
    return " ".join(filter(None, parts))


def _user() -> str:
    try:
        return tidy(getpass.getuser())
    except (KeyError, OSError):  # A container's user may have no name.
        return "an unnamed user"
