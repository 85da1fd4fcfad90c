"""Each table with its labels, its sums and what stands above it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse, islice

from tieout.domain.document import (
    PATH_SEPARATOR,
    Cell,
    Document,
    Heading,
    Row,
    Table,
    unprinted_mark,
)
from tieout.ingest.facts.concepts.lines import is_figure
from tieout.ingest.facts.scope.axes import is_reconciling
from tieout.ingest.facts.scope.wording import SEGMENTS, bare, is_manner, is_name

Labels = tuple[str, ...]

# A longer table is a list of records: its key columns are read, and its other labels are not.
_MOST_ROWS = 1500
_NOTE = re.compile(r"(?:note\s+[A-Z]?\d{1,2}\b|[A-Z]?\d{1,2}\.?\s+(?=[A-Z]))", re.I)
_MOST_BANDS = 12
_LONGEST_LINE = 120


@dataclass(frozen=True, eq=False)
class Placed:
    """`table` is what is shown of the block at `at`, unless all of it is hidden.

    `headings` are those that are open above it, from the outermost. `new_headings` are all
    since the last table. `sums` gives the rows that add up to a row.
    """

    at: int
    table: Table
    is_hidden: bool
    headings: tuple[Heading, ...]
    new_headings: tuple[str, ...]
    caption: str
    sums: dict[int, list[int]]

    @cached_property
    def figures(self) -> dict[int, list[Cell]]:
        """By row."""
        rows = self.table.rows if len(self.table.rows) <= _MOST_ROWS else ()
        own = ([cell for cell in row.cells if is_figure(cell)] for row in rows)
        return {cells[0].row: cells for cells in own if cells}

    @cached_property
    def rows(self) -> dict[int, Labels]:
        """The groups and the label of each row that has figures. A label may be empty."""
        return {
            row: tuple(map(bare, own[0].row_path)) or ("",) for row, own in self.figures.items()
        }

    @cached_property
    def columns(self) -> dict[int, Labels]:
        heads = enumerate(self.table.headers)
        return {at: tuple(filterfalse(is_manner, map(bare, path))) for at, path in heads if at}

    @cached_property
    def labels(self) -> list[str]:
        """Of its rows and its columns, each once."""
        paths = (*self.rows.values(), *self.columns.values())
        return list(dict.fromkeys(label for path in paths for label in path))

    @cached_property
    def is_by_return(self) -> bool:
        """Whether it has an investment trust's columns, in which "Revenue" is no item."""
        return {"Revenue", "Capital"} <= {head for path in self.columns.values() for head in path}

    @cached_property
    def is_dated_by_row(self) -> bool:
        return len({own[0].period for own in self.figures.values()}) > 1

    @cached_property
    def repeated_columns(self) -> set[int]:
        """Those with figures whose heads another has too, so that what parts them was not read."""
        filled = {cell.column for cells in self.figures.values() for cell in cells}
        counts = Counter(self.table.headers[at] for at in filled)
        return {at for at in filled if counts[self.table.headers[at]] > 1}

    def bands(self) -> Iterator[tuple[int, "Placed"]]:
        """Itself, and then from each row of new heads on, itself under those heads."""
        yield 0, self
        rows = ((row, _heads_in(row)) for row in self.table.rows if self.figures)
        for row, heads in islice((pair for pair in rows if pair[1]), _MOST_BANDS):
            headers = tuple((heads[at],) if at in heads else () for at in range(self.width))
            yield row.cells[0].row, replace(self, table=replace(self.table, headers=headers))

    @property
    def width(self) -> int:
        return len(self.table.headers)

    @cached_property
    def titles(self) -> list[str]:
        """The lines of its title, from the nearest."""
        return [line for line in self.table.title.split(PATH_SEPARATOR)[::-1] if line]

    @cached_property
    def subject(self) -> str:
        """Its nearest title, its caption and its corner."""
        return " | ".join([*self.titles[:1], self.caption, *self.table.headers[0]])

    @cached_property
    def topic(self) -> str:
        """Its subject, with the rest of its title and the two nearest headings."""
        above = (heading.text for heading in self.headings[-2:])
        return " | ".join([*above, *self.titles[1:], self.subject])

    @cached_property
    def is_of_segments(self) -> bool:
        heads = " ".join(head for path in self.table.headers for head in path)
        return not self.table.statement and bool(SEGMENTS.search(f"{self.topic} | {heads}"))


def placed_tables(document: Document) -> Iterator[Placed]:
    sums = _sums(document)
    headings: list[Heading] = []
    new: list[str] = []
    caption, has_prose = "", False
    before: Placed | None = None
    for at, block in enumerate(document.blocks):
        if isinstance(block, Heading):
            headings = [*_still_open(headings, block), block]
            new.append(block.text)
            caption = caption if "continued" in block.text.lower() else ""
        elif not isinstance(block, Table):
            if unprinted_mark(block.marks):
                continue
            has_prose |= len(block.text) > _LONGEST_LINE or block.text.endswith(":")
        elif block.is_hidden:
            yield Placed(at, block, True, (*headings,), (*new,), block.caption, sums[at])
        else:
            # One sentence may introduce several tables.
            is_introduced = has_prose or block.caption.endswith((":", "."))
            caption = block.caption if is_introduced else caption
            said = caption if is_introduced else f"{caption} {block.caption}".strip()
            placed = Placed(at, block.shown, False, (*headings,), (*new,), said, sums[at])
            before = _under_heads_of(before, placed) if before and not has_prose else placed
            yield before
            new, has_prose = [], False


def _heads_in(row: Row) -> dict[int, str]:
    """By column, if the row has several names and no figure, and is no line such as "Country"."""
    if any(cell.value is not None for cell in row.cells):
        return {}
    heads = {cell.column: cell.text for cell in row.cells if cell.text[:1].isupper()}
    names = {bare(head) for head in heads.values()}
    is_heading = is_manner(bare(row.label)) or any(map(is_reconciling, names))
    return heads if is_heading and sum(map(is_name, names)) > 1 else {}


def _under_heads_of(before: Placed, placed: Placed) -> Placed:
    """Of two stacked tables, the second may leave out the names that head the first's columns."""
    is_unnamed = not any(placed.columns.values()) and placed.repeated_columns
    if not is_unnamed or before.width != placed.width:
        return placed
    own = placed.table.headers
    headers = tuple((*before.columns.get(at, ()), *path) for at, path in enumerate(own))
    return replace(placed, table=replace(placed.table, headers=headers))


def _still_open(headings: list[Heading], new: Heading) -> list[Heading]:
    """A numbered note closes the one before it, whatever type they are set in."""
    kept = [heading for heading in headings if heading.level < new.level]
    notes = (at for at, heading in enumerate(kept) if _NOTE.match(heading.text))
    return kept[: next(notes, None)] if new.text[:4].lower() == "note" else kept


def _sums(document: Document) -> dict[int, dict[int, list[int]]]:
    """By table and row: the rows that are added, in the first column where they agree."""
    sums: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for tie in document.ties:
        if tie.kind == "sum" and tie.agrees and all(term.sign > 0 for term in tie.terms):
            known = sums[tie.result.block].setdefault(tie.result.row, [])
            known += [term.cell.row for term in tie.terms if term.cell.row not in known]
    return sums
