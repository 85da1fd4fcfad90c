"""From a reader's blocks to a document: each grid is read in the light of the text above it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Block, Document, Paragraph, Profile, Table
from tieout.ingest.profile import read_profile
from tieout.ingest.readers import RawBlock, Reading
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.lead_in import LeadIn
from tieout.ingest.tables.normalise import TableContext, declared_units, normalise
from tieout.text.numbers import decimal_mark
from tieout.text.units import Units, currency_of, general_rule

_FEW_TABLES = 5


def assemble(name: str, reading: Reading) -> Document:
    profile = read_profile(reading.blocks)
    blocks = _with_doubts(list(_blocks(reading.blocks, profile)))
    return Document(name, reading.pages, profile, blocks, reading.warnings)


def _blocks(raw: Sequence[RawBlock], profile: Profile) -> Iterator[Block]:
    grids = [block for block in raw if isinstance(block, Grid)]
    printed = [cell.text for grid in grids for row in grid.rows for cell in row.cells]
    currencies = Counter(filter(None, map(currency_of, printed)))
    usual = Units(currencies.most_common(1)[0][0] if currencies else None)
    context = TableContext("", "", Units(), decimal_mark(printed), profile.calendar)
    above = LeadIn()
    previous: Grid | None = None

    for block, below in zip(raw, [*raw[1:], None], strict=False):
        if not isinstance(block, Grid):
            above.add(block)
            yield block
            continue
        if previous and _runs_on(previous, block, above):
            block = replace(block, headers=previous.headers)
        else:
            inherited = context.units if above.is_bare else above.standing_units
            units = declared_units(block).or_else(above.units).or_else(inherited)
            if isinstance(below, Paragraph) and len(below.text) < 120:
                units = units.or_else(general_rule(below.text))
            units = units.or_else(Units(above.standing_units.currency))
            units = units.or_else(usual) if units.scale else units
            context = replace(context, title=above.title, caption=above.caption, units=units)
        yield normalise(block, context)
        previous = block
        above.pass_table()


def _with_doubts(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """A scale that was missed makes a figure wrong a thousandfold, so it is not assumed to be 1."""
    tables = {at: block for at, block in enumerate(blocks) if isinstance(block, Table)}
    unscaled = {at: t for at, t in tables.items() if all(cell.scale == 1 for cell in t.cells)}
    if len(tables) - len(unscaled) <= max(_FEW_TABLES, len(unscaled)):
        return tuple(blocks)
    doubted = {at: replace(table, scale_in_doubt=True) for at, table in unscaled.items()}
    return tuple(doubted.get(at, block) for at, block in enumerate(blocks))


def _runs_on(previous: Grid, grid: Grid, above: LeadIn) -> bool:
    """Whether a table with no headers is the rest of the one before it."""
    fits = not any(grid.headers) and len(grid.headers) == len(previous.headers)
    return fits and not above.has_prose and grid.page - previous.page <= 1
