"""Whether a figure is a balance, a flow, a change, a share of a total or a rate."""

import re
from functools import lru_cache

from tieout.domain.document import Cell
from tieout.domain.fact import Kind, Source
from tieout.text.units import is_currency

_RATIOS = ("%", "bps", "ppt", "x")
_PER_SHARE_UNITS = ("pence", "cents")
_COMPARES = re.compile(
    r"\b(?:changes?|chg|(?:in|de)cr(?:ease)?|growth|var(?:iance)?|vs|versus|better|worse|b/\(w\)"
    r"|y/y|q/q|yoy|qoq|year[- ](?:over|on)[- ]year|veränderung|abweichung)\b(?! in (?!%|per))"
    r"|[Δ∆]|\+ ?/ ?[-–]",
    re.I,
)
_GROWS = re.compile(
    r"\b(?:growth|y/y|q/q|yoy|qoq)\b|(?:%|percent(?:age)?) (?:change|(?:in|de)crease)", re.I
)
_OF_A_TOTAL = re.compile(
    r"(?:%|percent(?:age)?s?|proportion) (?:of|to|vom|des|der)\b|share of total|\banteil\b|\bmix\b",
    re.I,
)
_RATE = re.compile(
    r"\b(?:per|je|pro) (?:\w+ ){0,2}(?:share|unit|aktie|ads|option)\b|\b(?:eps|price|ratio)\b", re.I
)
_RATE_IN_PERCENT = re.compile(
    r"\b(?:margins?|rates?|ratios?|yields?|return|volatility)\b|(?:marge|quote|rendite)\b", re.I
)
_BALANCE = re.compile(
    r"\b(?:balances?|(?:beginning|end) of|carrying)\b|(?<!shares )outstanding"
    r"|^(?:as )?(?:at|of) |^(?:opening|closing|beginning|ending) |\bstand\b",
    re.I,
)
_AT_A_DAY = re.compile(r"\bas (?:of|at)\b|^at\b", re.I)


@lru_cache(maxsize=4096)
def column_kind(column: tuple[str, ...]) -> Kind | None:
    """What a column's headers say of all its figures."""
    if any(map(_COMPARES.search, column)):
        return "change"
    if any(map(_OF_A_TOTAL.search, column)):
        return "share"
    return "rate" if column and _RATE.search(column[-1]) else None


def kind_of(cell: Cell, item: str, usual: Kind | None, caption: str) -> tuple[Kind | None, Source]:
    """`usual` is the kind that its concept or its statement gives an amount."""
    if kind := column_kind(cell.column_path):
        return kind, "column"
    if cell.unit in _RATIOS:
        return _of_ratio(item, cell.column_path, caption)
    if usual:
        return usual, "statement"
    if cell.unit in _PER_SHARE_UNITS or _said(item) == "rate":
        return "rate", "row"
    if cell.xbrl and cell.xbrl.end:
        return "flow" if cell.xbrl.start else "balance", "tag"
    if _said(item) == "balance":
        return "balance", "row"
    if cell.period and cell.period.months and is_currency(cell.unit):
        return "flow", "column"
    is_at_a_day = cell.period and any(map(_AT_A_DAY.search, cell.column_path))
    return "balance" if is_at_a_day else None, "column"


def is_ratio(cell: Cell) -> bool:
    return cell.unit in _RATIOS


@lru_cache(maxsize=4096)
def _said(item: str) -> Kind | None:
    if _RATE.search(item):
        return "rate"
    return "balance" if _BALANCE.search(item.rpartition(": ")[2]) else None


@lru_cache(maxsize=4096)
def _of_ratio(item: str, column: tuple[str, ...], caption: str) -> tuple[Kind | None, Source]:
    texts: tuple[tuple[str, Source], ...] = (
        (item, "row"),
        (" ".join(column), "column"),
        (caption, "caption"),
    )
    for text, source in texts:
        if _GROWS.search(text) and not _RATE_IN_PERCENT.search(text):
            return "change", source
        if _OF_A_TOTAL.search(text):
            return "share", source
        if _RATE_IN_PERCENT.search(text):
            return "rate", source
    return None, "row"
