"""The scale of a table that states none, from other printings of its figures."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice, pairwise
from statistics import median

from tieout.domain.document import Block, Cell, Document, Paragraph, Table, unprinted_mark
from tieout.ingest.facts.scales.cells import is_open, printed_cells, rescaled, size_of
from tieout.text.amounts import amounts_in
from tieout.text.numbers import DecimalMark
from tieout.text.periods import without_periods
from tieout.text.units import is_currency

# A currency and a scale.
Measure = tuple[str | None, int]
# A label and its figure, or two figures side by side.
Print = tuple[object, Decimal]

_SCALES = (1, 10**3, 10**6, 10**9)
_DIGITS_OF_A_MATCH = 3
_DIGITS_OF_PROOF = 6
_FIGURES_READ = 2000
_PARAGRAPHS_READ = 4
_FEWEST_LABELS = 3
_ALIKE = 10
# No table's figures are this many times the largest that the report states a scale for.
_BEYOND = 50


def with_amount_scales(document: Document) -> list[Block]:
    """Scales from the same figures in other tables, else in the prose, else from a twin table."""
    blocks, mark = _within_reason(document.blocks), document.decimal_mark or "."
    tables = {at: block for at, block in enumerate(blocks) if isinstance(block, Table)}
    open_cells = {at: cells for at, table in tables.items() if (cells := _open_amounts(table))}
    if not open_cells:
        return blocks
    prints: dict[Print, set[Measure]] = defaultdict(set)
    for table in tables.values():
        for key, cell in _prints(_settled_amounts(table)):
            prints[key].add((cell.unit, cell.scale))
    earlier = dict(zip(list(tables)[1:], tables, strict=False))
    for at, cells in open_cells.items():
        table = _by_repeats(tables[at], cells, prints) if prints else tables[at]
        if table is tables[at]:
            if scale := _by_prose(cells, _prose_around(blocks, at), mark):
                table = rescaled(table, _is_open_amount, scale, "tie", document.profile.currency)
            elif at in earlier and (twin := _by_twin(table, cells, tables[earlier[at]])):
                table = rescaled(table, _is_open_amount, twin[1], "caption", twin[0])
        blocks[at] = tables[at] = table
    return blocks


def _is_open_amount(cell: Cell) -> bool:
    return is_open(cell) and (cell.unit is None or is_currency(cell.unit))


def _is_open_in(column: int, cell: Cell) -> bool:
    return cell.column == column and _is_open_amount(cell)


def _first(cells: Iterable[Cell]) -> list[Cell]:
    return list(islice(cells, _FIGURES_READ))


def _open_amounts(table: Table) -> list[Cell]:
    cells = table.cells if table.is_hidden else printed_cells(table)
    return [cell for cell in _first(cells) if cell.value and _is_open_amount(cell)]


def _settled_amounts(table: Table) -> list[Cell]:
    """Amounts per share are left out: they say nothing of the amounts beside them."""
    return [
        cell
        for cell in _first(printed_cells(table))
        if not is_open(cell)
        and (cell.unit is None or is_currency(cell.unit))
        and (cell.scale > 1 or (cell.unit and size_of(cell) % 1 == 0))
        and cell.fact.sources["scale"] != "cell"
    ]


def _digits(value: Decimal) -> int:
    """How many digits a figure has, less the zeros that round numbers end in."""
    return len(value.normalize().as_tuple().digits)


def _within_reason(blocks: Sequence[Block]) -> list[Block]:
    """The report's scale is taken back from a table whose figures it would make absurd."""
    amounts = {
        at: [c for c in _first(printed_cells(block)) if c.scale > 1 and c.unit != "shares"]
        for at, block in enumerate(blocks)
        if isinstance(block, Table)
    }

    def is_assumed(cell: Cell) -> bool:
        return cell.fact.sources.get("scale") == "document" and cell.unit != "shares"

    def largest(cells: Iterable[Cell]) -> Decimal:
        return max((size_of(cell) * cell.scale for cell in cells), default=Decimal(0))

    checked = list(blocks)
    statements = (at for at in amounts if isinstance(b := blocks[at], Table) and b.statement)
    if limit := _BEYOND * largest(cell for at in statements for cell in amounts[at]):
        for at, cells in amounts.items():
            table = blocks[at]
            if isinstance(table, Table) and largest(filter(is_assumed, cells)) > limit:
                checked[at] = rescaled(table, is_assumed, 1, None)
    return checked


