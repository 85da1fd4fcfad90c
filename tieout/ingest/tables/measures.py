"""Each figure's unit and scale. The nearest statement wins: cell, row, column, then table."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tieout.ingest.tables.kinds import Kind, kind_of, names_a_rate
from tieout.text.numbers import Figure
from tieout.text.periods import without_periods
from tieout.text.units import BARE_DOLLAR, CURRENCY, Units, is_currency, is_unit_note, read_units

_MINOR_UNIT = re.compile(r"\b(?:(?P<cents>cents?)|pence)\b|\(p\)|^p$|(?<=\d )p$", re.I)
_BARE_CURRENCY = re.compile(rf"\(?(?:in )?(?:{CURRENCY}|euros?)\)?", re.I)
_PLAIN_UNIT = re.compile(
    rf"(?:in )?(?:%|x|p|bps|pence|cents|number|no\.|units|FTEs?|anzahl|stück|years|days"
    rf"|{CURRENCY}(?: ?/ ?\w+)*)",
    re.I,
)
_NOTES = re.compile(r"\([^()]*\)|(?:\bin|,) [^(),]{1,40}$")
_WITHOUT_CURRENCY: tuple[Kind, ...] = ("percent", "basis_points", "shares", "count")
_LARGEST_RATE = 100


@dataclass(frozen=True, slots=True)
class Surroundings:
    """`own` labels are the row's, then its column's. Both they and `groups` go inside out."""

    own: tuple[str, ...]
    groups: tuple[str, ...]
    table: Units
    among_percentages: bool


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
    labels = around.own + around.groups
    declared = Units(figure.unit)
    for stated in filter(None, map(_declared_in, labels)):
        declared = declared.or_else(stated)
    units = declared.or_else(around.table)
    kind = _kind(figure, around)
    if kind == "percent":
        return "%", 1
    if kind == "basis_points":
        return "bps", 1
    is_of_shares_only = units.scale == 1 and units.share_scale and not figure.unit
    if kind == "shares" or (kind is None and is_of_shares_only):
        share_scale = declared.share_scale or declared.scale or units.share_scale
        return "shares", share_scale or units.scale or 1
    if kind not in ("count", "per_share"):
        return units.currency, units.scale or 1
    minor = next(filter(None, map(_MINOR_UNIT.search, labels)), None)
    if minor and not figure.unit:
        return ("cents" if minor["cents"] else "pence"), 1
    if kind == "per_share":
        return units.currency, 1
    # A count takes "(thousands)" from its labels, but not the "€m" that heads every column.
    nearest = next(filter(None, map(_declared_in, labels)), Units())
    if nearest.currency and not _declared_in(labels[0]):
        return None, 1
    return nearest.currency, nearest.scale or 1


def _kind(figure: Figure, around: Surroundings) -> Kind | None:
    has_currency, has_decimals = bool(figure.unit), "." in str(figure.value)
    if not has_currency:
        is_small = has_decimals and abs(figure.value) < _LARGEST_RATE
        if around.among_percentages or (is_small and any(map(names_a_rate, around.own))):
            return "percent"
    own = list(map(kind_of, around.own))
    # Where no indent shows a group's end, its label may be left over from the rows above.
    groups = (kind for kind in map(kind_of, around.groups) if kind != "per_share" or has_decimals)
    # A column of changes or of shares cuts across whatever its rows are.
    across = [kind for kind in own if kind == "percent"] + [k for k in own if k != "stock"]
    kinds = filter(None, (*across, *own, *groups))
    return next((kind for kind in kinds if not (has_currency and kind in _WITHOUT_CURRENCY)), None)


@lru_cache(maxsize=8192)
def _declared_in(label: str) -> Units | None:
    """A label declares units in brackets, alone or at its end; "Notes of €750 million" does not."""
    for note in (without_periods(label).strip(), *_NOTES.findall(label)):
        if is_unit_note(note):
            return read_units(label if read_units(label).share_scale else note)
        if _BARE_CURRENCY.fullmatch(note):
            return read_units(note)
    return None
