"""Facts and ties in the graph, and reading a stored document back in order to revise them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

from tieout.domain.document import (
    Block,
    Cell,
    Document,
    Footing,
    Heading,
    Paragraph,
    Row,
    Table,
    decimal_text,
)
from tieout.domain.inventory import StoredDocument
from tieout.domain.tag import Tag, TaggedSpan
from tieout.domain.tie import Address
from tieout.graph import records
from tieout.graph.connection import Connection
from tieout.graph.records import Properties

# A change to one of these makes a cell another figure than the one that a claim cited.
_OF_THE_FIGURE = {"value", "unit", "scale", "fiscal_year", "quarter"}


@dataclass(frozen=True, slots=True)
class Changes:
    """The rows of the queries `revise`, `stage_ties` and `figures` that revise a document."""

    nodes: list[Properties]
    ties: list[Properties]
    figures: list[Properties]


def cell_id(revision: str, cell: Address) -> str:
    return f"{revision}:{cell.block}:r{cell.row}c{cell.column}"


def tie_rows(revision: str, document: Document) -> list[Properties]:
    """A row for each cell that is the result of ties, with an edge for each of their terms."""
    terms: dict[Address, list[Properties]] = defaultdict(list)
    counts: dict[Address, int] = defaultdict(int)
    for tie in document.ties:
        edge = {
            "tie": counts[tie.result],
            "kind": tie.kind,
            "agrees": tie.agrees,
            "difference": decimal_text(tie.difference),
        }
        counts[tie.result] += 1
        for term in tie.terms:
            part = {"is_factor": True} if tie.is_product else {"sign": term.sign}
            terms[tie.result].append({"cell": cell_id(revision, term.cell), "edge": edge | part})
    return [{"result": cell_id(revision, result), "terms": own} for result, own in terms.items()]


def figure_rows(revision: str, document: Document) -> Iterator[Properties]:
    """A row for each paragraph that has figures."""
    for position, block in enumerate(document.blocks):
        if isinstance(block, Paragraph) and block.figures:
            parent, place = (
                f"{revision}:{position}",
                {"document": document.name, "page": block.page},
            )
            nodes = [
                records.figure_properties(figure) | place | {"id": f"{parent}:f{figure.start}"}
                for figure in block.figures
            ]
            yield {"parent": parent, "nodes": nodes}


def read_document(connection: Connection, stored: StoredDocument) -> Document:
    """The blocks of a stored document at their positions, without its ties.

    A table's rows that have no cells are there, but without their labels.
    """
    nodes = [record["node"] for record in connection.read_bulk("revision_nodes", id=stored.id)]
    parts: dict[str, list[Properties]] = defaultdict(list)
    for node in nodes:
        if node["kind"] in ("Cell", "Figure"):
            parts[node["id"].rpartition(":")[0]].append(node)
    placed = (node for node in nodes if node["id"] == f"{stored.id}:{node.get('position')}")
    in_order = sorted(placed, key=lambda node: node["position"])
    blocks = tuple(_block(node, parts[node["id"]]) for node in in_order)
    (found,) = connection.read("decimal_mark", document=stored.name)
    about = stored.warnings, found["mark"], stored.unread_pages
    return Document(stored.name, stored.pages, stored.profile, blocks, *about)


def changes(connection: Connection, revision: str, old: Document, new: Document) -> Changes:
    """What brings the store from a document of `read_document` to one of the same structure."""
    nodes: list[Properties] = []
    for position, (before, after) in enumerate(zip(old.blocks, new.blocks, strict=True)):
        own = _block_properties(before), _block_properties(after)
        nodes += _changed(f"{revision}:{position}", *own)
    pairs = zip(old.addressed_cells(), new.addressed_cells(), strict=True)
    for (address, was), (_, now) in pairs:
        if was != now:
            own = records.cell_properties(was), records.cell_properties(now)
            nodes += _changed(cell_id(revision, address), *own)
    stored = {r["result"]: r["terms"] for r in connection.read_bulk("revision_ties", id=revision)}
    wanted = {row["result"]: row["terms"] for row in tie_rows(revision, new)}
    ties = [
        {"result": result, "terms": wanted.get(result, [])}
        for result in stored.keys() | wanted.keys()
        if _unordered(stored.get(result, ())) != _unordered(wanted.get(result, ()))
    ]
    known = {row["parent"] for row in figure_rows(revision, old)}
    return Changes(nodes, ties, [r for r in figure_rows(revision, new) if r["parent"] not in known])


def _changed(identity: str, before: Properties, after: Properties) -> Iterator[Properties]:
    keys = before.keys() | after.keys()
    if differing := {key: after.get(key) for key in keys if before.get(key) != after.get(key)}:
        outdates = not _OF_THE_FIGURE.isdisjoint(differing)
        yield {"id": identity, "changes": differing, "outdates": outdates}


def _unordered(terms: Sequence[Properties]) -> list[str]:
    return sorted(json.dumps(term, sort_keys=True) for term in terms)


def _block_properties(block: Block) -> Properties:
    if isinstance(block, Table):
        return records.table_properties(block)
    return {"marks": list(block.marks) or None} if isinstance(block, Paragraph) else {}


def _block(node: Properties, parts: list[Properties]) -> Block:
    if node["kind"] == "Section":
        return Heading(node["page"], node["title"], node["level"])
    if node["kind"] == "Table":
        return _table(node, parts)
    tagged = (
        TaggedSpan(span["start"], span["end"], Tag.from_dict(span["xbrl"]))
        for span in json.loads(node.get("xbrl", "[]"))
    )
    figures = sorted(map(records.prose_figure, parts), key=lambda figure: figure.start)
    marks = tuple(node.get("marks", ()))
    return Paragraph(node["page"], node["text"], None, marks, tuple(tagged), tuple(figures))


def _table(node: Properties, parts: list[Properties]) -> Table:
    by_row: dict[int, list[Cell]] = defaultdict(list)
    headers: dict[int, tuple[str, ...]] = {}
    for cited in sorted(map(records.citation, parts), key=lambda cell: cell.column):
        by_row[cited.row].append(Cell(**{f.name: getattr(cited, f.name) for f in fields(Cell)}))
        headers[cited.column] = cited.column_path
    rows = (by_row[number] for number in range(max(by_row, default=-1) + 1))
    return Table(
        node["page"],
        node["title"],
        node["caption"],
        tuple(headers.get(column, ()) for column in range(node["columns"] + 1)),
        tuple(
            Row("".join(cells[0].row_path[-1:]) if cells else "", tuple(cells)) for cells in rows
        ),
        scale_in_doubt=node["scale_in_doubt"],
        footing=Footing(node.get("totals_footed", 0), node.get("totals_unfooted", 0)),
        statement=node.get("statement"),
    )
