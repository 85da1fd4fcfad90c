"""Each figure's unit and scale. The nearest statement wins: cell, row, column, then table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce

from tieout.ingest.tables.defaults import Default
from tieout.ingest.tables.kinds import Kind, kind_of, names_a_rate, plain_label
from tieout.text.numbers import Figure
from tieout.text.periods import without_periods
from tieout.text.units import (
    BARE_DOLLAR,
    CURRENCY,
    Units,
    currency_named,
    currency_of,
    is_currency,
    is_in_whole_units,
    is_unit_note,
    read_units,
)

_MINOR_UNIT = re.compile(r"\b(?:(?P<cents>cents?)|pence)\b|\(p\)|^p$|(?<=\d )p$", re.I)
_BARE_CURRENCY = re.compile(
    rf"[(\[]?(?:in )?(?:{CURRENCY}|euros?|dollars)(?: ?/ ?\w+)*[)\]]?", re.I
)
_PLAIN_UNIT = re.compile(
    rf"(?:in )?(?:%|x|p|bps|pence|cents|number|no\.|units|FTEs?|anzahl|stück|years|days"
    rf"|{CURRENCY}(?: ?/ ?\w+)*)",
    re.I,
)
_NOTES = re.compile(r"\([^()]*\)|\[[^][]*\]|(?:\bin|,) [^(),]{1,40}$")
_WITHOUT_CURRENCY: tuple[Kind, ...] = ("percent", "basis_points", "shares", "count")
_OF_MONEY = re.compile(r"cost|expens|revenue|sales|receivab|payab|loans|deposits|aufw|kosten", re.I)
_HEADS = re.compile(r"average|active|\bat\b|\(", re.I)
_MILLIONS_OF = re.compile(r"\b(?:shares|number|customers|units)\b.* \(m\)$", re.I)
_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$|\d\d?\.\d\d?\.|\d\d?,$)\D{0,4}\d[\d.,]*")
_BASIS = re.compile(r"basic|diluted|verwässert", re.I)
_LARGEST_RATE = 100


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The labels of a figure's row, column and groups, each from the innermost out."""

    row: tuple[str, ...]
    column: tuple[str, ...]
    groups: tuple[str, ...]
    default: Default
    implied: Kind | None


def measure(figure: Figure, around: Surroundings) -> tuple[str | None, int]:
    """The unit and scale of a figure. A scale of its own is never overruled."""
    unit, scale = _measure(figure, around)
    return "USD" if unit == BARE_DOLLAR else unit, figure.scale or scale


def names_a_unit(text: str) -> bool:
    """Whether a cell gives the unit of its row: "TEUR", "%", "Number"."""
    return len(text) < 30 and bool(_PLAIN_UNIT.fullmatch(text) or is_unit_note(text))


def _measure(figure: Figure, around: Surroundings) -> tuple[str | None, int]:
    if figure.unit and not is_currency(figure.unit):
        return figure.unit, 1
    in_row, in_column = _in_row(around.row, around.default.units), _declared(around.column)
    declared = in_row.or_else(in_column).or_else(_declared(around.groups))
    units = Units(figure.unit).or_else(declared).or_else(around.default.units)
    kind = _kind(figure, around, is_scaled=bool(in_row.scale or in_column.scale))
    # Billions beside millions have more decimals for a reason.
    is_finer = in_row.scale or (in_column.scale or 1) > 10**6
    if kind is None and (units.scale or 1) > 1 and not is_finer and around.implied != "percent":
        kind = around.implied
    if kind == "percent":
        return "%", 1
    if kind == "basis_points":
        return "bps", 1
    if kind == "shares":
        nearest = declared if declared.scale else units
        return "shares", nearest.share_scale or nearest.scale or 1
    if kind not in ("count", "per_share"):
        return units.currency, units.scale or 1
    labels = around.row + around.column + around.groups
    if not figure.unit and (minor := next(filter(None, map(_MINOR_UNIT.search, labels)), None)):
        return ("cents" if minor["cents"] else "pence"), 1
    if kind == "per_share":
        return units.currency, (in_row.scale or 1)
    # A count takes "(thousands)" from its labels, but not the "€m" that heads every column.
    counted = in_row if in_row != Units() or declared.currency else declared
    table_scale = around.default.units.scale if around.default.kind == "count" else None
    return counted.currency, counted.scale or table_scale or 1


