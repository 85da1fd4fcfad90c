"""The English of stating a figure: which words around it name its item, and which only carry it."""

import re
from collections.abc import Iterator

from tieout.answer.lines.item import QUALIFIER
from tieout.answer.rounding import Hedge
from tieout.text.causes import CAUSE, DOWN, UP

_REPORTING = (
    r"report(?:ed|s|ing)|post(?:ed|s|ing)|record(?:ed|s|ing)|book(?:ed|s)|deliver(?:ed|s|ing)"
    r"|generat(?:ed|es|ing)|achiev(?:ed|es|ing)|show(?:ed|s|ing)|disclos(?:ed|es)|had|has|have"
    r"|h[eo]lds?|carri(?:ed|es)|incurr(?:ed|ing)|recogni[sz]ed|produc(?:ed|ing)|saw|logged"
    r"|(?:bring|tak|giv|leav|lift|push|rais)ing|brought|took|lifted|pushed|raised|left"
    r"|charges(?= an? )"
)
_LINKING = (
    r"was|were|is|are|be|been|being|st[oa][on]ds?|total+(?:ed|ing)|totals|amount(?:ed|s|ing)"
    r"|reach(?:ed|es|ing)|c[ao]mes?|hit|equal(?:l?ed|s)?|remain(?:ed|s)|stayed|represent(?:ed|s|ing)"
    r"|account(?:ed|s|ing)(?= for)|ma[dk]es?|clos(?:ed|es)|end(?:ed|s|ing)|finish(?:ed)?|averaged"
    r"|went|r[au]ns?|moved|changed?|spent|invested|landed|sat|work(?:ed|s) out|edged|ticked"
    r"|doubled|tripled|halved|exceeded|topped|surpassed"
)
_FILLING = (
    r"the|an?|its|their|our|it|we|they|this|that|these|which|there|of|at|to|by|from|in|on|for|as|or"
    r"|and|but|while|with|than|versus|vs|against|compared?|between|during|over|under|also|then|still"
    r"|about|around|some|just|only|almost|more|less|below|above|further|another|meanwhile|however"
    r"|overall|altogether|again|year|period|quarter|end|same|year-end|full-year|last|earlier|before"
    r"|ago|now|year-o(?:ver|n)-year|yoy|figure|respectively|later|group(?:['’]s)?|record|strong"
    r"|(?:prior|previous)(?:-year|(?= year| period| quarter))"
    r"|(?:company|firm|(?-i:business)|management)(?:['’]s|(?= *$| \w+ed\b| ha[sd]\b| s[ap]))"
    r"|(?:growth|increase|decrease|decline)(?= in\b| of\b)"
)
# With a capital, these may be a name: "Advanced Materials", "Italy".
_UNLESS_A_NAME = (
    rf"{UP}|{DOWN}|solid|healthy|robust|modest|sharp|slight|steep|impressive|mere|level|flat|well"
    r"|unchanged|steady|a total|back|(?!quarterly|monthly|weekly|supply|assembly|family)[a-z]{4,}ly"
)
_CARRIER = rf"(?:{_REPORTING}|{_LINKING}|{_FILLING}|(?-i:{_UNLESS_A_NAME}))"
_WORD_EDGE = r"(?![\w&'’-])"
_OPENING = re.compile(rf"(?:[\W_]|{_CARRIER}{_WORD_EDGE})*+", re.I)
_ONE_CARRIER = re.compile(rf"(?<![\w&'’-]){_CARRIER}{_WORD_EDGE}", re.I)
_VERB = re.compile(
    rf"\b(?:{_REPORTING}|{_LINKING}"
    r"|said|noted|says|rose|fell|grew|(?<=\w )\w{3,}ed(?! \w+ and\b))\b"
)
_BREAK = re.compile(
    rf"[,;:()—–]|\s-\s|\b(?:that|which|while|whereas"
    r"|but|and|as(?! an? (?:percent|%|share))|with|although"
    rf"|{_REPORTING})\b"
)
_OF_A_CIRCUMSTANCE = re.compile(
    r"\W*(?:despite|following|after|amid|although|though|as|given|with|helped|looking|turning"
    r"|according|based|on the|in (?:addition|contrast|short|summary|turn)"
    r"|\w+ly\b|\w+ing(?= (?:to|the|an?|on|at)\b))\b",
    re.I,
)
_NARROWS = re.compile(r"\b(?:segment|division|region|exclud\w+|without|before|constant|organic)\b")
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")
_END_OF_A_TAIL = re.compile(
    rf"[,;:()—–]|\.(?:\s|$)|\s-\s|\b(?:while|but|with|as|which|that|compared|versus|vs|against|than"
    rf"|to|up|down|after|despite|during|at|or|{_LINKING}|{_REPORTING})\b(?!-)|{CAUSE.pattern}"
    r"|\band\s*$|\bfrom\s*$"
)
_HEDGES: dict[Hedge, str] = {
    "about": r"about|approximately|around|roughly|some|circa|c\.|~|close to",
    "over": r"over|more than|above|in excess of|exceed(?:ed|s|ing)|at least|between",
    "under": r"under|less than|below",
    "nearly": r"nearly|almost",
}


