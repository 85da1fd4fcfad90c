"""All the clues of one table, and its cells with what they settle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from tieout.domain.document import Cell, Profile, Row, Table
from tieout.domain.fact import Fact
from tieout.ingest.facts.concepts.lines import is_figure
from tieout.ingest.facts.scope.basis import (
    column_bases,
    row_basis,
    row_version,
    table_basis,
    versions_of,
)
from tieout.ingest.facts.scope.clue import PART_AXES, Clue, with_clues
from tieout.ingest.facts.scope.companies import KeyColumns, is_legal_name
from tieout.ingest.facts.scope.items import Item, Items
from tieout.ingest.facts.scope.labels import Side
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.parts import Parts
from tieout.ingest.facts.scope.rivals import main_line
from tieout.ingest.facts.scope.sections import sole_segment
from tieout.ingest.facts.scope.statement_lines import StatementLines
from tieout.ingest.facts.scope.tags import tagged
from tieout.ingest.facts.scope.wording import bare, is_date, is_measure, key

_UNREAD = Clue("row", doubts=("dimensions",))
_SILENT = Clue("column")
_REPEAT = Clue("tie", is_whole=True, basis="actual")


class TableClues:
    """`above` is what the table's title, caption and section say, from the nearest."""

    def __init__(
        self,
        placed: Placed,
        above: Sequence[Clue],
        parts: Parts,
        lines: StatementLines,
        profile: Profile,
        is_in_report: bool,
    ) -> None:
        self.placed, self._lines, self._profile = placed, lines, profile
        table = placed.table
        self._keys = KeyColumns(table, profile, is_in_report)
        self._above = (*above, table_basis(placed))
        self._sole_segment = sole_segment(placed, parts)
        self._rows = Side(placed, "row", parts, profile).clues()
        self._items = Items(placed, self._rows, parts, lines)
        for row, clue in self._rows.items():
            path = placed.figures[row][0].row_path
            self._rows[row] = clue._replace(basis=row_basis(path), version=row_version(path))
        self._bands = [(row, _column_clues(band, parts, profile)) for row, band in placed.bands()]

    def main_lines(self) -> Iterator[tuple[Placed, str, Cell]]:
        """Its revenue, profit and total assets that nothing marks as a part's or a forecast."""
        if self._keys or not all(map(_is_plain, self._above)):
            return
        for row, path in self.placed.rows.items():
            if (line := main_line(path[-1])) and _is_plain(self._rows[row]):
                columns = self._columns(row)
                own = (c for c in self.placed.figures[row] if _is_plain(columns[c.column]))
                yield from ((self.placed, line, cell) for cell in own)

    @property
    def is_of_unknown_segment(self) -> bool:
        """Whether it is about segments, but names none and repeats no statement's line."""
        clues = (*self._rows.values(), *self._columns(0).values(), *self._above)
        is_explained = any(clue.members for clue in clues) or any(map(self._repeats, self._rows))
        return self.placed.is_of_segments and not self._keys and not is_explained

    @property
    def has_forecasts(self) -> bool:
        return any(clue.basis == "guidance" for clue in self._columns(0).values())

    def applied(self, table: Table, default: Clue, beyond: Clue) -> Table:
        """The table, hidden cells included, with `default` as the last clue of each figure.

        `beyond` is the clue for a year after the document's own.
        """
        # By the identity of a cell's fact, which is dear to compare and mostly shared.
        facts: dict[tuple[object, ...], Fact] = {}
        keyed = cache(self._keys.clue)

        def scoped(cell: Cell, row: Clue, column: Clue, is_line: bool) -> Cell:
            tag = self._tagged(cell)
            repeat = _REPEAT if is_line and self._lines.repeated([cell]) else None
            later = beyond if self._is_later(cell) else None
            item = self._items.at(cell.row, cell.column)
            if item and cell.unit == "%":
                item = item._replace(concept=None)
            case = (id(cell.fact), tag, row, column, repeat, later, item)
            if (fact := facts.get(case)) is None:
                clues = [*filter(None, (tag, row, column, repeat, *self._above, later, default))]
                fact = facts[case] = _with_item(with_clues(cell.fact, clues), item)
            return replace(cell, fact=fact)

        def scoped_row(row: Row) -> Row:
            at = row.cells[0].row
            own = self._rows.get(at) or _listed(row.cells[0].row_path)
            if self._keys and (values := self._keys.values(row)):
                said = keyed(values)
                own = said._replace(basis=said.basis or own.basis, version=own.version)
            is_line = at in self._rows and self._repeats(at)
            columns = {} if at in self._rows and self._is_across(at) else self._columns(at)
            cells = (
                scoped(c, own, columns.get(c.column, _SILENT), is_line) if is_figure(c) else c
                for c in row.cells
            )
            return replace(row, cells=tuple(cells))

        return replace(table, rows=tuple(scoped_row(r) if r.cells else r for r in table.rows))

    def _columns(self, row: int) -> dict[int, Clue]:
        return next(columns for first, columns in reversed(self._bands) if first <= row)

    def _is_across(self, row: int) -> bool:
        """Whether its one figure is a statement's, set anywhere under the segments' columns."""
        own, columns = self.placed.figures[row], self._columns(row).values()
        if len(own) > 1 or sum("segment" in dict(clue.members) for clue in columns) < 3:
            return False
        return self._rows[row].is_whole or self._repeats(row)

    def _repeats(self, row: int) -> bool:
        """Whether it has the label and an amount of a statement's line."""
        placed = self.placed
        if placed.table.statement or any(dict(c.members).get("entity") for c in self._above):
            return False
        if self._sole_segment:
            return False
        return self._lines.is_line(placed.rows[row][-1], placed.figures[row])

    def _tagged(self, cell: Cell) -> Clue | None:
        """A tag's entity is named as the table's title names it."""
        if not cell.xbrl:
            return None
        above = dict(member for clue in self._above for member in clue.members)
        labels = (*map(bare, (*cell.row_path, *cell.column_path)), *above.values())
        clue = tagged(cell.xbrl.members, labels)
        if is_legal_name(title := above.get("entity", "")):
            named = ((axis, title if axis == "entity" else name) for axis, name in clue.members)
            return clue._replace(members=tuple(named))
        return clue

    def _is_later(self, cell: Cell) -> bool:
        own = self._profile.period
        return bool(own and cell.period and cell.period.fiscal_year > own.fiscal_year)


