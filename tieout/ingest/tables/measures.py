"""Each figure's unit and scale. The nearest statement wins: cell, row, column, then table."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tieout.text.numbers import Figure
from tieout.text.periods import without_periods
from tieout.text.units import BARE_DOLLAR, CURRENCY, Units, is_currency, is_unit_note, read_units

Kind = Literal["percent", "per_share", "shares", "count", "amount"]

_KINDS: tuple[tuple[Kind, str], ...] = (
    ("amount", r"par value|authori[sz]ed|stock,|at cost|\b(?:numerator|proceeds)\b"),
    ("percent", r"(?<![\d\s])\s*%|^%|\bpercent(?:age)?\b"),
    (
        "shares",
        r"^(?:[\w-]+ ){0,5}?(?<!treasury )(?:shares(?: of common stock)? "
        r"(?:used|outstanding|in issue)|share count)|^shares$|\bdilutive (?:securities|effect)"
        r"|^(?!.*\bprice\b).*\b(?:average|number of|diluted|basic|dilutive)\b.*\bshares\b",
    ),
    (
        "per_share",
        r"\bper[ -](?:[\w-]+ ){0,2}(?:share|unit|ADS)\b|\bEPS\b|\b(?:exercise|share) price",
    ),
    (
        "count",
        r"\b(?:number of|headcount|ratio)\b|^(?:[\w-]+ ){0,2}employees\b"
        r"|^(?:(?:total|active|average) )?(?:customers|subscribers|members|stores|branches|staff)"
        r"\s*(?:$|\()"
        r"|\((?:in )?(?:years|days|months|units|times|pence|cents)\)",
    ),
)
_PATTERNS = [(kind, re.compile(pattern, re.I)) for kind, pattern in _KINDS]
_RATE = re.compile(
    r"^return on\b|\b(?:(?:operating|net|profit|EBITDA|EBIT) margin|tax rate|yield)$", re.I
)
_MINOR_UNIT = re.compile(r"\b(?:pence|cents)\b|\(p\)", re.I)


@dataclass(frozen=True, slots=True)
class Surroundings:
    """`labels` are the row's own, then its column's, then its groups', innermost first."""

    labels: tuple[str, ...]
    own_labels: int
    table: Units
    among_percentages: bool


def measure(figure: Figure, around: Surroundings) -> tuple[str | None, int]:
    """The unit and scale of a figure."""
    unit, scale = _measure(figure, around)
    return "USD" if unit == BARE_DOLLAR else unit, scale


def _measure(figure: Figure, around: Surroundings) -> tuple[str | None, int]:
    has_currency = is_currency(figure.unit)
    if figure.unit and not has_currency:
        return figure.unit, 1
    declared = Units(figure.unit, figure.scale)
    for label in around.labels:
        declared = declared.or_else(_declared_in(label))
    units = declared.or_else(around.table)
    kind = _kind(figure, around, has_currency)
    if kind == "percent":
        return "%", 1
    if kind == "shares":
        return "shares", declared.scale or units.share_scale or units.scale or 1
    if kind == "count":
        return declared.currency, declared.scale or 1
    if kind == "per_share":
        minor = next(filter(None, map(_MINOR_UNIT.search, around.labels)), None)
        if minor and not has_currency:
            return ("cents" if minor[0].lower() == "cents" else "pence"), 1
        return units.currency, 1
    return units.currency, units.scale or 1


def _kind(figure: Figure, around: Surroundings, has_currency: bool) -> Kind:
    if around.among_percentages and not has_currency:
        return "percent"
    has_decimals = "." in str(figure.value)
    is_small_rate = has_decimals and abs(figure.value) < 100 and not has_currency
    if is_small_rate and around.labels and _RATE.search(around.labels[0]):
        return "percent"
    for depth, label in enumerate(around.labels):
        kind = _kind_of(label)
        if kind is None or (has_currency and kind in ("percent", "shares", "count")):
            continue
        # Where no indent shows a group's end, its label may be left over from the rows above.
        if depth >= around.own_labels and kind == "per_share" and not has_decimals:
            continue
        return kind
    return "amount"


@lru_cache(maxsize=4096)
def _kind_of(label: str) -> Kind | None:
    label = re.sub(r"\(?\bexcept\b.*", "", label, flags=re.I).strip()
    return next((kind for kind, pattern in _PATTERNS if pattern.search(label)), None)


@lru_cache(maxsize=4096)
def _declared_in(label: str) -> Units:
    """A label declares units in brackets or alone; "Notes of €750 million" declares none."""
    notes = [without_periods(label), *re.findall(r"\([^()]*\)|\b(?:in|,) [^()]*$", label)]
    for note in notes:
        if is_unit_note(note) or re.fullmatch(rf"\(?(?:in )?{CURRENCY}\)?", note.strip()):
            return read_units(note)
    return Units()
