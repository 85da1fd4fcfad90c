"""The facts of a corpus as a table, one to a row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from tieout.domain.document import Cell, Paragraph, ProseFigure
from tieout.domain.inventory import StoredDocument
from tieout.domain.tabular import csv_text, data_frame
from tieout.graph.connection import Connection
from tieout.graph.facts import cell_id, read_document
from tieout.output import Output, PathLike

if TYPE_CHECKING:
    import pandas

_AXES = ("segment", "geography", "product", "entity")
COLUMNS = (
    *("company", "item", "concept", "is_whole_company", *_AXES, "other_dimensions"),
    *("period", "fiscal_year", "quarter", "months", "start", "end"),
    *("amount", "unit", "value", "scale", "basis", "version", "kind"),
    *("text", "row_label", "column_label", "document", "page", "id", "marks", "sources"),
)


@dataclass(frozen=True, slots=True)
class FactTable:
    """`rows` have the `COLUMNS` as keys. `amount` is in whole units, and `value` as printed."""

    rows: tuple[dict[str, Any], ...]

    @classmethod
    def of(cls, connection: Connection, documents: Sequence[StoredDocument]) -> Self:
        return cls(tuple(row for stored in documents for row in _rows(connection, stored)))

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def to_csv(self, path: PathLike | None = None, *, replace: bool = False) -> str:
        """It is also written to `path`; over someone's work only with `replace`."""
        text = csv_text(COLUMNS, self._values())
        if path is not None:
            Output.at(path, replace=replace).write(text.encode("utf-8-sig"))
        return text

    def to_pandas(self) -> "pandas.DataFrame":
        """With `amount` and `value` as floats."""
        types = dict.fromkeys(["fiscal_year", "quarter", "months"], "Int64")
        return data_frame(COLUMNS, self._values(), types | {"amount": "float", "value": "float"})

    def _values(self) -> list[list[Any]]:
        return [[row[name] for name in COLUMNS] for row in self.rows]


def _rows(connection: Connection, stored: StoredDocument) -> Iterator[dict[str, Any]]:
    document = read_document(connection, stored)
    for address, cell in document.addressed_cells():
        if cell.value is not None:
            labels = {"row_label": cell.row_label, "column_label": cell.column_label}
            place = {"id": cell_id(stored.id, address), "page": cell.page}
            yield _row(cell, stored.name, cell.marks) | labels | place
    for position, block in enumerate(document.blocks):
        if isinstance(block, Paragraph):
            for figure in block.figures:
                place = {"id": f"{stored.id}:{position}:f{figure.start}", "page": block.page}
                yield _row(figure, stored.name, block.marks) | place


def _row(figure: Cell | ProseFigure, document: str, marks: Sequence[str]) -> dict[str, Any]:
    fact, period = figure.fact, figure.period
    axes = dict(fact.dimensions or ())
    others = (f"{axis}={member}" for axis, member in axes.items() if axis not in _AXES)
    when = ("fiscal_year", "quarter", "months", "start", "end")
    return dict.fromkeys(COLUMNS) | {
        **{n: getattr(fact, n) for n in ("company", "item", "concept", "basis", "version", "kind")},
        **{name: getattr(figure, name) for name in ("unit", "value", "scale", "text")},
        **{name: period and getattr(period, name) for name in when},
        **{axis: axes.get(axis) for axis in _AXES},
        "is_whole_company": None if fact.dimensions is None else not axes,
        "other_dimensions": "; ".join(others) or None,
        "period": period and period.name,
        "amount": None if figure.value is None else figure.value * figure.scale,
        "document": document,
        "marks": "; ".join(marks) or None,
        "sources": "; ".join(f"{aspect}={source}" for aspect, source in fact.sources.items()),
    }