def _prints(cells: Sequence[Cell]) -> Iterator[tuple[Print, Cell]]:
    """Ways to know a figure again that chance seldom gives."""
    for cell in cells:
        if cell.row_path and _digits(size := size_of(cell)) >= _DIGITS_OF_A_MATCH:
            yield (cell.row_path[-1].lower(), size), cell
    for left, right in pairwise(cells):
        one, other = size_of(left), size_of(right)
        is_pair = left.row == right.row and one != other and left.scale == right.scale
        if is_pair and _digits(one) + _digits(other) >= _DIGITS_OF_PROOF:
            yield (one, other), left
            yield (other, one), right


def _by_repeats(table: Table, cells: list[Cell], prints: dict[Print, set[Measure]]) -> Table:
    """Columns are settled one by one where they differ, as yen and dollars do."""
    found: dict[int, dict[Measure, set[Decimal]]] = defaultdict(lambda: defaultdict(set))
    for key, cell in _prints(cells):
        for unit, scale in prints.get(key, ()):
            if not (unit and cell.unit) or unit == cell.unit or not _has_own_currency(cell):
                found[cell.column][unit, scale].add(size_of(cell))
    measures = {measure for column in found.values() for measure in column}
    if len({scale for _, scale in measures}) == 1:
        sizes = {size for column in found.values() for own in column.values() for size in own}
        units = {unit for unit, _ in measures if unit}
        unit, scale = units.pop() if len(units) == 1 else None, next(iter(measures))[1]
        if sum(map(_digits, sizes)) >= _DIGITS_OF_PROOF - 1:
            return rescaled(table, _is_open_amount, scale, "tie", unit)
        return table
    for column, own in found.items():
        (unit, scale), sizes = next(iter(own.items()))
        if len(own) == 1 and sum(map(_digits, sizes)) >= _DIGITS_OF_PROOF - 1:
            table = rescaled(table, partial(_is_open_in, column), scale, "tie", unit)
    return table


def _has_own_currency(cell: Cell) -> bool:
    return cell.fact.sources.get("unit") not in (None, "document")


def _prose_around(blocks: Sequence[Block], at: int) -> Iterator[str]:
    """The paragraphs next to a table, as far as the next table."""
    for side in (
        blocks[max(0, at - _PARAGRAPHS_READ) : at][::-1],
        blocks[at + 1 :][:_PARAGRAPHS_READ],
    ):
        for block in side:
            if isinstance(block, Table):
                break
            if isinstance(block, Paragraph) and not unprinted_mark(block.marks):
                yield block.text


def _by_prose(cells: list[Cell], texts: Iterable[str], mark: DecimalMark) -> int | None:
    """The one scale under which the prose's "$12.3 million" are figures of the table."""
    stated = {
        (abs(figure.value), figure.scale)
        for text in texts
        for figure in (amount.figure for amount in amounts_in(text, mark))
        if figure.scale and is_currency(figure.unit) and _digits(figure.value) > 1
    }
    if not stated:
        return None
    sizes = {size_of(cell) for cell in cells}
    digits = {
        scale: sum(
            _digits(value)
            for value, own in stated
            if any(abs(size * scale / own - value) * 2 <= _step(value) for size in sizes)
        )
        for scale in _SCALES
    }
    matched = [scale for scale in _SCALES if digits[scale]]
    return matched[0] if len(matched) == 1 and digits[matched[0]] >= _DIGITS_OF_PROOF - 1 else None


def _step(value: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(value.as_tuple().exponent))


def _by_twin(table: Table, cells: list[Cell], earlier: Table) -> Measure | None:
    """The measure of the table before, if this one shows the same lines for another period."""
    settled = _settled_amounts(earlier)
    measures = {(cell.unit, cell.scale) for cell in settled}
    if len(measures) != 1 or table.page - max(cell.page for cell in settled) > 2:
        return None
    labels, others = _labels(cells), _labels(settled)
    is_twin = len(labels) >= _FEWEST_LABELS and 3 * len(labels & others) >= 2 * len(labels)
    is_twin = is_twin and _subjects(table) <= _subjects(earlier)
    ratio = median(map(size_of, cells)) / median(map(size_of, settled))
    return measures.pop() if is_twin and 1 / _ALIKE < ratio < _ALIKE else None


def _subjects(table: Table) -> set[str]:
    """What the columns are of, but for their periods."""
    heads = (without_periods(text) for path in table.headers[1:] for text in path)
    return {word for head in heads for word in re.findall(r"[^\W\d]{3,}", head.lower())}


def _labels(cells: list[Cell]) -> set[str]:
    """Those of the rows, less their dates."""
    labels = {cell.row_path[-1] for cell in cells if cell.row_path}
    return {re.sub(r"[\W\d]+", " ", label.lower()).strip() for label in labels} - {""}
