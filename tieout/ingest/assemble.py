"""From a reader's blocks to a document: each grid is read in the light of the text above it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Block, Document, Paragraph, Table
from tieout.domain.overrides import Overrides
from tieout.ingest.facts import with_facts
from tieout.ingest.profile import read_profile
from tieout.ingest.readers import RawBlock, Reading
from tieout.ingest.tables.continuation import join_continuations
from tieout.ingest.tables.convention import decimal_mark, under_convention
from tieout.ingest.tables.customs import customs_of
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.lead_in import LeadIn
from tieout.ingest.tables.normalise import normalise
from tieout.ingest.tables.table_units import TableContext, declared_units
from tieout.ingest.tables.visibility import is_unprinted, overlaid, printed
from tieout.text.numbers import DecimalMark
from tieout.text.periods import read_parts
from tieout.text.unit_rules import general_rule
from tieout.text.units import Units


def assemble(name: str, reading: Reading, overrides: Overrides = Overrides()) -> Document:
    profile = read_profile(name, replace(reading, blocks=printed(reading.blocks)), overrides)
    raw = join_continuations(reading.blocks)
    seen = printed(raw)
    grids = [block for block in seen if isinstance(block, Grid)]
    prose = (block.text for block in seen if isinstance(block, Paragraph))
    mark = overrides.decimal_mark or decimal_mark(grids, prose, profile.language)
    raw = [under_convention(block, mark) if isinstance(block, Grid) else block for block in raw]
    context = TableContext(
        "", "", Units(), mark or ".", profile.calendar, customs_of(seen, profile)
    )
    blocks = tuple(_blocks(raw, context))
    warnings = (*reading.warnings, *_ambiguity_warning(blocks, mark))
    document = Document(name, reading.pages, profile, blocks, warnings, mark, reading.unread_pages)
    return with_facts(document)


def _blocks(raw: Sequence[RawBlock], context: TableContext) -> Iterator[Block]:
    """What is printed is read as if the rest were not there, and the rest in the light of all."""
    shown = _read(printed(raw), context)
    cells = (cell for b in raw if isinstance(b, Grid) for row in b.rows for cell in row.cells)
    has_hidden_cells = any("hidden" in cell.marks for cell in cells)
    for block, whole in zip(raw, _read(raw, context) if has_hidden_cells else raw, strict=True):
        own = whole if is_unprinted(block) else next(shown)
        assert not isinstance(own, Grid)
        if isinstance(own, Table) and isinstance(whole, Table) and own is not whole:
            own = overlaid(whole, own)
        yield own


def _read(raw: Sequence[RawBlock], context: TableContext) -> Iterator[Block]:
    above = LeadIn()
    previous: Grid | None = None

    for block, below in zip(raw, [*raw[1:], None], strict=False):
        if not isinstance(block, Grid):
            above.add(block)
            yield block
            continue
        if previous and _shares_headers(previous, block, above):
            block = replace(block, headers=previous.headers)
        else:
            units = declared_units(block).or_else(above.units)
            if previous and (above.is_sequel or _is_a_part(previous, block, above)):
                units = units.or_else(context.units)
            if isinstance(below, Paragraph) and len(below.text) < 120:
                units = units.or_else(general_rule(below.text).found_in("caption"))
            units = units.or_else(above.standing_units)
            context = replace(context, title=above.title, caption=above.caption, units=units)
        yield normalise(block, context)
        previous = block
        above.pass_table(context.units)


def _is_a_part(previous: Grid, grid: Grid, above: LeadIn) -> bool:
    """Whether a grid is the rest of the last one: it has no heads, or repeats them overleaf."""
    pages = grid.page - max((row.page or previous.page for row in previous.rows), default=0)
    if any(grid.headers):
        is_overleaf = pages == 1 and grid.headers[1:] == previous.headers[1:]
        return is_overleaf and not above.has_prose
    return pages <= 1 and above.is_within_table


def _shares_headers(previous: Grid, grid: Grid, above: LeadIn) -> bool:
    """Whether a table with no headers stands under those of the one before it."""
    fits = not any(grid.headers) and len(grid.headers) == len(previous.headers)
    is_dated = sum(bool(read_parts(" ".join(path)).years) for path in previous.headers) > 1
    is_near = above.is_bare or (is_dated and not above.has_prose)
    return fits and is_near and grid.page - previous.page <= 1


def _ambiguity_warning(blocks: Sequence[Block], mark: DecimalMark | None) -> Iterator[str]:
    cells = (cell for block in blocks if isinstance(block, Table) for cell in block.shown.cells)
    if not (doubted := [cell for cell in cells if "ambiguous" in cell.marks]):
        return
    first = doubted[0]
    place = first.address or f"page {first.page}"
    count = f" and {len(doubted) - 1:,} more figures have" if len(doubted) > 1 else " has"
    cause = (
        f"the document's decimal mark is “{mark}”, and they are written otherwise"
        if mark
        else "nothing shows whether the decimal mark is “.” or “,”; say which with --decimal-mark"
    )
    yield f"“{first.text}” ({place}){count} no value: {cause}"
