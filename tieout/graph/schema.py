"""The store's indexes, and the record of which format and embedder it was made with."""

from dataclasses import dataclass

import neo4j
from neo4j.exceptions import ClientError, CypherSyntaxError

from tieout.cypher import query, statements
from tieout.domain.errors import StoreError
from tieout.graph.connection import Connection

SCHEMA_VERSION = 1


@dataclass(frozen=True, slots=True)
class Schema:
    """`filters_vectors` is false on servers before 2026.06, which filter only after the top k."""

    version: int
    embedder: str
    filters_vectors: bool


def open_schema(connection: Connection, embedder: str, dimensions: int) -> Schema:
    """The store's schema, created if the database has none."""
    records = connection.read("store") or _create(connection, embedder, dimensions)
    schema = Schema(**records[0])
    if schema.version > SCHEMA_VERSION:
        raise StoreError(
            f"this corpus has format {schema.version}, and this tieout reads up to "
            f"{SCHEMA_VERSION}. Upgrade tieout."
        )
    if schema.embedder != embedder:
        raise StoreError(
            f"this corpus was embedded with {schema.embedder}, and this tieout embeds with "
            f"{embedder}. Use the release that made it, or ingest the files into a new home."
        )
    return schema


def _create(connection: Connection, embedder: str, dimensions: int) -> list[dict[str, object]]:
    with connection.session() as session:
        filters_vectors = _accepts(session, query("read/nearest_chunks_within"))
        vector_index = "filtered_vector_index" if filters_vectors else "plain_vector_index"
        for statement in [*statements("schema/indexes"), query(f"schema/{vector_index}")]:
            _apply(session, statement, dimensions)
        session.run("CALL db.awaitIndexes(300)").consume()
    # The record comes last, so a creation that was interrupted is simply run again.
    return connection.write(
        "store", version=SCHEMA_VERSION, embedder=embedder, filters_vectors=filters_vectors
    )


def _apply(session: neo4j.Session, statement: str, dimensions: int) -> None:
    try:
        session.execute_write(lambda tx: tx.run(statement, dimensions=dimensions).consume())
    except ClientError as error:
        # IF NOT EXISTS does not cover another process that creates it at the same moment.
        if "AlreadyExists" not in (error.code or ""):
            raise


def _accepts(session: neo4j.Session, text: str) -> bool:
    try:
        session.run(f"EXPLAIN {text}", vector=[1.0], keys=[""], k=1, depth=1).consume()
    except ClientError as error:
        # A server that knows the syntax gets as far as missing the index.
        return not isinstance(error, CypherSyntaxError) and "index" in (error.message or "")
    return True
