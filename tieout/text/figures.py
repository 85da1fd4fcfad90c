"""The figures that a text asserts. Years, dates and the numbers of notes are not among them."""

import re
from dataclasses import replace
from functools import lru_cache

from tieout.text.amounts import Amount, amounts_in
from tieout.text.date_spelling import MONTH
from tieout.text.numbers import DecimalMark

_NUMBERED = (
    r"notes?|footnotes?|items?|sections?|parts?|pages?|pp?\.|tables?|figures?|charts?|exhibits?"
    r"|schedules?|appendix|chapters?|articles?|paragraphs?|clauses?|rules?|forms?|levels?|tiers?"
    r"|scopes?|stages?|phases?|steps?|class|series|topics?|subtopics?|no\.|nr\.|seite|anhang|§"
)
_NO_FIGURE = re.compile(
    rf"""\b{MONTH}\.?\s\d\d?(?:st|nd|rd|th)?\b(?![.,]\d{{1,3}}\b|\s?%|\s(?:per|[mb]illion))
       | (?<![\d$€£.,])\b\d\d?(?:st|nd|rd|th|\.)?\s(?-i:(?=[A-Z])){MONTH}\b
       | \b\d{{4}}-\d\d-\d\d\b | \b\d\d?[./]\d\d?[./](?:\d\d){{1,2}}\b | \b\d\d?:\d\d\b
       | (?<![\d$€£.,])\b(?:19|20)\d\d\s?[/–-]\s?(?:19|20)?\d\d\b(?![.,]\d|\s?%)
       | \b(?:FY|fiscal(?:\syear)?|CY)\s?['’]?\d\d\b(?![.,]\d|\s?%) | ['’]\d\d\b
       | \b(?:{_NUMBERED})\s?\d{{1,3}}(?:[.-]\d\d?)*\b(?:(?:,|\sand|\sto)\s\d\d?\b(?![.,]\d))*
         (?![.,]\d|\s?%|\s(?:percent|thousand|[mb]illion))
       | \b(?-i:ASC|ASU|IFRS|IAS|SFAS|FRS|AASB|ISO|S&P|FTSE|Fortune|Russell)\s\d+(?:-\d+)*\b
       | \b\d\d?[\s-](?:months?|weeks?)(?:\speriods?)?(?=\s(?:end(?:ed|ing)|to\s\d|of\s))
       | \b(?:first|last|trailing)\s\d\d?\smonths | \b\d\d?-(?:[KQF]|year|month|week)\b | 401\(k\)
       | ^\W{{0,2}}\d\d?[.)](?=\s) | \[\d\d?\] | (?<=[a-z.,:])\s?\(\d\)(?!\s?%)
       | (?<![\d.,])\d{{1,3}}-\d\d?/(?:[2348]|16|32)(?![\d/])
       | (?<![\d.,])[\d.,]{{1,12}}\s?[×x]\s?10(?:\^[-−]?\d+|[⁻⁰¹²³⁴-⁹]+)
       | \bhttps?://\S+""",
    re.I | re.X | re.M,
)
_TAILS = {
    "ppt": r"percentage[ -]points?|ppts?|pp|points?|pts?|Prozentpunkte?",
    "bps": r"bps?|basis[ -]points?",
    "x": r"x|×|times",
    "days": r"days",
    "months": r"months",
    "years": r"years",
    "cents": r"cents?|¢",
    "pence": r"pence|p",
}
_TAIL = re.compile(rf"(?<=\d) ?(?:{'|'.join(f'({tail})' for tail in _TAILS.values())})(?!\w)")
_RANGE = re.compile(r"(?<=[\d%])[-–](?=[$€£]?\d)")
_PRICE_PER = re.compile(r"([$€£]\d[\d.,]*)/(?=[a-z])")
_IN_BRACKETS = re.compile(r"(?<![$€£])\((\d[\d.,]*)\)(?= ?%)")


@lru_cache(maxsize=4096)
def figures_in(text: str, mark: DecimalMark = ".") -> tuple[Amount, ...]:
    # What is no figure is blanked out, letter for letter, so that the offsets stay.
    plain = _NO_FIGURE.sub(lambda found: "_" * len(found[0]), text)
    tails = {found.start(): found for found in _TAIL.finditer(plain)}
    plain = _TAIL.sub(lambda found: ";" * len(found[0]), _RANGE.sub(";", plain))
    plain = _IN_BRACKETS.sub(r" -\1", _PRICE_PER.sub(r"\1;", plain))
    found = []
    for amount in amounts_in(plain, mark):
        if (tail := tails.get(amount.end)) and not amount.figure.unit:
            unit = list(_TAILS)[(tail.lastindex or 1) - 1]
            amount = replace(amount, end=tail.end(), figure=replace(amount.figure, unit=unit))
        if plain[amount.start] != text[amount.start]:
            amount = replace(amount, start=amount.start - 1)
        found.append(amount)
    return tuple(found)
