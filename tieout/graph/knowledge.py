"""Writing a document's entities and triples, and its RAPTOR tree. The caller holds the lock."""

import json
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tieout.domain.inventory import StoredDocument
from tieout.domain.knowledge import VALUE, Knowledge, Naming, TreeNode, Triple
from tieout.graph.connection import Connection
from tieout.graph.records import Properties
from tieout.graph.summary_records import summary_row
from tieout.graph.writer import ROWS_A_BATCH, VECTORS_A_BATCH

_DESCRIBING_WORDS = 24

Vector = NDArray[np.float32]


class KnowledgeStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, document: StoredDocument, knowledge: Knowledge) -> None:
        connection = self._connection
        connection.write("next_generation")
        self._clear(f"{document.id}:triple:")
        connection.drain("clear_mentions", ROWS_A_BATCH, id=document.id)
        connection.drain("clear_namings", ROWS_A_BATCH, id=document.id)
        namings = sorted(map(_naming_row, knowledge.namings), key=lambda row: str(row["id"]))
        connection.write_rows("namings", namings, ROWS_A_BATCH, id=document.id)
        connection.write_rows(
            "mentions", (link._asdict() for link in knowledge.links), ROWS_A_BATCH
        )
        connection.write_rows("triples", _triple_rows(document, knowledge.triples), ROWS_A_BATCH)
        connection.drain("settle_entities", ROWS_A_BATCH)

    def unembedded_entities(self) -> dict[str, str]:
        """Their texts, by id."""
        return {r["id"]: r["text"] for r in self._connection.read("unembedded_entities")}

    def put_entity_vectors(self, texts: Mapping[str, str], vectors: Vector) -> None:
        rows = (
            {"id": identity, "text": text, "vector": vector.tolist()}
            for (identity, text), vector in zip(texts.items(), vectors, strict=True)
        )
        self._connection.write_rows("entity_vectors", rows, VECTORS_A_BATCH)

    def chunk_vectors(self, document: StoredDocument) -> dict[str, Vector]:
        found = self._connection.read_bulk("chunk_vectors", id=document.id)
        return {record["id"]: np.array(record["vector"], np.float32) for record in found}

    def put_tree(
        self, document: StoredDocument, nodes: Sequence[TreeNode], vectors: Sequence[Vector]
    ) -> None:
        self._clear(f"{document.id}:summary:")
        rows = (
            summary_row(
                node.id, node.summary, level=node.level, sources=node.chunks, document=document.name
            )
            | {"children": node.children, "vector": vector.tolist()}
            for node, vector in zip(nodes, vectors, strict=True)
        )
        self._connection.write_rows("tree", rows, VECTORS_A_BATCH)

    def _clear(self, prefix: str) -> None:
        self._connection.drain("clear_nodes", ROWS_A_BATCH, prefix=prefix)


def _naming_row(naming: Naming) -> Properties:
    entity, description = naming.entity, naming.description
    whose = f" ({entity.owner})" if entity.owner else ""
    opening = " ".join(description.text.split()[:_DESCRIBING_WORDS])
    properties = {
        "name": entity.name,
        "type": entity.type,
        "owner": entity.owner,
        "aliases": naming.aliases,
        "description": description.text,
        "text": None if entity.type == VALUE else f"{entity.name}{whose}: {opening}",
        "chunk": description.chunk,
        "places": json.dumps(description.places),
        "chunks": naming.chunks,
        "is_topic": naming.is_topic,
        "neighbour": naming.neighbour,
        "short_form": naming.short_form,
    }
    return {"id": entity.id, "naming": properties}


def _triple_rows(document: StoredDocument, triples: Sequence[Triple]) -> Iterator[Properties]:
    for number, triple in enumerate(triples):
        node = {
            "id": f"{document.id}:triple:{number}",
            "kind": "Triple",
            "predicate": triple.predicate,
            "name": triple.predicate,
            "quote": triple.evidence.text,
            "chunk": triple.evidence.chunk,
            "document": document.name,
            "made_by": triple.made_by,
        }
        evidence = [place._asdict() for place in triple.evidence.places]
        yield {
            "node": node,
            "subject": triple.subject,
            "object": triple.object,
            "evidence": evidence,
        }
