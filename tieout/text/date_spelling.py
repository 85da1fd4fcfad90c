"""Dates and periods in any notation or language, respelled in the English that `periods` reads."""

import re
from collections.abc import Callable
from functools import lru_cache

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
# German, French, Spanish, Italian, Portuguese, Dutch and Nordic, where they differ from English.
_FOREIGN_NAMES = (
    "januar jänner janvier janv enero gennaio janeiro januari",
    "februar février fevrier févr febrero febbraio fevereiro februari",
    "märz maerz mär mrz mars marzo março maart mrt marts",
    "avril avr abril aprile",
    "mai mayo maggio maio mei maj",
    "juni juin junio giugno junho",
    "juli juillet juil julio luglio julho",
    "août aout agosto augustus augusti",
    "septembre septiembre settembre setembro",
    "oktober okt octobre octubre ottobre outubro",
    "novembre noviembre novembro",
    "dezember dez décembre decembre déc diciembre dic dicembre dezembro desember",
)
_FOREIGN = {
    name: month
    for month, names in zip(MONTHS, _FOREIGN_NAMES, strict=True)
    for name in names.split()
}
_ANY_MONTH = rf"(?:{'|'.join(_FOREIGN)}|{MONTH})"
_YEAR = r"(?:19|20)\d\d"
_QUARTER = r"(?:quartal|trimestre|kwartaal|kvartal(?:et)?|kv\.?)"
_HALF = r"(?:halbjahr|hj|semestre|halfjaar|halvår(?:et)?)"
_ORDINALS = (
    r"erste[nsr]?|premier|prim(?:er|o)|eerste|första|første",
    r"zweite[nsr]?|deuxième|secondo?|segundo|tweede|andra|andet|andre",
    r"dritte[nsr]?|troisième|tercer|terzo|derde|tredje",
    r"vierte[nsr]?|quatrième|[cq]uarto|vierde|fjärde|fjerde",
)
_ORDINAL = rf"(?:[1-4](?:\.|º|°|er|e|ème)?|{'|'.join(_ORDINALS)})"
_FORECASTS = {"E": "estimated", "F": "forecast", "B": "budget", "P": "planned"}
# A search that ignores case takes these for "s", "i" and "k", and `str.lower` does not.
_LOOKALIKES = str.maketrans("\u017f\u0131\u0130\u212a", "siIK")
_LAST_SHORT_YEAR = 69

Spellings = tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...]


@lru_cache(maxsize=1024)
def respelled(text: str) -> str:
    """ "31.12.2023" and "31. Dezember 2023" as "dec 31, 2023"; "2Q23" as "Q2 FY2023"."""
    text = text if text.isascii() else text.translate(_LOOKALIKES)
    for cue, rules in _RULES:
        for pattern, respelling in rules if cue.search(text.lower()) else ():
            text = pattern.sub(respelling, text)
    return text


def month_named(text: str) -> int | None:
    """The number of the month, where a text is its name and no more."""
    name = _month(text).lower()
    return MONTHS.index(name[:3]) + 1 if re.fullmatch(MONTH, name) else None


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year <= _LAST_SHORT_YEAR else 1900)


def _date(match: re.Match[str]) -> str:
    """From digits, of which the groups say which is which."""
    day, month, year = int(match["day"]), int(match["month"]), match.groupdict().get("year")
    if not (1 <= month <= 12 and 1 <= day <= 31):
        return match[0]
    return f"{MONTHS[month - 1]} {day}" + (f", {_full_year(year)}" if year else "")


def _date_in_either_order(match: re.Match[str]) -> str:
    first, second, year = int(match[1]), int(match[3]), _full_year(match[4])
    month, day = sorted((first, second))
    if not (1 <= month <= 12 and day <= 31):
        return match[0]
    if month < day <= 12:
        return str(year)  # 01/02/2024 could be either day.
    return f"{MONTHS[month - 1]} {day}, {year}"


def _month(name: str) -> str:
    return _FOREIGN.get(name.lower(), name)


