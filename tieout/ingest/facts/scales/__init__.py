"""A report corrects its own reading: scales that no label states follow from other figures."""

from dataclasses import replace

from tieout.domain.document import Document, Table
from tieout.ingest.facts.scales.amounts import with_amount_scales
from tieout.ingest.facts.scales.cells import is_open, printed_cells
from tieout.ingest.facts.scales.shares import with_share_scales
from tieout.text.units import is_currency


def with_scales(document: Document) -> Document:
    blocks = with_share_scales(with_amount_scales(document))
    tables = [block for block in blocks if isinstance(block, Table)]
    scaled = sum(any(cell.scale > 1 for cell in printed_cells(table)) for table in tables)
    if scaled:
        unscaled = sum(_lacks_scale(table) and not table.is_hidden for table in tables)
        if scaled > unscaled:
            blocks = [_doubted(b) if isinstance(b, Table) else b for b in blocks]
    return replace(document, blocks=tuple(blocks))


def _lacks_scale(table: Table) -> bool:
    return any(is_currency(cell.unit) and is_open(cell) for cell in table.cells)


def _doubted(table: Table) -> Table:
    """A scale that was missed makes a figure wrong a thousandfold, so it is not assumed to be 1."""
    is_in_doubt = any(cell.unit and is_open(cell) for cell in table.cells)
    return replace(table, scale_in_doubt=True) if is_in_doubt else table
