"""A figure's amount, unit, period and dimensions without its tag, against the tag.

    python -m benchmarks.facts.aspects DATA [--held-out] [--pdf]

The figures are the tagged ones of tables, less dashes and zeros. The first measure is the share
that is found as a cell, and the others are of those. An amount's sign is free, as a tag's often
differs from the printed one.
"""

import re
from collections.abc import Iterator

from benchmarks.facts.filings import Figure, arguments, filings
from benchmarks.facts.shares import Shares
from tieout.domain.document import Cell

_PARTS = ("segment", "geography", "product", "entity")
_PART_AXIS = re.compile(r"BusinessSegments|Geographical|LegalEntity|ConsolidatedEntities")


def judged(figure: Figure) -> Iterator[tuple[str, bool]]:
    tag, truth, cell = figure.tag, figure.truth, figure.cell
    yield "found", cell is not None
    if cell is None:
        return
    yield "amount", _amount(cell) == _amount(truth)
    if truth.unit:
        yield "unit", cell.unit == truth.unit
    if truth.period:
        yield "fiscal year and quarter", _period(cell) == _period(truth)
    axes = " ".join(member.partition("=")[0] for member in tag.members)
    parts = [axis for axis, _ in cell.fact.dimensions or () if axis in _PARTS]
    if _PART_AXIS.search(axes):
        yield "a segment's, region's or entity's has a dimension", bool(cell.fact.dimensions)
        yield "such a figure is not called the whole company's", cell.fact.dimensions != ()
    elif not tag.members:
        yield "the whole company's has none of those", not parts
        yield "the whole company's is known to be that", cell.fact.dimensions == ()


def _amount(cell: Cell) -> object:
    return cell.value and abs(cell.value) * cell.scale


def _period(cell: Cell) -> object:
    return cell.period and (cell.period.fiscal_year, cell.period.quarter)


def _described(cell: Cell) -> str:
    period = cell.period and cell.period.name
    return f"{cell.value} x{cell.scale} {cell.unit} {period} {cell.fact.dimensions}"


def main() -> None:
    given, shares = arguments(__doc__).parse_args(), Shares()
    for filing in filings(given):
        for figure in (figure for figure in filing.figures if figure.truth.value):
            for measure, is_right in judged(figure):
                shares.add(measure, filing.name, is_right)
                if given.failures and not is_right:
                    cell = figure.cell or figure.truth
                    place = f"p{cell.page} {cell.row_label} | {cell.column_label}"
                    found = _described(figure.cell) if figure.cell else ""
                    tag = f"{figure.tag.concept} {' '.join(figure.tag.members)}"
                    print(
                        measure, filing.name, place, found, _described(figure.truth), tag, sep="\t"
                    )
    shares.show()


if __name__ == "__main__":
    main()
