"""The years, day, quarter and length that a respelled text gives."""

import re

from tieout.text.date_spelling import MONTH, MONTHS

_COUNTS = {"three": 3, "six": 6, "nine": 9, "twelve": 12}
_WEEKS = {"thirteen": 13, "twenty-six": 26, "thirty-nine": 39, "fifty-two": 52, "fifty-three": 53}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}

_DAY = re.compile(
    rf"\b(?:(?P<month>{MONTH})\.?\s*(?P<day>\d\d?)(?:st|nd|rd|th)?(?!\d)"
    rf"|(?P<day_first>\d\d?)(?:st|nd|rd|th)?\.?\s+(?P<month_last>{MONTH})\b)",
    re.I,
)
_MONTH_ALONE = re.compile(
    rf"\b(?P<before_year>{MONTH})\.?(?=,?\s+(?:19|20)\d\d\b)"
    rf"|(?:(?<=ended )|(?<=as of )|(?<=\bat )|(?<=month of ))(?P<ended>{MONTH})\b",
    re.I,
)
_YEAR = re.compile(
    r"(?<![\w$€£.])(?<!\d,\d)(?:FY\s?)?(?P<full>(?:19|20)\d\d)"
    r"(?:[/–-](?P<next>\d\d)(?![\d/-])|/(?P<next_full>20\d\d))?A?\b(?![.,]\d)",
    re.I,
)
_QUARTER = re.compile(
    r"\bQ([1-4])\b"
    rf"|\b(?:({'|'.join(_ORDINALS)})|([1-4])(?:st|nd|rd|th))[\s-]+(?:fiscal\s+)?(?:quarter|qtr)\b",
    re.I,
)
_LENGTH = re.compile(
    rf"\b(?:(?:first\s+)?(?P<months>{'|'.join(_COUNTS)}|3|6|9|12)[\s-]+(?:fiscal\s+)?mon(?:ths?|ate)"
    rf"|(?P<weeks>{'|'.join(_WEEKS)}|1[2-7]|2[4-8]|3[69]|40|5[23])[\s-]+weeks?"
    r"|(?P<half>H1|first[\s-]half|half[\s-]year)"
    r"|(?P<quarter>quarters?(?:ly\s+period)?\s+end(?:ed|ing))"
    r"|(?P<month>(?:one[\s-]|(?<!\w[\s-])|(?<=the ))month(?:\s+period)?\s+end(?:ed|ing)|month\s+of)"
    r"|(?P<year>years?\s+(?:end(?:ed|ing)|to)(?![\s-]+date)|full[\s-]year))\b",
    re.I,
)
_TRAILING_YEAR = re.compile(r"\b[LT]TM\b")
SECOND_HALF = re.compile(r"\b(?:H2|second[\s-]half)\b", re.I)


def years_in(text: str) -> tuple[int, ...]:
    years = []
    for match in _YEAR.finditer(text):
        year, following = int(match["full"]), match["next"] or match["next_full"]
        if following and int(following) % 100 != (year + 1) % 100:
            years += [year, year - year % 100 + int(following) % 100]
        else:
            years.append(year + bool(following))
    return tuple(dict.fromkeys(years))


def day_in(text: str) -> tuple[int, int] | None:
    if match := _DAY.search(text):
        month, day = match["month"] or match["month_last"], match["day"] or match["day_first"]
    elif match := _MONTH_ALONE.search(text):
        month, day = match["before_year"] or match["ended"], "0"
    else:
        return None
    return MONTHS.index(month[:3].lower()) + 1, int(day)


def quarter_in(text: str) -> int | None:
    """A second half has the fourth, in which it ends."""
    if not (match := _QUARTER.search(text)):
        return 4 if SECOND_HALF.search(text) else None
    return _ORDINALS[match[2].lower()] if match[2] else int(match[1] or match[3])


def length_in(text: str) -> tuple[int | None, int | None]:
    """In months, and in days where it is given in weeks."""
    if not (match := _LENGTH.search(text)):
        # These words stay in the label, where they tell it from the first half or the year.
        if _TRAILING_YEAR.search(text):
            return 12, None
        return (6 if SECOND_HALF.search(text) else None), None
    if count := match["months"]:
        return _COUNTS.get(count.lower()) or int(count), None
    if count := match["weeks"]:
        weeks = _WEEKS.get(count.lower()) or int(count)
        return 3 * round(weeks / 13), 7 * weeks
    if match["month"]:
        return 1, None
    return (6 if match["half"] else 3 if match["quarter"] else 12), None


def without_pieces(text: str) -> str:
    for pattern in (_DAY, _MONTH_ALONE, _QUARTER, _LENGTH, _YEAR):
        text = pattern.sub(" ", text)
    return text
