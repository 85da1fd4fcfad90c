"""The cells and paragraphs that answers are read from and checked against."""

from collections.abc import Iterable, Mapping, Sequence

from tieout.domain.content import StoredTable
from tieout.domain.evidence import Evidence, Found, Prose, TableSize
from tieout.domain.inventory import StoredDocument
from tieout.graph import records
from tieout.graph.connection import Connection, Record
from tieout.graph.content import stored_table

Documents = Mapping[str, StoredDocument]


class Sources:
    """`documents` are those in scope, by id. What lies in another is left out."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def under(
        self, chunk_ids: Sequence[str], documents: Documents
    ) -> tuple[list[str], list[Prose]]:
        """The ids of the tables that some chunks cover, and the paragraphs, in that order."""
        found = self._connection.read_bulk("blocks_under", ids=list(chunk_ids))
        tables = [r["id"] for r in found if r["text"] is None and _owner(r["id"]) in documents]
        paragraphs = _prose((r for r in found if r["text"] is not None), documents)
        return list(dict.fromkeys(tables)), paragraphs

    def tables(self, ids: Sequence[str]) -> list[StoredTable]:
        return list(map(stored_table, self._connection.read_bulk("tables", ids=list(ids))))

    def table_sizes(self, document_id: str) -> list[TableSize]:
        return [
            TableSize(r["id"], " ".join(filter(None, r["words"])), r["figures"], r["is_explained"])
            for r in self._connection.read_bulk("table_sizes", id=document_id)
        ]

    def about(self, cell_ids: Sequence[str], documents: Documents) -> list[Prose]:
        """The paragraphs that restate these cells or explain their tables, and the ones after."""
        return _prose(self._connection.read_bulk("paragraphs_about", ids=list(cell_ids)), documents)

    def labelled(self, labels: Mapping[str, Iterable[str]], documents: Documents) -> list[Evidence]:
        """For each table id, the cells that have one of the given labels."""
        tables = [{"id": table, "labels": list(wanted)} for table, wanted in labels.items()]
        rows = self._connection.read_bulk("cells_labelled", tables=tables) if tables else []
        return [
            _evidence(node, row["table"], documents[_owner(row["table"]["id"])])
            for row in rows
            for node in row["cells"]
        ]

    def walk(self, ids: Iterable[str]) -> Found:
        """The cells and paragraphs from which a walk leads to a current document."""
        found: dict[str, Evidence | Prose] = {}
        for row in self._connection.read_bulk("evidence", ids=list(dict.fromkeys(ids))):
            document, table = records.stored_document(row["document"]), row["table"]
            for node in row["nodes"]:
                if table:
                    found[node["id"]] = _evidence(node, table, document)
                else:
                    place = {"section": row["section"], "mark": row["document"].get("decimal_mark")}
                    (found[node["id"]],) = _prose([node | place], {document.id: document})
        return found


def _owner(node_id: str) -> str:
    return node_id.partition(":")[0]


def _evidence(node: Record, table: Record, document: StoredDocument) -> Evidence:
    cell = records.citation(node, table["scale_in_doubt"])
    return Evidence(cell, table["id"], table["title"], table["columns"], document)


def _prose(found: Iterable[Record], documents: Documents) -> list[Prose]:
    return [
        Prose(
            r["id"],
            r["page"],
            r["section"],
            r["text"],
            documents[_owner(r["id"])],
            r["mark"] or ".",
            tuple(r.get("marks") or ()),
            r["position"],
        )
        for r in {record["id"]: record for record in found}.values()
        if _owner(r["id"]) in documents
    ]
