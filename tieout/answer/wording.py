"""A claim in words. It is written from the cited cells, so it cannot say what they do not."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from tieout.answer.program import Quantity
from tieout.answer.request import Request
from tieout.answer.subject import period_of
from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.evidence import Evidence
from tieout.text.labels import read_label
from tieout.text.statements import statement_titled
from tieout.text.units import SCALE_NAMES


def describe_lookup(request: Request, evidence: Evidence) -> str:
    cell = evidence.cell
    if cell.value is None:
        return f"{_subject(request, evidence)}{_when(evidence)} is printed as “{cell.text}”."
    printed = f", printed as {cell.text}" if cell.value < 0 and "(" in cell.text else ""
    printed = ", as corrected" if cell.correction else printed
    return f"{_subject(request, evidence)}{_when(evidence)} was {_amount(evidence)}{printed}."


def describe_change(request: Request, cited: Sequence[Evidence], result: Quantity) -> str:
    earlier, later = cited
    rounded = request.operation == "percent_change"
    value = result.value.quantize(Decimal("0.01"), ROUND_HALF_UP) if rounded else result.value
    change = _quantity(Quantity(value, result.unit, result.scale))
    return (
        f"{_subject(request, later)} changed by {'+' * (value > 0)}{change}, "
        f"from {_amount(earlier)}{_when(earlier)} to {_amount(later)}{_when(later)}."
    )


def _subject(request: Request, evidence: Evidence) -> str:
    cell, profile = evidence.cell, evidence.document.profile

    def is_telling(text: str) -> bool:
        return read_label(text, profile.company).is_part_of(request.terms)

    groups, row = cell.row_path[:-1], cell.row_path[-1:]
    parts = [*filter(is_telling, groups), *row, *filter(is_telling, cell.column_path)]
    if not statement_titled(evidence.table_title, profile.company) and profile.period:
        parts[:0] = filter(None, [evidence.table_title.rpartition(PATH_SEPARATOR)[2]])
    whose = profile.company if profile.period else profile.title
    what = PATH_SEPARATOR.join(dict.fromkeys(parts))
    return f"{whose or profile.company or evidence.document.name}: {what}"


def _when(evidence: Evidence) -> str:
    period = period_of(evidence)
    return f" in {period.name}" if period else ""


def _amount(evidence: Evidence) -> str:
    cell = evidence.cell
    return (
        cell.text if cell.value is None else _quantity(Quantity(cell.value, cell.unit, cell.scale))
    )


def _quantity(quantity: Quantity) -> str:
    number = format(quantity.value, ",f")
    if quantity.unit == "%":
        return f"{number}%"
    return " ".join(filter(None, [number, SCALE_NAMES.get(quantity.scale), quantity.unit]))
