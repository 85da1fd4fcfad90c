"""Rows as CSV and as a DataFrame."""

import csv
import io
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from tieout.domain.document import decimal_text
from tieout.domain.errors import TieoutError

if TYPE_CHECKING:
    import pandas

_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets a leading quote."""
    text = io.StringIO()
    csv.writer(text).writerows([columns, *(map(_as_field, row) for row in rows)])
    return text.getvalue()


def data_frame(
    columns: Sequence[str], rows: list[list[Any]], types: Mapping[str, str]
) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError as error:
        raise TieoutError("to_pandas needs the extra `pandas`: pip install pandas") from error
    return pandas.DataFrame(rows, columns=list(columns)).astype(types)


def _as_field(value: object) -> object:
    if isinstance(value, Decimal):
        return decimal_text(value)
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if is_formula else value
