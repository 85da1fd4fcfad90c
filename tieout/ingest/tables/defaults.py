"""What holds for a figure whose own labels say nothing: its neighbours' signs, and the table's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.ingest.tables.customs import Customs
from tieout.ingest.tables.kinds import Kind
from tieout.ingest.tables.label_units import (
    Headers,
    declared,
    ends_in_currency,
    general_note,
    head_units,
)
from tieout.text.numbers import Figure
from tieout.text.units import Units, is_currency, is_unit_note

Place = tuple[int, int]

_SHARE_WORDS = re.compile(r"(?<!per )\b(?:shares|options|RSUs|PSUs|warrants)\b", re.I)
_UNITS_OF_STOCK = re.compile(r"\b(?:(?:stock|share) units|[RP]SUs)\b", re.I)
_WORTH = re.compile(r"value|price|cost|expense|amount|paid|life|term|years\b|date|%", re.I)
_PRICE = re.compile(r"^(?!.*(?:aggregate|intrinsic|total)).*(?:price|average\b.*\bvalue)", re.I)
_SHARES_MOVED = re.compile(
    r"(?:total |common )?(?:shares|awards|options|units|[RP]SUs) "
    r"(?:(?:re)?purchased|acquired|issued|granted|vested|exercised|withheld|retired)",
    re.I,
)
_WIDEST = 20
_LARGEST_PERCENTAGE = 1000
_LARGE_AMOUNT = 100


@dataclass(frozen=True, slots=True)
class Default:
    """For a column: `head` is what its head declares, and `units` hold where nothing does."""

    units: Units
    kind: Kind | None
    head: Units
    prints_currency: bool = False
    is_of_costs: bool = False
    is_of_awards: bool = False

    def under(self, note: str, *, is_a_change: bool) -> "Default":
        """Below a line of units. A change to "Yen" or "$" is one to whole units."""
        head = declared((note,), "column")
        if head.currency and not head.scale:
            whole = Units(head.currency, 1).found_in("column")
            head = whole if is_a_change else head.or_else(self.head)
        return replace(self, head=head)


def column_defaults(
    headers: Headers, figures: Mapping[Place, Figure], table: Default, customs: Customs
) -> list[Default]:
    """A sign on a column's first figure stands for the rest, and for the columns that have none."""
    is_box = not table.units.scale and _is_box_of_facts(headers, figures)
    is_assumed = table.units.currency_source in (None, "document")
    units = Units() if is_box and is_assumed else table.units
    signs = {} if is_box else _signs(figures)
    filled = {column for _, column in figures}
    do_signs_tell = signs and (2 * len(signs) >= len(filled) or not units.scale)
    heads = head_units(headers, units)
    do_headers_scale = general_note(headers) == Units() and any(head.scale for head in heads)
    is_open = customs.has_scaled_heads and units.scale_source in (None, "document")
    distinct = {*signs.values()} | {head.currency for head in heads if head.is_of_money}
    usual = next(iter(signs.values())) if signs and len(distinct) == 1 else None

    def default(column: int) -> Default:
        path, head = headers[column], heads[column]
        if (sign := signs.get(column)) and not head.scale:
            head = head if Units(sign).or_else(head).currency == head.currency else Units()
        has_money = column in signs or head.currency
        kind = None if (signs or head.currency) and table.kind != "per_share" else table.kind
        # Beside columns that print a currency, "Options" without one are not their value.
        names_shares = do_signs_tell and _SHARE_WORDS.search(" ".join(path))
        counts_shares = units.is_of_shares or names_shares or _counts_shares(path, table)
        kind = None if kind == "per_share" and head.scale else kind
        kind = "shares" if counts_shares and not has_money else kind
        if table.is_of_awards and _PRICE.search(" ".join(path)) and not head.scale:
            kind = "per_share"
        if head.scale and not has_money and any(other.is_of_money for other in heads):
            kind = kind or (
                "count"
                if declared(path[-1:], "column") == head and is_unit_note(path[-1])
                else None
            )
        # "£" beside "£000" means whole pounds.
        if (do_headers_scale or is_open) and not head.scale and ends_in_currency(path):
            head = Units(head.currency, 1).found_in("column") if head.currency else head
        own = Units(signs.get(column, usual)).found_in("column").or_else(units)
        return replace(table, units=own, kind=kind, head=head, prints_currency=column in signs)

    return [default(column) for column in range(len(headers))]


def _signs(figures: Mapping[Place, Figure]) -> dict[int, str | None]:
    """The currency that each column prints. None where it prints several."""
    signs: dict[int, str | None] = {}
    for (_, column), figure in figures.items():
        # "€3.4 bn" is complete in itself, and so says nothing of bare figures.
        if is_currency(figure.unit) and not figure.scale:
            signs[column] = figure.unit if signs.get(column, figure.unit) == figure.unit else None
    return signs


def _counts_shares(path: tuple[str, ...], table: Default) -> bool:
    head = " ".join(path)
    return bool(_UNITS_OF_STOCK.search(head) or table.is_of_awards) and not _WORTH.search(head)


def implied_shares(
    figures: Mapping[Place, Figure], paths: Sequence[tuple[str, ...]]
) -> Iterator[Place]:
    """ "Shares repurchased" with no sign, above what they cost with one, are counted."""
    for row, path in enumerate(paths[:-1]):
        if (
            path
            and _SHARES_MOVED.fullmatch(path[-1])
            and _WORTH.search(" ".join(paths[row + 1][-1:]))
        ):
            for column in range(1, _WIDEST):
                own, below = figures.get((row, column)), figures.get((row + 1, column))
                if own and below and not own.unit and is_currency(below.unit):
                    yield row, column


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


def _is_box_of_facts(headers: Headers, figures: Mapping[Place, Figure]) -> bool:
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
