"""Each figure's unit and scale. The nearest statement wins: cell, row, column, then table."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tieout.domain.fact import Source
from tieout.ingest.tables.defaults import Default
from tieout.ingest.tables.kinds import Kind, kind_of, minor_unit, names_a_rate
from tieout.ingest.tables.label_units import NO_UNITS, declared
from tieout.text.numbers import Figure
from tieout.text.units import (
    CURRENCY,
    CURRENCY_NAME,
    Units,
    is_currency,
    is_in_whole_units,
    is_unit_note,
)

_PLAIN_UNIT = re.compile(
    rf"[(\[]?(?:in )?(?:%|#|x|p|bps|number|no\.|count|times|anzahl|stück|per ?cent|shares"
    rf"|{CURRENCY}(?:(?: ?/ ?| per )\w+)*)[)\]]?",
    re.I,
)
_COUNTING_UNIT = re.compile(
    r"[(\[]?(?:in )?(?:units|FTEs?|headcount|years|months|days|tonnes|[kMGT]Wh|pence|cents)[)\]]?",
    re.I,
)
_WITHOUT_CURRENCY: tuple[Kind, ...] = ("percent", "basis_points", "shares", "count")
_COUNTED: tuple[Kind, ...] = ("shares", "count")
_OF_MONEY = re.compile(r"cost|expens|revenue|sales|receivab|payab|loans|deposits|aufw|kosten", re.I)
_OF_HEDGES = re.compile(r"derivative|contracts|hedg|risk", re.I)
_HEADS = re.compile(r"average|active|\bat\b|\(", re.I)
_BASIS = re.compile(r"basic|diluted|verwässert", re.I)
_NUMBER = re.compile(r"\bnumber\b|\bno\.|\(shares\)|anzahl|stück", re.I)
_CLASS = re.compile(r"(?:common|capital|ordinary) (?:stock|shares)", re.I)
_IN_ISSUE = re.compile(r"outstanding (?:at|as of|on)\b", re.I)
_BARE_NUMBER = re.compile(
    r"(?:^|\d | (?=no\.))(?:number|no\.)(?: held| of (?:\w+ )?(?:units|rights))?$", re.I
)
_SHARES = re.compile(r"\bshares\b", re.I)
_STAKE = re.compile(
    r"(?:ownership|equity|voting|economic|beneficial|controlling) (?:interest|power)"
    r"|ownership",
    re.I,
)
_CHANGE = re.compile(r"change|growth|varia|increase|\bvs\b|veränd|[+±Δ]", re.I)
_NUMERATOR = re.compile(r"\bnumerator\b", re.I)
_SYMBOL = re.compile(r"\((?:[$€£¥₹]|Rs\.?)\)$")
_LARGEST_RATE = 100
_LARGEST_UNDER_A_NOTE = 1000
_LARGEST_IN_A_COLUMN_OF_RATES = 10_000


class Measure(NamedTuple):
    """A unit and a scale, and where each was found. One that has no source is not settled."""

    unit: str | None = None
    scale: int = 1
    unit_source: Source | None = None
    scale_source: Source | None = None


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The labels of a figure's row, column and groups, each from the innermost out.

    `row` starts with the row's entries in columns of units.
    """

    row: tuple[str, ...]
    column: tuple[str, ...]
    groups: tuple[str, ...]
    default: Default
    implied: Kind | None


def measure(figure: Figure, around: Surroundings) -> Measure:
    """The unit and scale of a figure. A scale of its own is never overruled."""
    found = _measure(figure, around)
    return found._replace(scale=figure.scale, scale_source="cell") if figure.scale else found


@lru_cache(maxsize=4096)
def names_a_unit(text: str) -> bool:
    """Whether a cell gives the unit of its row: "TEUR", "%", "Number"."""
    return len(text) < 30 and bool(
        _PLAIN_UNIT.fullmatch(text) or _COUNTING_UNIT.fullmatch(text) or is_unit_note(text)
    )


def outgrows(figure: Figure, note: str) -> bool:
    """Whether a figure is too large to stand under a "%" or "Cents" within its table."""
    return abs(figure.value) >= _LARGEST_UNDER_A_NOTE and kind_of(note) in ("percent", "per_share")


