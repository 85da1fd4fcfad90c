"""The entity graph as clustering reads it, and the communities and reports that come of it."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from tieout.domain.errors import DocumentError
from tieout.domain.knowledge import (
    Community,
    EntityGraph,
    GraphEntity,
    GraphTriple,
    Report,
    Statement,
    chunks_beneath,
)
from tieout.domain.layers import Stamp
from tieout.graph import summary_records
from tieout.graph.connection import Connection, Record
from tieout.graph.records import Properties
from tieout.graph.writer import ROWS_A_BATCH, DocumentWriter
from tieout.text.keywords import indexed_terms

_REPORTS_A_BATCH = 250


class CommunityStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._writer = DocumentWriter(connection)

    def holding_still(self) -> AbstractContextManager[object]:
        return self._writer.exclusive()

    def report_makers(self) -> set[Stamp]:
        return {Stamp(**record) for record in self._connection.read("report_makers")}

    def report_stamps(self) -> dict[str, Stamp | None]:
        """By the id of the community. None where it has no report yet."""
        return {
            record["id"]: _stamp(record) for record in self._connection.read_bulk("communities")
        }

    def are_clustered(self) -> bool:
        """Whether they are those of the graph as it is now."""
        found = self._connection.read("communities_state")
        return any(layer["built"] == layer["generation"] for layer in found)

    def entity_graph(self) -> EntityGraph:
        """With its SAME_AS edges brought up to date, which only the whole graph can decide."""
        read = self._connection.read_bulk
        (layer,) = self._connection.write("next_generation")
        same = self._connection.write("same_as")
        entities = [GraphEntity(*row) for row in read("graph_entities")[0]["rows"]]
        documents = read("graph_triples")
        triples = [
            GraphTriple._make([*row, record["document"]])
            for record in documents
            for row in sorted(record["rows"])
        ]
        names = {record["id"]: record["document"] for record in documents}
        pairs = [(record["long"], record["short"]) for record in same]
        return EntityGraph(sorted(entities), triples, pairs, names, layer["generation"])

    def replace_communities(
        self, communities: Sequence[Community], graph: EntityGraph
    ) -> dict[str, Stamp | None]:
        """Writes only what differs. Returns the stamps of the reports that remain."""
        write_rows = self._connection.write_rows
        stored = {record["id"]: record for record in self._connection.read_bulk("communities")}
        wanted = {community.id for community in communities}
        write_rows(
            "clear_communities", ({"id": c} for c in stored.keys() - wanted), _REPORTS_A_BATCH
        )
        changed = (
            {"id": c.id, "level": c.level, "parent": c.parent, "size": len(c.members)}
            for c in communities
            if c.id not in stored
            or (stored[c.id]["level"], stored[c.id]["parent"]) != (c.level, c.parent)
        )
        write_rows("communities", changed, ROWS_A_BATCH)
        leaves = {member: community.id for community in communities for member in community.members}
        moved = (
            {"entity": entity.id, "community": leaves[entity.id]}
            for entity in graph.entities
            if entity.id in leaves and leaves[entity.id] != entity.community
        )
        write_rows("memberships", moved, ROWS_A_BATCH)
        return {identity: _stamp(record) for identity, record in stored.items()}

    def statements(self, ids: Collection[str]) -> dict[str, list[Statement]]:
        """A triple's evidence, an entity's description, or a community's report."""
        found = {}
        for record in self._connection.read_bulk("statements", ids=sorted(ids)):
            if record["report"]:
                found[record["id"]] = summary_records.statements(record["report"])
            else:
                places = record["evidence"] or json.loads(record["places"])
                quote = summary_records.quote(record["text"], places, record["chunk"])
                found[record["id"]] = [Statement.quoting(quote)]
        return found

    def put_reports(self, reports: Sequence[Report], maker: str, generation: int) -> None:
        with self._unchanged_since(generation):
            rows = (_report_row(report, maker) for report in reports)
            self._connection.write_rows("reports", rows, _REPORTS_A_BATCH)

    def finish(self, generation: int) -> None:
        with self._unchanged_since(generation):
            self._connection.write("communities_built")

    @contextmanager
    def _unchanged_since(self, generation: int) -> Iterator[None]:
        with self._writer.exclusive():
            if self._connection.read("communities_state")[0]["generation"] != generation:
                raise DocumentError("the corpus", "it changed during the build")
            yield


def _stamp(record: Record) -> Stamp | None:
    return Stamp(record["made_by"], record["failures"]) if record["made_by"] else None


def _report_row(report: Report, maker: str) -> Properties:
    summary = report.summary
    row = summary_records.summary_row(
        f"{report.community}:report",
        summary,
        rating=summary.rating,
        terms=indexed_terms(summary.text),
        sources=chunks_beneath(summary.statements),
        asked_of=maker,
        error=report.failure,
    )
    origin = {"documents": report.documents, "inherits": report.inherits}
    return row | origin | {"community": report.community}
