"""Experiments in the store: runs, questions with their gold evidence, and answers."""

from collections.abc import Iterable, Sequence

from tieout.cypher import query
from tieout.graph.answers import Answers
from tieout.graph.connection import Connection, Record

_BATCH = 500


class Runs:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def unfinished(self, key: str) -> tuple[str, list[str]] | None:
        """The id of the latest such run, and the outcomes that it has so far."""
        found = self._connection.read_bulk("unfinished_run", key=key)
        return next(((run["id"], run["outcomes"]) for run in found), None)

    def begin(self, node: Record) -> None:
        self._connection.write("run", node=node)

    def put_questions(self, rows: Iterable[Record]) -> None:
        self._connection.write_rows("questions", rows, _BATCH)

    def put_answers(self, run: str, rows: Sequence[Record]) -> None:
        Answers(self._connection).save_rows(rows, run)

    def citation_scores(self, run: str) -> dict[tuple[str, str], dict[str, float]]:
        """By system and question. A score that does not apply is left out."""
        return {
            (row.pop("system"), row.pop("question")): {
                n: v for n, v in row.items() if v is not None
            }
            for row in self._connection.read_bulk("citation_scores", run=run)
        }

    def finish(self, run: str, properties: Record) -> None:
        self._connection.write("finish_run", id=run, properties=properties)

    def finished(self) -> list[Record]:
        """The latest first."""
        return self._connection.read_bulk("finished_runs")

    def whole(self, run: str) -> Record | None:
        return next(iter(self._connection.read_bulk("run", id=run)), None)


def citation_query(run: str) -> str:
    """As Neo4j Browser takes it. A run's id is ours, and has nothing to escape."""
    return query("read/citation_scores").replace("$run", f"'{run}'")