def is_a_head_of_units(text: str) -> bool:
    """As `names_a_unit`, but "Yen" counts, and not an "x" or "p" that may be any mark."""
    is_name = bool(re.fullmatch(CURRENCY_NAME, text, re.I))
    return is_name or (names_a_unit(text) and (len(text) > 1 or not text.isalpha()))


def _measure(figure: Figure, around: Surroundings) -> Measure:
    if figure.unit and not is_currency(figure.unit):
        return Measure(figure.unit, 1, "cell", "cell")
    in_column, table = around.default.head, around.default.units
    # Most rows declare nothing, and so share one reading.
    row = around.row if declared(around.row, "row") is not NO_UNITS else ()
    has_cents = figure.value.as_tuple().exponent == -2
    in_row, labelled, units = _stated(figure.unit, row, in_column, around.groups, table, has_cents)
    kind, source = _kind(figure, around, in_row)
    # Billions beside millions have more decimals for a reason.
    is_finer = in_row.scale or (in_column.scale or 1) > 10**6
    is_implied = around.implied == "shares" or ((units.scale or 1) > 1 and not is_finer)
    if kind is None and is_implied and around.implied not in (None, "percent"):
        kind, source = around.implied, "cell"
    if kind == "percent":
        return Measure("%", 1, source, source)
    if kind == "basis_points":
        return Measure("bps", 1, source, source)
    if kind == "shares":
        return _shares(figure, around, labelled if labelled.scale else units, source)
    if kind not in ("count", "per_share"):
        return Measure(units.currency, units.scale or 1, units.currency_source, units.scale_source)
    labels = around.row + around.column + around.groups
    if not figure.unit and (minor := next(filter(None, map(minor_unit, labels)), None)):
        return Measure(minor, 1, source, source)
    if kind == "per_share":
        if not figure.unit and not in_column.currency:
            units = declared(around.row, "row").or_else(units)
        return Measure(units.currency, in_row.scale or 1, units.currency_source, source)
    # A count takes "(thousands)" from its labels, but not the "€m" that heads every column.
    counted = in_row if in_row != Units() or labelled.currency else labelled
    if not counted.scale and around.default.kind == "count":
        counted = replace(counted, scale=table.scale, scale_source=table.scale_source)
    may_be_scaled = (table.scale or 1) > 1 and not table.is_of_money
    scale_source = counted.scale_source or (None if may_be_scaled else source)
    return Measure(counted.currency, counted.scale or 1, counted.currency_source, scale_source)


def _shares(figure: Figure, around: Surroundings, units: Units, source: Source | None) -> Measure:
    """ "Dollars in millions" need not be meant for share counts, unless they have decimals."""
    is_whole = "." not in str(figure.value)
    if units.share_scale:
        return Measure("shares", units.share_scale, source, units.scale_source)
    if (units.scale or 1) > 1:
        is_open = is_whole and (units.is_of_money or units.scale_source == "document")
        return Measure("shares", units.scale or 1, source, None if is_open else units.scale_source)
    is_counted = is_whole and (units.scale or any(map(_NUMBER.search, around.row + around.column)))
    return Measure("shares", 1, source, source if is_counted else None)


def _kind(figure: Figure, around: Surroundings, in_row: Units) -> tuple[Kind | None, Source | None]:
    has_currency, has_decimals = bool(figure.unit), "." in str(figure.value)
    default, size = around.default, abs(figure.value)
    if not has_currency:
        if size < _LARGEST_RATE and not in_row.scale:
            is_hedge = any(map(_OF_HEDGES.search, around.groups)) and default.units.scale
            if not is_hedge and any(names_a_rate(text, has_decimals) for text in around.row):
                return "percent", "row"
            if any(names_a_rate(text, has_decimals) for text in around.column):
                return "percent", "column"
        if size <= _LARGEST_RATE and not default.head.scale and _is_of_stakes(around.column):
            return "percent", "column"
        if around.implied == "percent" and not _is_stated(around, in_row):
            return "percent", "cell"
    # "Spread (basis points)" over a column that prints "$" only sorts the amounts.
    excluded: tuple[Kind, ...] = ("basis_points", "people") if default.prints_currency else ()
    if size >= _LARGEST_IN_A_COLUMN_OF_RATES:
        excluded += ("percent", "basis_points")
    in_column = _told(around.column, "column", excluded)
    told = _told(around.row, "row", ()) + in_column
    kinds = sorted(told, key=_precedence) if len(told) > 1 else list(told)
    if any(map(_NUMERATOR.search, around.column)):
        return "amount", "column"
    if ("amount", "row") in kinds and any(kind in _COUNTED for kind, _ in in_column):
        kinds.remove(("amount", "row"))
    if around.row and _CLASS.search(around.row[-1]) and any(map(_IN_ISSUE.match, around.column)):
        kinds.insert(0, ("shares", "column"))
    if default.kind == "shares":
        kinds = [found for found in kinds if found[0] != "stock"]
    if not (in_row.is_of_money and in_row.scale != 1):
        # Where no indent shows a group's end, its label may be left over from the rows above.
        may_be_rate = has_decimals or any(map(_BASIS.search, around.row))
        kinds += _told(around.groups, "group", () if may_be_rate else ("per_share",))
    if default.units.is_of_shares and "shares" in " ".join(around.row).lower():
        kinds.append(("shares", "row"))
    if default.kind:
        kinds.append((default.kind, "caption"))
    for kind, source in kinds:
        if kind == "people":
            if not has_currency and _counts_people(figure, around):
                return "count", source
        elif kind == "count" and has_currency and has_decimals and size < _LARGEST_RATE:
            return "per_share", source  # An exchange rate, or another price.
        elif not (has_currency and kind in _WITHOUT_CURRENCY):
            return "shares" if kind == "count" and _counts_shares(around) else kind, source
    return None, None


