"""A report corrects its own reading: scales that no label states follow from other figures."""

from dataclasses import replace

from tieout.domain.document import Cell, Document, Table
from tieout.ingest.facts.scales.amounts import with_amount_scales
from tieout.ingest.facts.scales.cells import is_open, printed_cells, rescaled
from tieout.ingest.facts.scales.shares import with_share_scales
from tieout.ingest.tables.label_units import ends_in_currency
from tieout.text.units import is_currency


def with_scales(document: Document) -> Document:
    blocks = with_share_scales(with_amount_scales(document))
    tables = [block for block in blocks if isinstance(block, Table)]
    scaled = [table for table in tables if any(map(_is_scaled, printed_cells(table)))]
    unscaled = sum(_lacks_scale(table) and not table.is_hidden for table in tables)
    if len(scaled) > unscaled:
        blocks = [_doubted(b) if isinstance(b, Table) else b for b in blocks]
    elif any(table.statement for table in tables) and not any(t.statement for t in scaled):
        blocks = [_in_whole_units(b) if isinstance(b, Table) else b for b in blocks]
    return replace(document, blocks=tuple(blocks))


def _in_whole_units(table: Table) -> Table:
    """Where the statements have no scale, a column headed "2023 £" is in pounds."""
    columns = {at for at in table.columns if ends_in_currency(table.headers[at])}
    if not columns:
        return table
    return rescaled(
        table, lambda c: c.column in columns and is_currency(c.unit) and is_open(c), 1, "column"
    )


def _is_scaled(cell: Cell) -> bool:
    """ "$4 million" in a cell says nothing of how the report's tables are printed."""
    return cell.scale > 1 and cell.fact.sources.get("scale") != "cell"


def _lacks_scale(table: Table) -> bool:
    return any(is_currency(cell.unit) and is_open(cell) for cell in table.cells)


def _doubted(table: Table) -> Table:
    """A scale that was missed makes a figure wrong a thousandfold, so it is not assumed to be 1."""
    is_in_doubt = any(cell.unit and is_open(cell) for cell in table.cells)
    return replace(table, scale_in_doubt=True) if is_in_doubt else table
