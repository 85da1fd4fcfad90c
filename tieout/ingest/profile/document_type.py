"""What kind of document this is, by what it calls itself first."""

import re
from collections.abc import Sequence

from tieout.ingest.profile.wording import Wording

_FORM = re.compile(r"(?:\bform ?|^|document type\W+|\d )(10|8|6|20|40)[- ]?([KQF])\b", re.I | re.M)
_REFERS = re.compile(r"\b(?:on|our|its|the|a) [Ff]orm\b")
_FORMS = {"10-K", "10-Q", "8-K", "6-K", "20-F", "40-F"}
_TYPES = {
    "key information document": r"key (?:investor )?information document|basisinformationsblatt",
    "fact sheet": r"fact ?sheet|product sheet|fund facts|key facts",
    "prospectus": r"prospectus|verkaufsprospekt",
    "earnings release": r"(?:earnings|press|news) release|^earnings$|\bearnings call"
    r"|\b(?:reports|announce[sd])\b.{0,60}\bresults|pressemitteilung",
    "interim report": r"(?:interim|quarterly|half[- ]year(?:ly)?) (?:financial )?(?:report|results)"
    r"|^(?:first|second|third)[- ]quarter (?:\d{4} )?report"
    r"|(?:zwischen|quartals|halbjahres(?:finanz)?)(?:bericht|mitteilung)",
    "annual report": r"annual (?:report|review)|geschäftsbericht|jahresbericht|rapport annuel",
    "financial statements": r"financial statements|(?:annual|abbreviated|statutory) accounts"
    r"|(?:jahres|konzern)abschluss",
    "terms": r"terms (?:and|&) conditions|geschäftsbedingungen",
}
_PATTERNS = {name: re.compile(pattern, re.I) for name, pattern in _TYPES.items()}
_FUND_COSTS = re.compile(
    r"(?i:ongoing charges?|laufende kosten)|(?s:\b(?:ETF|[Ff]und)\b.{0,3000}[Ee]xpense ratio)"
)
_LONGEST_TITLE = 150
_LEAD_LINES = 5


def document_type(opening: Sequence[str]) -> str | None:
    """Past the first lines only titles count: running text names other documents."""
    titles = [t for at, t in enumerate(opening) if at < _LEAD_LINES or len(t) < _LONGEST_TITLE]
    labels = " \n".join(text for text in titles if not _REFERS.search(text))
    forms = (f"{number}-{letter}".upper() for number, letter in _FORM.findall(labels))
    if form := next((form for form in forms if form in _FORMS), None):
        return form
    named = (name for t in titles for name, pattern in _PATTERNS.items() if pattern.search(t))
    return next(named, None)


def fund_sheet(wording: Wording, pages: int) -> str | None:
    """It seldom calls itself one, but is short and says what the fund costs."""
    return "fact sheet" if pages <= 4 and _FUND_COSTS.search(wording.text) else None