def _month_of_digits(match: re.Match[str]) -> str:
    year, month = int(match["year"]), int(match["month"])
    is_split_year = match[0].startswith(match["year"]) and (year + 1) % 100 == month
    return match[0] if is_split_year else f"{MONTHS[month - 1]} {year}"


def _rank(ordinal: str) -> str:
    ranks = (n for n, words in enumerate(_ORDINALS, 1) if re.fullmatch(words, ordinal, re.I))
    return str(next(ranks, ordinal[0]))


_DATES_IN_DIGITS: Spellings = (
    (
        rf"\b(?P<year>{_YEAR})(?:([-/.])|年)(?P<month>\d\d?)(?:\2|月)(?P<day>\d\d?)"
        r"(?:日|(?:[T ]00:00(?::00)?Z?)?\b)",
        _date,
    ),
    (rf"(?<![\w.])(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>{_YEAR})\b", _date),
    (r"(?<![\w.])(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d\d)\b(?![.,]\d)", _date),
    # "2.3.14" may as well number a section, so short dates need a day that sections seldom reach.
    (
        r"(?<![\w.])(?P<day>1[3-9]|2\d|3[01]|1(?=\.(?:[147]|10)\.))\.(?P<month>\d\d?)"
        r"\.(?P<year>1[5-9]|[23]\d)\b(?![.,]\d)",
        _date,
    ),
    (r"(?<![\w.])(?P<day>0?1|3[01]|2[89])\.(?P<month>\d\d?)\.(?!\d)", _date),
    (rf"(?<![\w./])(\d\d?)([-/.])(\d\d?)\2({_YEAR}|(?<=/)\d\d)\b(?!/)", _date_in_either_order),
    (
        rf"(?<![\w./])(0?[1-9]|1[0-2]) ?[-–] ?(0?[1-9]|1[0-2]) ?/ ?({_YEAR})\b",
        lambda m: f"{MONTHS[int(m[1]) - 1]} - {MONTHS[int(m[2]) - 1]} {m[3]}",
    ),
    (rf"(?<![\w./-])(?P<month>0[1-9]|1[0-2])/(?P<year>{_YEAR})\b", _month_of_digits),
    (rf"\b(?P<year>{_YEAR})[-/M](?P<month>0[1-9]|1[0-2])\b(?![-/.]\d)", _month_of_digits),
)
# A foreign name counts only beside a day or a year: "Mars" is also a company.
_MONTHS_BY_NAME: Spellings = (
    (
        rf"\b(\d\d?)(?:([-/ ])({_ANY_MONTH})\2|({MONTH}))(\d\d)\b(?![,.:]\d|, {_YEAR})"
        rf"|\b(\d\d?)(?:[-/]({_ANY_MONTH})[-/]|({MONTH}))({_YEAR})\b",
        lambda m: (
            f"{_month(m[3] or m[4] or m[7] or m[8])} {m[1] or m[6]}, {_full_year(m[5] or m[9])}"
        ),
    ),
    (
        rf"\b(\d\d?)(?:\.|er|º)? ?(?:de )?({_ANY_MONTH})\b(?: del?(?= {_YEAR}))?",
        lambda m: f"{m[1]} {_month(m[2])}",
    ),
    (
        rf"\b(?:({_ANY_MONTH})\.? ?(?:[-–]|bis) ?)?(?!(?-i:Mars|Mayo) )({_ANY_MONTH})\.?"
        rf"(?: de |[ -])?(?={_YEAR}\b)",
        lambda m: f"{_month(m[1])} - {_month(m[2])} " if m[1] else f"{_month(m[2])} ",
    ),
    (
        rf"\b({_ANY_MONTH})(?:-| ?['’])(\d\d)\b(?!-|,? {_YEAR})",
        lambda m: f"{_month(m[1])} {_full_year(m[2])}",
    ),
    (rf"\b({MONTH})-(\d\d?)-(?={_YEAR}\b)", r"\1 \2, "),
    (
        rf"\b({MONTH}\.? \d\d?,|{MONTH} - {MONTH}) ['’]?(\d\d)$",
        lambda m: f"{m[1]} {_full_year(m[2])}",
    ),
    (rf"(?<=\d),(?={_YEAR}\b)", ", "),
)
_PARTS_OF_YEARS: Spellings = (
    (rf"\b({_ORDINAL}) ?{_QUARTER}\b(?: de(?= \d))?", lambda m: f"Q{_rank(m[1])}"),
    (rf"\b({_ORDINAL}) ?{_HALF}\b(?: de(?= \d))?", lambda m: f"H{_rank(m[1])}"),
    (rf"\b(?:{_QUARTER}|quarter|qtr\.?) ?([1-4])\b(?![.,]\d| {MONTH})", r"Q\1"),
    (r"\b(?-i:([1-4])Q|([12])H)(?=FY|\d\d|\b)", lambda m: f"Q{m[1]}" if m[1] else f"H{m[2]}"),
    (r"\b(?-i:HY)(?=\d\d|\b)", "H1"),
    (rf"\b(?-i:T([1-4]))(?= {_YEAR})", r"Q\1"),
    (rf"\b(?-i:S([12]))(?= {_YEAR})", r"H\1"),
    (r"\bQ1 ?[-–] ?Q?([2-4])\b", lambda m: f"{3 * int(m[1])} months"),
    (
        rf"\b(Q[1-4]|H[12]|(?:6|9|12)M)[ /-]?['’]?(\d\d)(?=[AEFBP]?\b)(?![.,]\d|%| {MONTH})",
        lambda m: f"{m[1]} FY{_full_year(m[2])}",
    ),
    (rf"\b(?-i:(6|9|12)M) ?(?=FY|{_YEAR})", r"\1 months "),
    (rf"\b(Q[1-4]|H[12])[/-]?(?=FY|{_YEAR})", r"\1 "),
    (r"(?<=\d\d)[/-]?(Q[1-4]|H[12])\b", r" \1"),
    (
        r"\bQ([2-4])((?: \S+)? YTD)\b|\b(YTD) Q([2-4])\b",
        lambda m: f"{3 * int(m[1] or m[4])} months {m[2] or m[3]}",
    ),
)
_YEARS: Spellings = (
    (r"\b(?:geschäftsjahr(?:es)?|GJ|exercice|ejercicio|esercizio|boekjaar)(?= ?\d)", "FY"),
    (r"\b(?:gesamtjahr|helår(?:et)?)\b", "full year"),
    (r"\b(?:F\.Y\.|FYE)(?= ?\d)", "FY"),
    (
        rf"\b(FY|fiscal) ?['’]?(\d\d)(?=[AEFBP]?\b)(?![.,]\d|\.? {MONTH}\b)",
        lambda m: f"FY{_full_year(m[2])}",
    ),
    (rf"\b(FY ?{_YEAR})[-–](?=20\d\d\b)", r"\1/"),
    (r"\b(?-i:CY) ?(\d\d|\d{4})(?=[AEFBP]?\b)", lambda m: str(_full_year(m[1]))),
    (rf"(?<![\d$€£.,])({_YEAR})([EFBP])\b", lambda m: f"{m[1]} {_FORECASTS[m[2].upper()]}"),
)
_MONTH_STEMS = "|".join(sorted({name[:3] for name in (*MONTHS, *_FOREIGN)}))
# Each group is tried only on a text that, in lower case, has its cue. Most have none.
_RULES = [
    (re.compile(cue), [(re.compile(pattern, re.I), new) for pattern, new in spellings])
    for cue, spellings in (
        (r"\d ?[-–/.年m]", _DATES_IN_DIGITS),
        (rf"(?<![a-z])(?:{_MONTH_STEMS})|\d(?:er|de)|\d,(?:19|20)", _MONTHS_BY_NAME),
        (r"q(?!u[ei])|[hts][1-4]|\d[hm]|mestre|k[vw]|hal[bfv]|h[jy]", _PARTS_OF_YEARS),
        (r"f\.?y|fiscal|cy|gj|ja[ha]r|erci[cz]|helår|\d[efbp]", _YEARS),
    )
]
