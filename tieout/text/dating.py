"""Which period each figure of a sentence belongs to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tieout.text.amounts import Amount
from tieout.text.date_spelling import MONTH
from tieout.text.periods import PeriodParts, read_parts

_BEFORE_A_YEAR = (
    rf"{MONTH}\.?|\d\d?(?:st|nd|rd|th|\.)?|Q[1-4]|[1-4]Q|H[12]|first|second|third|fourth|quarters?"
    r"|half|three|six|nine|twelve|thirteen|months?|weeks?|periods?|years?|full|fiscal|financial"
    r"|calendar|end(?:ed|ing)?|of|the|FY"
)
_PERIOD = re.compile(
    rf"(?:\b(?:{_BEFORE_A_YEAR})(?:,? |-)){{0,9}}"
    r"(?:(?<![\w$€£.,])(?:FY ?|CY)?(?:19|20)\d\d(?:/(?:20)?\d\d|-\d\d-\d\d)?"
    r"|\b(?:FY ?['’]?|F|Q[1-4] ?['’]|[1-4]Q)\d\d)\b(?![.,]\d|\s?(?:%|[mb]illion))"
    r"(?: Q[1-4]\b| (?:first|second|third|fourth) quarter)?",
    re.I,
)
_YEAR_BEFORE = re.compile(
    r"\b(?:(?:a|one|the) year (?:earlier|before|ago)|(?:prior|previous|preceding|last|year-ago)"
    r"[- ](?:fiscal |financial )?(?:year|period|quarter)|Vorjahr)\b",
    re.I,
)
_LISTED = re.compile(r"(?: per share| each)?(?:, |,? and )(?:approximately |about )?")
_LEADS_TO_ITS_PERIOD = re.compile(
    r"(?: [\w-]+){0,5}? ?(?:\b(?:in|for|during|at|as of|as at|on|by)\b|\()(?: the)? ?|\s", re.I
)
_OF_ANOTHER = re.compile(r"\b(?:from|to|than|with|over|versus|vs|against|and|but|while)\b", re.I)
AS_A_BASE = re.compile(
    r"\b(?:from|since|than(?: in)?|compared? (?:to|with)|versus|vs\.?|over|against|relative to"
    r"|(?:up|down) on)(?: (?:approximately|about|the|a|in))* $",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Dated:
    start: int
    end: int
    parts: PeriodParts


@dataclass(frozen=True, slots=True)
class When:
    """A figure's period, where the sentence gives one; else only whether it is the year before."""

    parts: PeriodParts | None = None
    is_earlier: bool = False

    def given(self, current: PeriodParts | None) -> PeriodParts | None:
        if self.parts or current is None:
            return self.parts
        return current.year_before() if self.is_earlier else current


@lru_cache(maxsize=4096)
def located_periods(text: str) -> tuple[Dated, ...]:
    """In "June 30, 2023 and 2022" the second is a day in June too."""
    found: list[Dated] = []
    for match in _PERIOD.finditer(text):
        parts = read_parts(re.sub(r"\bF(?=\d\d\b)", "FY", match[0]))
        if len(parts.years) != 1:
            continue
        is_listed = found and _LISTED.fullmatch(text, found[-1].end, match.start())
        if is_listed and parts == PeriodParts(parts.years):
            parts = replace(parts.or_else(found[-1].parts), days=None)
        found.append(Dated(*match.span(), parts))
    return tuple(found)


def current_period(sentence: str) -> PeriodParts | None:
    """The one that a sentence speaks of, as against those that it compares with."""
    periods = located_periods(sentence)
    own = [p.parts for p in periods if not _is_a_base(sentence, p.start)]
    return max(own, key=lambda parts: (parts.years, parts.quarter or 5), default=None)


def periods_of(sentence: str, figures: Sequence[Amount]) -> list[When]:
    periods = located_periods(sentence)
    found = _respectively(sentence, figures, periods)
    for index, figure in enumerate(figures):
        limit = figures[index + 1].start if index + 1 < len(figures) else len(sentence)
        if index not in found and (beside := _beside(sentence, figure, limit, periods)):
            found[index] = beside
    current = current_period(sentence)

    def implied(figure: Amount) -> When:
        is_earlier = figure.is_comparative or bool(_before(AS_A_BASE, sentence, figure.start))
        earlier = [p.parts for p in periods if current and p.parts.years < current.years]
        if is_earlier and len(earlier) == 1:
            return When(earlier[0], True)
        return When(When(None, is_earlier).given(current), is_earlier)

    found |= {i: When(when.given(current), True) for i, when in found.items() if not when.parts}
    return [found.get(index) or implied(figure) for index, figure in enumerate(figures)]


def _is_a_base(sentence: str, start: int) -> bool:
    is_a_comparative = sentence[start - 1 : start] == "(" and ":" in sentence[start : start + 9]
    against_a_figure = re.search(
        r"\b(?:from|compared? (?:to|with)|versus|vs\.?|against) (?:[a-z]+ ){0,4}\S*\d\S*"
        r"(?: (?!to\b)[a-z]+){0,3} $",
        sentence[max(0, start - 70) : start],
    )
    return is_a_comparative or bool(against_a_figure or _before(AS_A_BASE, sentence, start))


def _before(pattern: re.Pattern[str], sentence: str, position: int) -> re.Match[str] | None:
    return pattern.search(sentence, max(0, position - 40), position)


def _beside(sentence: str, figure: Amount, limit: int, periods: Sequence[Dated]) -> When | None:
    """As in "2018: $5" and "$5 million in 2018"."""
    for period in periods:
        if sentence[period.end : figure.start] == ": ":
            return When(period.parts)
    later = [(p.start, When(p.parts)) for p in periods if figure.end <= p.start < limit]
    if relative := _YEAR_BEFORE.search(sentence, figure.end, limit):
        later.append((relative.start(), When(None, True)))
    if later:
        start, when = min(later, key=lambda pair: pair[0])
        gap = sentence[figure.end : start]
        is_a_comparative = gap.endswith("(") and ":" in sentence[start : start + 16]
        leads = _LEADS_TO_ITS_PERIOD.fullmatch(gap) and not _OF_ANOTHER.search(gap)
        return when if leads and not is_a_comparative else None
    return None


def _respectively(
    sentence: str, figures: Sequence[Amount], periods: Sequence[Dated]
) -> dict[int, When]:
    """Each list of figures is paired with the nearest list of as many periods."""
    dates = [run for run in _lists(sentence, periods) if len(run) > 1]
    found: dict[int, When] = {}
    for run in _lists(sentence, figures):
        if fitting := [listed for listed in dates if len(listed) == len(run)]:
            place = figures[run[0]].start
            nearest = min(fitting, key=lambda listed: abs(periods[listed[0]].start - place))
            found |= {i: When(periods[j].parts) for i, j in zip(run, nearest, strict=True)}
    return found


def _lists(sentence: str, items: Sequence[Amount] | Sequence[Dated]) -> list[list[int]]:
    runs: list[list[int]] = []
    for index in range(len(items)):
        if runs and _LISTED.fullmatch(sentence, items[index - 1].end, items[index].start):
            runs[-1].append(index)
        else:
            runs.append([index])
    return runs
