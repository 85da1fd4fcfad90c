"""What a sentence says of one of its figures. Only plain wording settles an aspect."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tieout.domain.document import Profile
from tieout.domain.fact import Basis
from tieout.domain.period import FiscalCalendar, Period
from tieout.text.amounts import Amount
from tieout.text.causes import DOWN, UP
from tieout.text.periods import PeriodParts, is_period, mentioned_periods, read_parts

_HEDGE = r"(?:(?:approximately|about|around|nearly|roughly|some) )?"
# What joins an item to its figure: "backlog was", "a charge of", "revenue rose 5% to".
_IS = re.compile(
    rf"(?: (?:was|were|is|are|of|totall?ed|amounted to|reached|stood at|came to)"
    rf"|(?: (?:{UP}|{DOWN})(?: by)?(?: [\d.,]+ ?%)?,? to)) {_HEDGE}$",
    re.I,
)
_CHANGED = re.compile(rf"(?: (?:was|were))?(?: an?)? (?:{UP}|{DOWN})(?: by| of)? {_HEDGE}$", re.I)
# An item runs from the last of these to its verb. It is never cut at a preposition, which would
# make "debt" of "interest expense on debt".
_BEFORE_AN_ITEM = re.compile(
    r"[,;:]\s(?:(?:and|but|while) )?|^\s(?:and|but|while)\s"
    r"|\b(?:[Ww]e|Company|Group|Bank|Fund|and) (?:also )?"
    r"(?:had|has|have|recorded|recogni[sz]ed|reported|incurred|paid|held)\s"
)
_DETERMINER = re.compile(r"(?i)^(?:the (?:company|group|bank|fund)['’]s|our|its|the|an?) ")
_NO_ITEM = re.compile(
    r"(?i)^(?:it|th[ie]se?|there|they|total|amount|(?:fair )?value|balance)?$|[\d(),:“”]"
    r"|^(?:with|at|on|upon|in|for|as|of|by|to|from|each|before|after|according)\b"
    r"|\b(?:we|which|that|if|would|will|may|been|is|are|was|were|including)\b"
)
_ITS_PERIOD = re.compile(r" (?:in|for|during|as (?:of|at)|at|on) (?=.*\d{4})")
# A period that follows its figure at once, and one that opens the sentence.
_PERIOD_AFTER = re.compile(
    r"(?: shares)?,? (?:in|for|during|as (?:of|at)|at) "
    r"((?:[\w-]+ ){0,7}?(?:\d\d?, )?(?:FY ?)?\d{4})\b"
    r"(?!(?:,|,? and| through| to) (?:\w+ \d\d?, |\d\d? \w+ )?\d{4})"
)
_OPENING_PERIOD = re.compile(r"(?:In|For|During|As (?:of|at)|At) (.{0,60}?\d{4}),")
_COMPARES = re.compile(r"(?i)\b(?:from|compared|than|versus|vs|against|since|through|until)\b")
_OF_THE_ISSUER = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]he (?:Company|Group|Bank|Fund))\b")
_BASES: dict[Basis, str] = {
    "budget": r"(?i)\bbudget(?:ed)?\b",
    "guidance": r"(?i)\b(?:expects?|expected to|anticipates?|forecasts?|guidance|outlook)\b",
    "pro forma": r"(?i)\bpro[- ]forma\b",
    "constant currency": r"(?i)\b(?:constant[- ]currency|currency[- ]neutral)\b",
    "adjusted": r"(?i)\b(?:non-?gaap|(?<!seasonally )adjusted|underlying|organic)\b",
}
_LONGEST_ITEM = 12


def aspects_in(
    sentence: str, amount: Amount, amounts: Sequence[Amount], profile: Profile
) -> dict[str, Any]:
    """The company, item, basis and kind that the sentence gives one of its `amounts`."""
    earlier = max((other.end for other in amounts if other.end <= amount.start), default=0)
    before = sentence[: amount.start]
    changed = _CHANGED.search(before, max(0, amount.start - 50))
    joined = changed or _IS.search(before, max(0, amount.start - 50))
    start = earlier if joined and joined.start() >= earlier else 0
    is_the_issuers = _OF_THE_ISSUER.search(sentence) or (profile.company or "\n") in sentence
    return {
        "company": profile.company if is_the_issuers else None,
        "item": _item(before[start : joined.start()]) if joined else None,
        "basis": next((basis for basis, words in _BASES.items() if re.search(words, before)), None),
        "kind": "change" if changed else None,
    }


def period_in(
    sentence: str, amount: Amount, amounts: Sequence[Amount], calendar: FiscalCalendar
) -> Period | None:
    """The figure's period, where it is paired by "respectively", follows it, or opens it all."""
    parts = None if amount.is_comparative else _parts_in(sentence, amount, amounts)
    period = parts.period("", calendar) if parts else None
    return replace(period, label=period.name) if period else None


def _parts_in(sentence: str, amount: Amount, amounts: Sequence[Amount]) -> PeriodParts | None:
    if "respectively" in sentence:
        named = mentioned_periods(sentence)
        is_paired = len(named) == len(amounts) and not _COMPARES.search(sentence)
        return named[amounts.index(amount)] if is_paired else None
    if (after := _PERIOD_AFTER.match(sentence, amount.end)) and is_period(after[1]):
        return read_parts(after[1])
    opening = _OPENING_PERIOD.match(sentence)
    rest = sentence[opening.end() :] if opening else ""
    if opening and is_period(opening[1]) and read_parts(rest) == PeriodParts():
        return None if _COMPARES.search(rest) else read_parts(opening[1])
    return None


def _item(words: str) -> str | None:
    subject = _ITS_PERIOD.split(
        _BEFORE_AN_ITEM.split(re.sub(r"(?<=\d), (?=\d{4})", " ", words))[-1]
    )[0]
    item = _DETERMINER.sub("", re.sub(r"^\W+|[\s¹²³]+$", "", subject))
    is_plain = len(item.split()) <= _LONGEST_ITEM and not _NO_ITEM.search(item)
    return item[:1].upper() + item[1:] if is_plain else None
