"""Each figure's item, concept and kind."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Cell, Document, Row, Table
from tieout.domain.fact import Fact, Kind, Source
from tieout.ingest.facts.concepts.accounts import Accounts, among, read_accounts
from tieout.ingest.facts.concepts.equity import counted, counts_shares
from tieout.ingest.facts.concepts.items import Reading, bare, item_of
from tieout.ingest.facts.concepts.kinds import column_kind, is_ratio, kind_of
from tieout.ingest.facts.concepts.lines import Placed, is_figure, lines_of
from tieout.ingest.facts.concepts.notes import column_readings, row_readings
from tieout.text.concepts import chart, concept_tagged
from tieout.text.concepts.chart import is_standard
from tieout.text.line_labels import header_words

_VAGUE = frozenset("total subtotal net other change current noncurrent deferred".split())
_ZONE_KINDS: dict[str, Kind | None] = {
    "balances": "balance",
    "per share": "rate",
    "cash": None,
    "": None,
}


def with_concepts(document: Document) -> Document:
    """With `item`, `concept` and `kind` set in the fact of each cell that has a figure."""
    accounts = read_accounts(document)
    blocks = (
        _with_facts(block, at, accounts) if isinstance(block, Table) else block
        for at, block in enumerate(document.blocks)
    )
    return replace(document, blocks=tuple(blocks))


def _with_facts(table: Table, at: int, accounts: Accounts) -> Table:
    across: dict[int, Reading] = {}
    if found := accounts.lines.get(at):
        lines = [line.line for line in found]
        readings = list(_statement_readings(table, found))
    else:
        lines = list(lines_of([table]))
        readings = list(row_readings(table, lines, accounts))
        across = column_readings(table, readings, lines, accounts)
    by_row = {id(line.row): reading for line, reading in zip(lines, readings, strict=True)}
    present = accounts.present.get(at, accounts.concepts)
    # Equal facts are shared, as a sheet may have a million cells.
    facts: dict[tuple[object, ...], Fact] = {}

    def read(cell: Cell, reading: Reading) -> Cell:
        concept, source = _concept(cell, reading, table, present)
        usual = chart()[concept].kind if concept else reading.kind
        kind, kind_source = kind_of(cell, reading.item or "", usual, table.caption)
        if is_ratio(cell) and kind not in ("change", "share") and source != "tag":
            concept = None
        key = (id(cell.fact), reading, concept, source, kind, kind_source)
        if key not in facts:
            fact = cell.fact.settled(reading.source, item=reading.item)
            fact = fact.settled(source, concept=concept) if concept else fact
            if reading.component and source != "tag":
                member = ("equity component", bare(reading.component))
                fact = fact.settled("group", dimensions=(member,))
            facts[key] = fact.settled(kind_source, kind=kind)
        return replace(cell, fact=facts[key])

    def read_row(row: Row, reading: Reading) -> Row:
        cells = (read(c, across.get(c.column, reading)) if is_figure(c) else c for c in row.cells)
        return Row(row.label, tuple(cells))

    rows = (read_row(row, by_row[id(row)]) if id(row) in by_row else row for row in table.rows)
    return replace(table, rows=tuple(rows))


def _statement_readings(table: Table, found: Sequence[Placed]) -> Iterator[Reading]:
    shown = (placed.line for placed in found if not placed.line.row.is_hidden)
    labels = Counter(bare(line.label).casefold() for line in shown)
    usual: Kind = "balance" if table.statement == "balance" else "flow"
    for placed in found:
        line = placed.line
        is_repeated = table.statement != "equity" and labels[bare(line.label).casefold()] > 1
        is_vague = placed.zone != "balances" and ({*line.terms} <= _VAGUE or is_repeated)
        groups = placed.groups or (line.groups[-1:] if is_vague else ())
        label = bare(line.label) or ("Balance" if placed.zone == "balances" else "")
        kind = _ZONE_KINDS.get(placed.zone, usual)
        item = item_of((*groups, label))
        yield Reading(item, placed.concept, placed.source, kind, component=placed.component)


def _concept(
    cell: Cell, reading: Reading, table: Table, present: frozenset[str]
) -> tuple[str | None, Source]:
    # A standard element that the chart lacks is another thing than any of its concepts.
    if cell.xbrl and is_standard(cell.xbrl.concept):
        tagged = concept_tagged(cell.xbrl.concept)
        return tagged and among(tagged, present), "tag"
    if reading.concept and table.statement == "equity" and counts_shares(cell):
        return counted(reading.concept, cell), reading.source
    if reading.heads is not None and header_words(cell.column_path) not in reading.heads:
        return reading.concept if column_kind(
            cell.column_path
        ) == "change" else None, reading.source
    return reading.concept, reading.source
