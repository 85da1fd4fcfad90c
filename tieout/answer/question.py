"""What a question asks for: whose figure, of what, for when, and what to do with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tieout.answer.labels import subject_of
from tieout.answer.statements import statement_named
from tieout.text.names import companies_named
from tieout.text.periods import PeriodParts, mentioned_periods
from tieout.text.sentences import sentences
from tieout.text.terms import terms, words
from tieout.text.units import currency_named

Operation = Literal["lookup", "difference", "percent_change"]

_CHANGE = re.compile(
    r"\b(?:chang(?:e|ed)|differ(?:ence)?|(?:in|de)crease[ds]?|gr[eo]w(?:th|n)?|r[io]sen?|f[ae]ll(?:en)?"
    r"|declined?|drop(?:ped)?|moved?|movement|go(?:ne)? (?:up|down)|higher|lower|shr[ia]nk)\b",
    re.I,
)
_RELATIVE = re.compile(r"%|\bper ?cent(?:age|s)?\b(?! points?)|\bgrowth\b|\brate of change", re.I)
_ABSOLUTE = re.compile(r"\b(?:absolute|in (?:dollars|euros|pounds|millions|billions))\b", re.I)
_COMPARISON = re.compile(
    r"%|\b(?:per ?cent(?:age|s)?(?: points?)?|(?<=growth )rate|rate(?= of change)|absolute"
    r"|terms|than|over|year[- ](?:over|on)[- ]year|yoy"
    r"|(?:prior|previous|preceding) year|year (?:before|earlier))\b",
    re.I,
)
_ASKING = re.compile(
    r"\b(?:what(?:['’]s)?|how (?:much|many|large|big|high)|how|was|were|is|are|did|does|do"
    r"|has|have|had|please"
    r"|(?:give|tell|show) (?:me|us)|give|show[ns]?|find|calculate|compute|its|their|it|that"
    r"|report(?:ed|s)?|record(?:ed)?|according|during|between|compared?|versus|vs|respectively"
    r"|(?:the )?company(?:['’]s)?|figure|amounts?|(?<!cash )generated?|earn(?:ed)?|ma[kd]e|h[eo]ld"
    r"|st(?:an|oo)d|year[- ]end|latest|most recent|(?:the )(?:value|level|size)(?= of))\b",
    re.I,
)
_FORMAT = re.compile(
    r"\((?:in|as|round)\b[^)]*\)|,? (?:and )?round(?:ed)? to [^?.]*"
    r"|\bin (?:US )?(?:dollars|euros|pounds)\b",
    re.I,
)
_INSTRUCTION = re.compile(
    r"(?:please )?(?:answer|respond|round|give (?:a|your|the) (?:response|answer)"
    r"|base|use|using|assume"
    r"|calculate what|provide (?:a|your|the)|rely|refer|express|state (?:the|your) answer|cite)\b",
    re.I,
)
_LOOSE_ENDS = r"(?:[\s?.,:()-]|\b(?:in|from|to|and|by|on|as)\b)+"
_EXPLANATION = re.compile(r"\s*(?:why|explain|describe|what (?:drove|caused|explains))\b", re.I)


class NotUnderstoodError(Exception):
    """The question is none of the kinds that can be answered. The message says why."""


@dataclass(frozen=True, slots=True)
class Request:
    """One claim's worth of a question. `item` is what is left once all else is taken out."""

    operation: Operation
    item: str
    company: str | None = None
    periods: tuple[PeriodParts, ...] = ()
    statement: str | None = None
    currency: str | None = None

    @property
    def terms(self) -> frozenset[str]:
        return terms(self.item)

    @property
    def names(self) -> frozenset[str]:
        """The words written with a capital, such as a segment's or a product's."""
        return frozenset(words(" ".join(word for word in self.item.split() if word[0].isupper())))


def interpret(
    question: str, companies: Sequence[str], default_period: PeriodParts | None = None
) -> list[list[Request]]:
    """The ways to read a question, the most literal first; each has one request a claim."""
    statement, text = statement_named(question)
    asking = " ".join(s for s in sentences(text) if s.endswith("?") or not _INSTRUCTION.match(s))
    if _EXPLANATION.match(asking):
        raise NotUnderstoodError(
            "it asks for an explanation, and answers are figures; try `search`"
        )
    named, asking = companies_named(_after_preamble(asking), companies)
    periods = mentioned_periods(asking) or list(filter(None, [default_period]))
    if any(len(period.years) != 1 for period in periods):
        raise NotUnderstoodError("it gives a range of years; name each period")
    periods.sort(key=lambda p: (p.years, p.day or (13, 0), p.quarter or 5))
    base = Request("lookup", "", statement=statement, currency=currency_named(question))
    whose: list[str | None] = [*named] or [None]

    def requests(
        item: str, spans: list[tuple[PeriodParts, ...]], operation: Operation
    ) -> list[Request]:
        request = replace(base, operation=operation, item=_item(item))
        return [replace(request, company=c, periods=span) for c in whose for span in spans]

    # "Net increase in cash" may be a row of its own, and is then to be read and not computed.
    readings = [requests(asking, [(period,) for period in periods] or [()], "lookup")]
    if change := list(_CHANGE.finditer(asking)):
        if len(periods) > 2 or (len(named) > 1 and len(periods) < 2):
            raise NotUnderstoodError("a change is computed for one company between two periods")
        if len(periods) == 1:
            periods.insert(0, replace(periods[0], years=(periods[0].years[0] - 1,)))
        else:
            readings = readings[: not periods]
        relative = _RELATIVE.search(question) and not _ABSOLUTE.search(question)
        item = _COMPARISON.sub(" ", _without_change(asking, change))
        readings.append(
            requests(item, [tuple(periods)], "percent_change" if relative else "difference")
        )
    if not (readings := [reading for reading in readings if words(reading[0].item)]):
        raise NotUnderstoodError("it names no line item")
    return readings


def _after_preamble(text: str) -> str:
    """ "Using only the balance sheet, what is ..." asks what follows the comma."""
    preamble = r"(?:by|using|based|according|as per|looking|considering|answer)\b[^?]*?[,:]\s*"
    found = re.match(rf"\s*{preamble}(?=what|how)", text, re.I)
    is_only_instruction = found and not re.search(r"\d|\s[A-Z]", found[0])
    return text[found.end() :] if found and is_only_instruction else text


def _without_change(text: str, found: list[re.Match[str]]) -> str:
    """In "how did the net increase in cash change", only the last such word is the operation."""
    if re.search(r"(?:in|de)crease (?:or|/) ?(?:in|de)crease|rise or fall", text, re.I):
        return _CHANGE.sub(" ", text)
    chosen = found[-1] if re.search(r"\b(?:did|has|have)\b", text, re.I) else found[0]
    return f"{text[: chosen.start()]} {text[chosen.end() :]}"


def _item(text: str) -> str:
    text = " ".join(subject_of(_ASKING.sub(" ", _FORMAT.sub(" ", text))).split())
    return re.sub(rf"^{_LOOSE_ENDS}|{_LOOSE_ENDS}$", "", text)
