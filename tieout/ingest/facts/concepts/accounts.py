"""The lines of a document's primary statements, each with its concept."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial

from tieout.domain.document import Cell, Document, Statement, Table
from tieout.ingest.facts.concepts import balance, cash_flow, equity, income
from tieout.ingest.facts.concepts.lines import Line, Placed, lines_of
from tieout.ingest.facts.concepts.structure import settle
from tieout.text.concepts import chart, concept_tagged
from tieout.text.terms import Words

_PAGES_APART = 3

_PLACERS: dict[Statement, Callable[[Sequence[Line]], Iterator[Placed]]] = {
    "income": income.placed,
    "comprehensive": partial(income.placed, is_comprehensive=True),
    "balance": balance.placed,
    "cash flow": cash_flow.placed,
    "equity": equity.placed,
}

_Part = tuple[int, Table]


@dataclass(slots=True)
class Accounts:
    """`lines` and `present` are by a table's position among the blocks. The latter are the concepts
    that the statements around it have. `amounts` are in whole units, and have no sign."""

    lines: dict[int, list[Placed]] = field(default_factory=dict)
    present: dict[int, frozenset[str]] = field(default_factory=dict)
    amounts: dict[str, set[Decimal]] = field(default_factory=lambda: defaultdict(set))
    worded: dict[Words, set[str]] = field(default_factory=lambda: defaultdict(set))

    @property
    def concepts(self) -> frozenset[str]:
        return frozenset(self.amounts)


def read_accounts(document: Document) -> Accounts:
    accounts = Accounts()
    for found in _sets(document):
        statements = [(parts, _placed(parts)) for parts in _statements(found)]
        every = [line for _, lines in statements for line in lines]
        settle([lines for _, lines in statements])
        shown = [line for line in every if not line.line.row.is_hidden]
        present = frozenset(filter(None, (c for line in shown for c in _concepts(line))))
        for line in every:
            line.concept = line.concept and among(line.concept, present)
        for at, table in found:
            rows = {id(row) for row in table.rows}
            accounts.lines[at] = [line for line in every if id(line.line.row) in rows]
            accounts.present[at] = present
        for line in shown:
            if line.concept and line.zone != "balances":
                accounts.amounts[line.concept].update(
                    filter(None, map(amount_of, line.line.row.cells))
                )
                accounts.worded[line.line.terms].add(line.concept)
    return accounts


def among(concept: str, present: frozenset[str]) -> str:
    """The concept as it is in accounts that have these. See `Concept.otherwise`."""
    entry = chart()[concept]
    return entry.otherwise if entry.otherwise and not entry.needs & present else concept


def amount_of(cell: Cell) -> Decimal | None:
    return abs(cell.value) * cell.scale if cell.value and "hidden" not in cell.marks else None


def _concepts(line: Placed) -> Iterator[str | None]:
    yield line.concept
    yield from (concept_tagged(cell.xbrl.concept) for cell in line.line.row.cells if cell.xbrl)


def _sets(document: Document) -> list[list[_Part]]:
    """A group's statements are one set, and its parent company's another."""
    sets: list[list[_Part]] = []
    for at, block in enumerate(document.blocks):
        if isinstance(block, Table) and block.statement:
            if not sets or block.page - sets[-1][-1][1].page > _PAGES_APART:
                sets.append([])
            sets[-1].append((at, block))
    return sets


def _statements(tables: list[_Part]) -> list[list[Table]]:
    """A statement that runs on in the next table is read as one. One that starts anew is not."""
    statements: list[list[Table]] = []
    for _, table in tables:
        if statements and _runs_on(statements[-1], table):
            statements[-1].append(table)
        else:
            statements.append([table])
    return statements


def _runs_on(parts: list[Table], table: Table) -> bool:
    before = {row.label for part in parts for row in part.rows}
    repeated = sum(row.label in before for row in table.rows)
    return table.statement == parts[0].statement != "equity" and 2 * repeated < len(table.rows)


def _placed(parts: list[Table]) -> list[Placed]:
    assert parts[0].statement
    lines = list(lines_of(parts))
    hidden = [line for line in lines if line.row.is_hidden]
    shown = [line for line in lines if not line.row.is_hidden]
    return [*_PLACERS[parts[0].statement](shown), *(Placed(line, "", None) for line in hidden)]
