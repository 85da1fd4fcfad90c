"""What kind of thing a label is: a measure, a total, or the name of something."""

import re
from functools import lru_cache

from tieout.text.numbers import FOOTNOTE_MARK
from tieout.text.periods import without_periods
from tieout.text.units import without_units

_ASIDE = re.compile(
    rf"{FOOTNOTE_MARK}|[¹²³⁴⁵⁶⁷⁸⁹®™*†]|\((?:see )?notes? ?\d[^()]*\)?|\((?:un)?audited\)"
    r"|\W*\bcontinued\)?$|^(?:less|add|plus|of ?which|thereof|davon)\b:?|^[-–—•·] ?"
    r"|^(?:note )?[A-Z]?\d{1,2}(?:\.\d+)*(?:[.:)]| [-–—]) |^\(?[a-z]\) "
    r"|^(?:figures|amounts) in\b|(?<= )[$€£¥]$",
    re.I,
)
_MAY_DATE = re.compile(
    r"[\d$€£¥%]|\b(?:year|month|quarter|week|period|half|[mb]illion|thousand|ytd|crore|lakh|jan|feb"
    r"|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|usd|eur|gbp|chf|dollar|yen|pound)",
    re.I,
)
_DATE = re.compile(
    r"(?=.*\d)(?:[\d\W]|fy|cy|[qhmt]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+)++",
    re.I,
)
_WORD = re.compile(r"[^\W_]+")
_NO_PART_OF_A_NAME = frozenset(
    "and the of in total segment segments division business reportable".split()
)
_TOTAL_AROUND = re.compile(r"^(?:sub-?)?total\b\W*|\W+(?:sub-?)?total$", re.I)
_SEGMENT_AFTER = re.compile(r"(?<=\w)(?<!other) (?:(?:operating|business) )?segment$", re.I)

SEGMENTS = re.compile(
    r"(?<!portfolio )(?<!market )(?<!customer )(?<!product )\bsegment(?!s? of the)"
    r"|\bdivision(?:s|al)\b|\bby (?:\w+ )?(?:division|business)\b|\bbusiness (?:units|areas|groups)"
    r"|\blines? of business|(?:unternehmens|geschäfts)bereich|geschäftsfeld",
    re.I,
)
REVENUE = re.compile(
    r"(?<!deferred )(?<!unearned )(?<!cost of )(?<!costs of )(?<!% of )"
    r"\b(?:revenues?|sales|turnover|umsatz(?:erlöse)?)\b"
    r"(?!-type| (?:and marketing|& marketing|tax|growth|cost|commission))",
    re.I,
)
# The lines by which a business is judged.
RESULT = re.compile(
    rf"{REVENUE.pattern}|\b(?:operating|net|gross|segment) \(?(?:income|profit|earnings|loss"
    r"|result)"
    r"|\bebit|\btotal assets|\b(?:profit|income|earnings)\W+(?:loss\W+)?(?:before|from op)"
    r"|ergebnis",
    re.I,
)
_MEASURE = re.compile(
    r"\b(?:revenues?|sales|turnover|income|profits?|earnings|loss(?:es)?|gains?|results?|ebit\w*"
    r"|margins?|expenses?|expenditures?|costs?|charges?|assets|liabilit\w+|equity|goodwill|capex"
    r"|depreciation|amorti[sz]\w+|impairments?|tax(?:es)?|interests?|dividends?|cash|debt|eps"
    r"|borrowings|receivables?|payables?|inventor\w+|balances?|amounts?|values?|net|gross|additions"
    r"|disposals|acquisitions|divestitures|purchases|payments|provisions?|allowances?|accru\w+"
    r"|changes?|variances?|growth|increase|decrease|rates?|ratio|percent(?:age)?|average|number"
    r"|shares?|price|volumes?|backlog|orders|employees|headcount|compensation|restructuring"
    r"|translation|obligations?|carrying|opening|closing|beginning|ending|thereafter|current"
    r"|noncurrent|property|investments|capital(?! markets)|notes?|basic|diluted|yield|useful li\w+"
    r"|\w*umsatz\w*|\w*ergebnis|\w*aufw[ae]nd\w*|\w*erträge|\w*kosten|\w*vermögen\w*|veränderung"
    r"|abschreibungen|investitionen|mitarbeiter|anhang)\b|%",
    re.I,
)
# Heads that say how or when a figure is stated, and nothing of whose it is.
_MANNER = re.compile(
    r"(?:\W|\d|\b(?:(?:un)?audited|as|at|of|or|for|the|to|vs|versus|compared|from|and|in|on"
    r"|end(?:ed)?"
    r"|date|prior|previous(?:ly)?|last|this|fiscal|years?|quarters?|months?|weeks?|period|ytd"
    r"|ltm|ttm"
    r"|yoy|qoq|y|q|h|fy|m|k|bn|e|a|f|b|actuals?|budget|plan|forecast|projected|estimated?|guidance"
    r"|outlook|target|restated|revised|recast|reported|adjusted|underlying|statutory|non|gaap|ifrs"
    r"|pro|forma|constant|currency|historical|less|more|than|within|after|over|later|due|except"
    r"|per|data|where|indicated|figures|first|second|third|fourth|half|full|high|low|ist"
    r"|vorjahr)\b)*",
    re.I,
)
_COMPARISON = re.compile(
    r"%|\b(?:changes?|varia\w+|growth|increase|decrease|amounts?|percent\w*|notes?|margin|average"
    r"|rates?|ratio|mix|impact|effect|per|veränderung|anhang)\b",
    re.I,
)
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?|summe|gesamt|insgesamt|worldwide|ww", re.I)
_WHOLE = re.compile(
    r"(?:the |total )?(?:consolidated(?: totals?| group| entity)?|group(?: total)?|konzern"
    r"|group and (?:parent )?company)|total company|company total|worldwide total|total worldwide",
    re.I,
)