def _kind(figure: Figure, around: Surroundings, *, is_scaled: bool) -> Kind | None:
    has_currency, has_decimals = bool(figure.unit), "." in str(figure.value)
    own = around.row + around.column
    if not has_currency:
        is_small = abs(figure.value) < _LARGEST_RATE
        is_rate = is_small and any(names_a_rate(label, has_decimals=has_decimals) for label in own)
        if is_rate or (around.implied == "percent" and not is_scaled):
            return "percent"
    # "Spread (basis points)" over a column that prints "$" only sorts the amounts.
    excluded = ("basis_points", "people") if around.default.prints_currency else ()
    in_column = [kind for kind in map(kind_of, around.column) if kind not in excluded]
    kinds = [*map(kind_of, around.row), *in_column]
    # A column of changes or of shares cuts across whatever its rows are.
    kinds.sort(key=lambda kind: (kind != "percent", kind == "stock"))
    # Where no indent shows a group's end, its label may be left over from the rows above.
    may_be_rate = has_decimals or any(map(_BASIS.search, around.row))
    kinds += [kind for kind in map(kind_of, around.groups) if kind != "per_share" or may_be_rate]
    if around.default.units.is_of_shares and "shares" in " ".join(around.row).lower():
        kinds.append("shares")
    if "people" in kinds:
        is_spent = around.default.is_of_costs and not any(map(_HEADS.search, own))
        is_money = figure.value < 0 or is_spent or any(map(_OF_MONEY.search, around.groups))
        kinds = [(None if is_money else "count") if kind == "people" else kind for kind in kinds]
    told = filter(None, (*kinds, around.default.kind))
    return next((kind for kind in told if not (has_currency and kind in _WITHOUT_CURRENCY)), None)


@lru_cache(maxsize=8192)
def _in_row(labels: tuple[str, ...], table: Units) -> Units:
    """Among millions, "in €" means whole euros, but "Bonds (EUR)" is what they were issued in."""
    units = _declared(labels)
    if units.scale or not units.currency or not table.scale:
        return units
    if any(map(is_in_whole_units, labels)):
        return Units(units.currency, 1)
    return Units() if table.currency else units


@lru_cache(maxsize=8192)
def _declared(labels: tuple[str, ...]) -> Units:
    return reduce(Units.or_else, map(_declared_in, labels), Units())


@lru_cache(maxsize=8192)
def _declared_in(label: str) -> Units:
    """A label declares units in brackets, alone or at its end; "Notes of €750 million" does not."""
    label = plain_label(label)
    if _MILLIONS_OF.search(label):
        return Units(None, 10**6)
    is_scaled = read_units(label).scale
    if not is_scaled and not currency_named(label):
        return Units()
    inline = _inline_notes(label.split()) if is_scaled else ()
    for note in (without_periods(label).strip(), *_NOTES.findall(label), *inline):
        is_aside = note.startswith("(") and not re.search(r"\d", note) and read_units(note).scale
        if is_aside or is_unit_note(note):
            return read_units(note)
        if _BARE_CURRENCY.fullmatch(note):
            return Units(currency_named(note))
    return Units()


def _inline_notes(words: list[str]) -> Iterator[str]:
    """ "Equity Mio. €" holds its unit, and "Bond of 5 Mio. €" an amount."""
    for at in range(1, len(words)):
        if not any(map(_AMOUNT.fullmatch, words[max(0, at - 2) : at])):
            spans = (" ".join(words[at : at + count]) for count in (2, 1))
            yield from (text for text in spans if currency_of(text) and is_unit_note(text))