def core(text: str) -> str:
    """Without the words at either end that only carry a figure."""
    text = " ".join(text.split())
    text = text[opening.end() if (opening := _OPENING.match(text)) else 0 :]
    ends = {found.end(): found.start() for found in _ONE_CARRIER.finditer(text)}
    end = len(text.rstrip(" ,;:(.—–-~=≈"))
    while end in ends:
        end = len(text[: ends[end]].rstrip(" ,;:(.—–-"))
    return text[:end]


def carriers(lead: str) -> str:
    """The words around the item that are not part of it, such as "an increase in … of"."""
    item = next(reversed(list(subjects(lead))), "")
    before, _, after = " ".join(lead.split()).rpartition(item) if item else ("", "", lead)
    return f"{_BREAK.split(before)[-1]} {after}" if item else _BREAK.split(lead.rstrip("( "))[-1]


def subjects(lead: str) -> Iterator[str]:
    """What the words before a figure may name, the fullest first.

    Only words that cannot narrow the item are ever dropped, so "In Europe, revenue" and "Deferred
    revenue" never come to mean revenue.
    """
    cuts = [0, *(found.end() for found in _BREAK.finditer(lead))]
    stops = [len(lead)]
    # In "Revenue, which includes fees, rose", the subject stands before the aside.
    aside = re.search(r"(?:,[^,]+,|\([^()]+\)|—[^—]+—)(?=[^,()—]*$)", lead)
    if aside and not core(lead[aside.end() :]) and _is_beside_the_point(aside[0], True):
        stops.append(aside.start())
    runs = (
        core(lead[start:stop])
        for stop in stops
        for start in cuts
        if start < stop and _is_beside_the_point(lead[:start], False)
    )
    yield from filter(None, dict.fromkeys(runs))


def leans_on_the_last(lead: str) -> bool:
    """Whether a figure has no subject of its own, as in ", helped by prices, up 5%"."""
    *earlier, last = re.split(r"[,(—]", lead)
    opens_a_clause = re.match(r"\W*(?:and|while|but|whereas)\b|;", lead)
    return not core(lead) or bool(earlier and not core(last) and not opens_a_clause)


def tail_of(text: str, across_commas: bool = False) -> str:
    """The words after a figure that still belong to it. A label may have commas of its own."""
    ends = (
        end
        for end in _END_OF_A_TAIL.finditer(text)
        if not across_commas or end[0].strip() not in ",-"
    )
    end = next(ends, None)
    own = text[: end.start()] if end else text
    # In "$5 in 2023 and net income was $2", what follows "and" is the next figure's.
    is_followed = not end or end[0].isalpha()
    return own.partition(" and ")[0] if is_followed and not text.rstrip().endswith(".") else own


def has_no_subject(lead: str) -> bool:
    """As in "Despite the strike, it recorded"."""
    aside, _, last = lead.rpartition(",")
    return (
        not core(last)
        and _is_beside_the_point(aside, False)
        and not re.search(rf"\b(?:{_LINKING})\b", last)
    )


def hedge_of(lead: str) -> Hedge | None:
    ending = (h for h, words in _HEDGES.items() if re.search(rf"(?<!\w)(?:{words}) ?$", lead, re.I))
    return next(ending, None)


def _is_beside_the_point(words: str, is_an_aside: bool) -> bool:
    rest = core(words)
    if not rest:
        return True
    if _NARROWS.search(words) or QUALIFIER.search(rest):
        return False
    if CAUSE.search(words) or _OF_A_CIRCUMSTANCE.match(words):
        return True
    is_a_clause = is_an_aside or bool(
        _VERB.search(rest) and re.search(r"(?:\W|\b(?:that|and|but|while|as)) ?$", words)
    )
    return is_a_clause and not _NAME.search(words)
