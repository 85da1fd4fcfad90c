"""A metric's values by period, each with its cell."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from tieout.domain.answer import Citation
from tieout.domain.document import decimal_text
from tieout.domain.metric import Frequency, Metric
from tieout.domain.notebook import html_table
from tieout.domain.tabular import csv_text, data_frame
from tieout.output import Output, PathLike

if TYPE_CHECKING:
    import pandas

_COLUMNS = (
    "company metric scope basis frequency period fiscal_year quarter period_end amount unit value "
    "scale printed document page cell restated alternatives warnings"
).split()
# A spreadsheet runs a text that starts with one of these.


def amount_of(cell: Citation) -> Decimal:
    """In whole units."""
    amount = Decimal() if cell.value is None else cell.value * cell.scale
    return amount if cell.scale == 1 else Decimal(format(amount.normalize(), "f"))


@dataclass(frozen=True, slots=True)
class Point:
    """`alternatives` are the other figures that earlier reports gave, the latest first."""

    period: str
    fiscal_year: int
    quarter: int | None
    unit: str | None
    citation: Citation
    alternatives: tuple[Citation, ...] = ()

    @property
    def value(self) -> Decimal:
        """As printed, before scaling. A dash is nil."""
        return Decimal() if self.citation.value is None else self.citation.value

    @property
    def scale(self) -> int:
        return self.citation.scale

    @property
    def amount(self) -> Decimal:
        return amount_of(self.citation)

    @property
    def restated(self) -> bool:
        return bool(self.alternatives)

    def to_dict(self) -> dict[str, Any]:
        return {
            "period": self.period,
            "fiscal_year": self.fiscal_year,
            "quarter": self.quarter,
            "value": decimal_text(self.value),
            "unit": self.unit,
            "scale": self.scale,
            "amount": decimal_text(self.amount),
            "citation": self.citation.to_dict(),
            "restated": self.restated,
            "alternatives": [cell.to_dict() for cell in self.alternatives],
        }


@dataclass(frozen=True, slots=True)
class Series:
    """`points` run from the earliest period. `notes` say what to know before comparing them.

    `related` has the titles of other lines of its statement that the request may have meant,
    and `frequencies` all those at which the reports give this one.
    """

    metric: Metric
    points: tuple[Point, ...]
    notes: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    frequencies: tuple[Frequency, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        fields = self.metric.to_dict()
        del fields["item"]
        return fields | {
            "points": [point.to_dict() for point in self.points],
            "notes": list(self.notes),
            "related": list(self.related),
            "frequencies": list(self.frequencies),
        }


@dataclass(frozen=True, slots=True)
class Missing:
    """Something asked for that has no series. Each suggestion is an item that can be asked for."""

    company: str | None
    reason: str
    suggestions: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"suggestions": list(self.suggestions)}


@dataclass(frozen=True, slots=True)
class SeriesResult:
    question: str
    series: tuple[Series, ...]
    missing: tuple[Missing, ...] = ()
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "series": [series.to_dict() for series in self.series],
            "missing": [missing.to_dict() for missing in self.missing],
            "warnings": list(self.warnings),
        }

    def to_csv(self, path: PathLike | None = None, *, replace: bool = False) -> str:
        """A row a value. It is also written to `path`; over someone's work only with `replace`."""
        text = csv_text(_COLUMNS, self._rows())
        if path is not None:
            # Without the byte order mark, Excel does not take it for UTF-8.
            Output.at(path, replace=replace).write(text.encode("utf-8-sig"))
        return text

    def to_pandas(self) -> "pandas.DataFrame":
        """The columns of the CSV, with `amount` and `value` as floats."""
        types = {"amount": "float", "value": "float", "quarter": "Int64"}
        return data_frame(_COLUMNS, self._rows(), types)

    def _rows(self) -> list[list[Any]]:
        return [_row(series.metric, point) for series in self.series for point in series.points]

    def _repr_html_(self) -> str:
        shown = "company metric period amount unit document page alternatives warnings".split()
        rows = ([row[_COLUMNS.index(name)] for name in shown] for row in self._rows())
        caption = [self.question, *(missing.reason for missing in self.missing), *self.warnings]
        return html_table(" · ".join(caption), shown, rows)


def _row(metric: Metric, point: Point) -> list[Any]:
    cell = point.citation
    others = (f"{amount_of(c):f} ({c.document}, page {c.page})" for c in point.alternatives)
    return [
        *(metric.company, metric.title, metric.scope, metric.basis, metric.frequency),
        *(point.period, point.fiscal_year, point.quarter, cell.period and cell.period.end),
        *(point.amount, point.unit, point.value, point.scale, cell.text),
        *(cell.document, cell.page, cell.id),
        *(point.restated, "; ".join(others), "; ".join(cell.warnings)),
    ]