def _column_clues(placed: Placed, parts: Parts, profile: Profile) -> dict[int, Clue]:
    table = placed.table
    clues = Side(placed, "column", parts, profile).clues()
    versions = versions_of([" ".join(path) for path in table.headers[1:]], placed.subject)
    bases = column_bases(placed, versions)
    for at, basis, version in zip(table.columns, bases, versions, strict=True):
        doubts = basis.doubts if version else (*clues[at].doubts, *basis.doubts)
        if at in placed.repeated_columns and (placed.is_of_segments or not table.headers[at]):
            doubts += () if table.statement else ("dimensions",)
        clues[at] = clues[at]._replace(basis=basis.basis, version=version, doubts=doubts)
    return clues


@lru_cache(maxsize=4096)
def _listed(path: tuple[str, ...]) -> Clue:
    """A row that is hidden, or one of a long list. A name in it may be any part's or company's."""
    is_plain = all(is_measure(label) or is_date(label) for label in path)
    if not is_plain:
        return _UNREAD
    return Clue("row", basis=row_basis(path))


def _is_plain(clue: Clue) -> bool:
    is_actual = clue.basis in (None, "actual") and clue.version in (None, "current")
    return is_actual and not (clue.members or clue.company or clue.doubts)


def _with_item(fact: Fact, item: Item | None) -> Fact:
    """With the item, or else with its own less the company and the parts that it may list."""
    if not item:
        names = (name for axis, name in fact.dimensions or () if axis in PART_AXES)
        whose = {"total", *map(key, (fact.company or "", *names))}
        *groups, label = (fact.item or "").split(": ")
        kept = [group for group in groups if key(group) not in whose]
        return fact if kept == groups else replace(fact, item=": ".join([*kept, label]))
    concept = fact.concept if fact.sources.get("concept") == "tag" else None
    sources = {k: v for k, v in fact.sources.items() if k != "item" and (k != "concept" or concept)}
    cleared = replace(fact, item=None, concept=concept, sources=sources)
    return cleared.settled("group", item=item.name, concept=item.concept)