def _precedence(found: tuple[Kind, Source]) -> tuple[bool, bool]:
    """A column of changes or of shares cuts across whatever its rows are."""
    return found[0] != "percent", found[0] == "stock"


def _counts_shares(around: Surroundings) -> bool:
    """Whether a bare "Number" is that of shares, or of awards."""
    labels = around.row + around.column + around.groups
    is_of_shares = around.default.is_of_awards or any(map(_SHARES.search, labels))
    return is_of_shares and any(map(_BARE_NUMBER.search, labels))


def _counts_people(figure: Figure, around: Surroundings) -> bool:
    own = around.row + around.column
    is_spent = around.default.is_of_costs and not any(map(_HEADS.search, own))
    return not (figure.value < 0 or is_spent or any(map(_OF_MONEY.search, around.groups)))


def _is_stated(around: Surroundings, in_row: Units) -> bool:
    """Whether a figure's labels say that it is money. A column of changes cuts across that."""
    if (in_row.scale or 1) > 1 or around.default.head.scale:
        return True
    is_money = in_row.currency or ("per_share", "row") in _told(around.row, "row", ())
    return bool(is_money) and not any(map(_CHANGE.search, around.column))


@lru_cache(maxsize=1024)
def _is_of_stakes(column: tuple[str, ...]) -> bool:
    return any(map(_STAKE.fullmatch, column))


@lru_cache(maxsize=8192)
def _told(
    labels: tuple[str, ...], source: Source, excluded: tuple[Kind, ...]
) -> tuple[tuple[Kind, Source], ...]:
    return tuple((kind, source) for kind in map(kind_of, labels) if kind and kind not in excluded)


@lru_cache(maxsize=8192)
def _stated(
    sign: str | None,
    row: tuple[str, ...],
    in_column: Units,
    groups: tuple[str, ...],
    table: Units,
    has_cents: bool,
) -> tuple[Units, Units, Units]:
    """The units of the row, those of all the labels, and those that hold for an amount."""
    in_row = _in_row(row, in_column.or_else(table), has_cents)
    labelled = in_row.or_else(in_column).or_else(declared(groups, "group"))
    return in_row, labelled, Units(sign).found_in("cell").or_else(labelled).or_else(table)


def _in_row(labels: tuple[str, ...], outer: Units, has_cents: bool) -> Units:
    """Among millions, "in €" means whole euros, but "Bonds (EUR)" is what they were issued in."""
    units = declared(labels, "row")
    if units.scale or not units.currency:
        return units
    if not outer.scale:
        # A line called "Euro" is about euros, and may be stated in anything.
        is_subject = len(labels) == 1 and not re.search(r"[(\[,]|\bin\b", labels[0])
        return Units() if is_subject and outer.currency else units
    if any(map(is_in_whole_units, labels)) or (has_cents and any(map(_SYMBOL.search, labels))):
        return Units(units.currency, 1).found_in("row")
    is_in_a_column = declared(labels[:-1], "row").currency and outer.currency_source == "document"
    return units if is_in_a_column or not outer.currency else Units()
