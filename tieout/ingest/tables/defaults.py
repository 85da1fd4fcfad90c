"""What holds for a figure whose own labels say nothing: its neighbours' signs, and the table's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from tieout.ingest.tables.kinds import Kind, kind_of
from tieout.text.numbers import Figure
from tieout.text.units import Units, is_currency, is_in_whole_units, is_unit_note, read_units

Place = tuple[int, int]

_SHARE_WORDS = re.compile(r"(?<!per )\b(?:shares|options|RSUs|PSUs|warrants)\b", re.I)
_LARGEST_PERCENTAGE = 1000
_LARGE_AMOUNT = 100


@dataclass(frozen=True, slots=True)
class Default:
    units: Units
    kind: Kind | None
    prints_currency: bool = False
    is_of_costs: bool = False


def column_defaults(
    headers: Sequence[tuple[str, ...]], figures: Mapping[Place, Figure], table: Default
) -> list[Default]:
    """A sign on a column's first figure stands for the rest, and for the columns that have none."""
    signs: dict[int, str | None] = {}
    is_box = not table.units.scale and _is_box_of_facts(headers, figures)
    for (_, column), figure in figures.items():
        # "€3.4 bn" is complete in itself, and so says nothing of bare figures.
        if is_currency(figure.unit) and not figure.scale and not is_box:
            signs.setdefault(column, figure.unit)
    units = table.units.or_else(_stray_note(headers))
    filled = {column for _, column in figures}
    do_signs_tell = signs and (2 * len(signs) >= len(filled) or not units.scale)
    do_headers_scale = _stray_note(headers) == Units() and any(
        is_unit_note(text) for path in headers[1:] for text in path
    )
    first = next(iter(signs.values()), None)

    def default(column: int) -> Default:
        kind = None if signs else table.kind
        # Beside columns that print a currency, "Options" without one are not their value.
        names_shares = do_signs_tell and _SHARE_WORDS.search(" ".join(headers[column]))
        kind = "shares" if (units.is_of_shares or names_shares) and column not in signs else kind
        # "£" beside "£000" means whole pounds.
        is_whole = do_headers_scale and any(map(is_in_whole_units, headers[column]))
        own = Units(signs.get(column, first), 1 if is_whole else None)
        return Default(own.or_else(units), kind, column in signs, table.is_of_costs)

    return [default(column) for column in range(len(headers))]


def implied_percentages(figures: Mapping[Place, Figure]) -> set[Place]:
    """Reports print "%" only at the start of a row or column of percentages."""
    lines = (line for line in _lines(figures) if _are_percentages(figures[p] for p in line))
    return {place for line in lines for place in line}


def too_precise(figures: Mapping[Place, Figure], *, has_rates: bool) -> set[Place]:
    """Among amounts rounded to whole millions, "0.13" is a figure per share, or a ratio.

    Amounts with one decimal may stand beside a tiny one with two, unless the table `has_rates`.
    """
    largest = max((figure.value for figure in figures.values()), key=abs, default=Decimal(0))
    if abs(largest) < _LARGE_AMOUNT or _decimals(largest) > has_rates:
        return set()
    decimals = {p: _decimals(figure.value) for p, figure in figures.items() if figure.unit != "%"}
    # An export drops trailing zeros, so it takes a whole row or column to show a fixed precision.
    precise: set[Place] = set()
    for line in _lines(decimals):
        shown = [decimals[place] for place in line if figures[place].value or decimals[place]]
        if len(set(shown)) == 1 and shown[0] > 1 and (has_rates or len(shown) > 1):
            precise.update(line)
    return precise


def _is_box_of_facts(headers: Sequence[tuple[str, ...]], figures: Mapping[Place, Figure]) -> bool:
    """One undated column of unlike things, where a price's "$" says nothing of the beta below."""
    is_undated = len(headers) == 2 and not re.search(r"\d|[Aa]mount", "".join(headers[1]))
    return is_undated and any(figure.unit == "%" or figure.scale for figure in figures.values())


def _lines(places: Iterable[Place]) -> list[list[Place]]:
    """The places of each row, and of each column."""
    rows: dict[int, list[Place]] = defaultdict(list)
    columns: dict[int, list[Place]] = defaultdict(list)
    for place in places:
        rows[place[0]].append(place)
        columns[place[1]].append(place)
    return [*rows.values(), *columns.values()]


def _decimals(value: Decimal) -> int:
    return -int(value.as_tuple().exponent)


def _are_percentages(line: Iterable[Figure]) -> bool:
    """The rest must be printed like the first, or end with the sign again."""
    first, *rest = line
    if first.unit != "%" or not rest or any(figure.unit not in ("%", None) for figure in rest):
        return False
    bare = [figure.value for figure in rest if figure.unit is None]
    are_alike = all(value.same_quantum(first.value) for value in bare)
    are_small = all(abs(value) < _LARGEST_PERCENTAGE for value in bare)
    return are_small and (are_alike or rest[-1].unit == "%")


def _stray_note(headers: Sequence[tuple[str, ...]]) -> Units:
    """ "(In millions)" centred over a table lands on some of its columns, and is meant for all."""
    noted = [(text, path) for path in headers[1:] for text in path if read_units(text).scale]
    if len({read_units(text) for text, _ in noted}) != 1:
        return Units()
    text, path = noted[0]
    is_general = is_unit_note(text) and re.search(r"\bin\b", text, re.I)
    return read_units(text) if is_general and not any(map(kind_of, path)) else Units()
