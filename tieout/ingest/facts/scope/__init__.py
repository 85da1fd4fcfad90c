"""Whose figure each cell holds: its company, dimensions, basis and version."""

from dataclasses import replace

from tieout.domain.document import Cell, Document, Table
from tieout.ingest.facts.scope.basis import basis_of, row_version, versions_of
from tieout.ingest.facts.scope.clue import Clue, with_clues
from tieout.ingest.facts.scope.tags import tagged


def with_scope(document: Document) -> Document:
    """With the company, dimensions, basis and version of each figure."""
    company = document.profile.company
    blocks = (_scoped(b, company) if isinstance(b, Table) else b for b in document.blocks)
    return replace(document, blocks=tuple(blocks))


def _scoped(table: Table, company: str | None) -> Table:
    heads = [" ".join(path) for path in table.headers]
    columns = [
        Clue(
            "column",
            members=(("entity", "Parent company"),) if "Company" in path else (),
            basis=basis_of(head, is_head=True),
            version=version,
        )
        for path, head, version in zip(
            table.headers, heads, versions_of(heads, table.title), strict=True
        )
    ]
    is_whole = table.statement not in (None, "equity")
    last = Clue("document", company, (), is_whole, "actual", "current")

    def scoped(cell: Cell) -> Cell:
        if cell.value is None:
            return cell
        tag = [tagged(cell.xbrl.members, cell.row_path + cell.column_path)] if cell.xbrl else []
        row = Clue("row", basis=basis_of(cell.row_label), version=row_version(cell.row_label))
        return replace(cell, fact=with_clues(cell.fact, [*tag, row, columns[cell.column], last]))

    rows = (replace(row, cells=tuple(map(scoped, row.cells))) for row in table.rows)
    return replace(table, rows=tuple(rows))
