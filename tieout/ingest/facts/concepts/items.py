"""What a figure is of, in the report's words."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tieout.domain.document import PATH_SEPARATOR, Table
from tieout.domain.fact import Kind, Source
from tieout.text.line_labels import is_only_period, shown, unquoted
from tieout.text.periods import without_periods
from tieout.text.units import without_units

_SEPARATOR = ": "
_MAY_HAVE_PERIOD = re.compile(r"\b(?:19|20)\d\d\b|\b(?:FY|Q[1-4])|\d\d?[./]\d\d?[./]\d\d")
_MAY_HAVE_UNIT = re.compile(r"[$€£¥]|illion|thousand|000|\bmio\b|^[A-Z]{3} ?(?:m|bn|k)$", re.I)
_DAY = re.compile(
    r"\b(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d\d?\b"
    r"|\d\d? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)",
    re.I,
)
# What a date or a unit leaves behind.
_LOOSE_ENDS = re.compile(
    r"\(\W*(?:in|and)?\W*\)|^[\s•·–—-]+|(?:[\s,:;–—-]|\b(?:as|at|of|in|on|for|the|and|am|zum)\b)+$",
    re.I,
)
_UNIT = re.compile(
    r",? \(?in (?:[$€£%]|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|HKD)"
    r"|(?:thousands|millions|billions)\b[^()]*)\)?(?=,|$)"
)
# What is left of small print once the amounts that it quotes are cut off.
_SMALL_PRINT = re.compile(
    r"\([^)]*$|,? (?:less (?:allowance|reserve|accum)|net of |(?:no |at )?par value).*|: \d{4}$",
    re.I,
)
_EFFECTS = re.compile(r"[,(] ?(?:net of|excluding) (?:the )?(?:effects?|impacts?|acqui).*", re.I)
_DATED = re.compile(r"\b(?:balances?|at|as of)\b", re.I)
_NO_SUBJECT = re.compile(
    r"\W*(?:(?:for the|fiscal|financial|years?|periods?|quarters?|months?|dates?|jahr|ended"
    r"|ending)\W*)*",
    re.I,
)
_LONGEST_SUBJECT = 80


class Reading(NamedTuple):
    """What a row or a column says of its figures. `kind` is that of its amounts.

    With `heads`, the concept holds only in columns whose headers, less their periods, are those.
    `component` is the part of equity whose balance it is.
    """

    item: str | None
    concept: str | None = None
    source: Source = "row"
    kind: Kind | None = None
    heads: frozenset[tuple[str, ...]] | None = None
    component: str | None = None


@lru_cache(maxsize=16384)
def bare(label: str) -> str:
    """A label without its periods, units, note marks and quoted amounts. "" if that is all."""
    text = unquoted(label)
    if text != shown(label):
        text = _SMALL_PRINT.sub("", text)
    text = _EFFECTS.sub("", _UNIT.sub("", text))
    if _MAY_HAVE_UNIT.search(text) and is_only_period(label):
        return ""
    if _MAY_HAVE_PERIOD.search(text) or _DAY.search(text):
        if is_only_period(label):
            return ""
        # "Notes due 2031" and "2019 plan" are named by their years.
        if _DAY.search(text) or _DATED.search(text):
            text = " ".join(without_periods(text).split())
    return _LOOSE_ENDS.sub("", text).strip()


def item_of(labels: Iterable[str]) -> str | None:
    """The labels from the outermost, as in "Earnings per share: Diluted"."""
    return _SEPARATOR.join(dict.fromkeys(filter(None, map(bare, labels)))) or None


def subject_of(table: Table) -> str:
    """What its corner or else its title says that it is about. "" if neither does."""
    for text in (*reversed(table.headers[0]), table.title.rpartition(PATH_SEPARATOR)[2]):
        subject = bare(" ".join(without_periods(without_units(text)).split()))
        is_worded = re.search(r"[^\W\d]{3}", subject) and not _NO_SUBJECT.fullmatch(subject)
        if is_worded and len(subject) <= _LONGEST_SUBJECT:
            return subject
    return ""