@lru_cache(maxsize=16384)
def bare(label: str) -> str:
    """A label less its footnote marks, numbering, period and units."""
    text = " ".join(_ASIDE.sub(" ", label.replace("_", " ")).split()).strip(" :,")
    if _MAY_DATE.search(text):
        rest = re.sub(r"\(\W*(?:in)?\W*\)", " ", without_periods(without_units(text)))
        if key(rest) != key(text):
            text = " ".join(rest.split()).strip(" ,.:/-–—")
    return text


def is_date(label: str) -> bool:
    """A quick test for the keys of a long table: "2024 Q1", "Jan 2024", "2024-03-31"."""
    return bool(_DATE.fullmatch(label))


def is_manner(head: str) -> bool:
    return bool(_MANNER.fullmatch(head))


@lru_cache(maxsize=16384)
def key(name: str) -> str:
    """The same for each way of printing a name: "Total Oil & Gas segment", "OIL AND GAS"."""
    words = _WORD.findall(name.casefold())
    return "".join(word for word in words if word not in _NO_PART_OF_A_NAME) or "".join(words)


def name_of(label: str) -> str:
    """A member's name: "Cloud" for "Total Cloud segment"."""
    return _SEGMENT_AFTER.sub("", without_total(label))


def without_total(label: str) -> str:
    rest = _TOTAL_AROUND.sub("", label) or label
    return rest[:1].upper() + rest[1:] if rest != label else label


def is_total(label: str) -> bool:
    """Whether it says "Total" and no more."""
    return bool(_TOTAL.fullmatch(label))


def is_totalling(label: str) -> bool:
    return is_total(label) or bool(_TOTAL_AROUND.search(label))


def is_whole(label: str) -> bool:
    return bool(_WHOLE.fullmatch(label))


@lru_cache(maxsize=16384)
def is_measure(label: str) -> bool:
    return bool(_MEASURE.search(label))


def may_be_name(label: str) -> bool:
    """For a label that stands among names. "Property" and "Fixed Income" may be businesses."""
    is_other = RESULT.search(label) or _COMPARISON.search(label) or is_totalling(label)
    return is_name(label) or (is_measure(label) and label.count(" ") < 5 and not is_other)


def is_capitalised_name(label: str) -> bool:
    """ "Income Solutions" may be a business, and "Hedging gains" is none."""
    words = [word for word in _WORD.findall(label) if word not in _NO_PART_OF_A_NAME]
    return len(words) > 1 and all(map(str.istitle, words)) and may_be_name(label)


@lru_cache(maxsize=16384)
def is_name(label: str) -> bool:
    """Whether it could be the name of a part of a company."""
    is_short = 1 < len(key(label)) < 60 and label.count(" ") < 9 and not key(label).isdigit()
    is_other = is_measure(label) or is_total(label) or is_whole(label) or is_manner(label)
    return is_short and not is_other
