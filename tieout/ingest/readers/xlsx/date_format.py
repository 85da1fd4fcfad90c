"""A stored date under its format."""

from datetime import datetime, timedelta
from decimal import Decimal

from tieout.ingest.readers.xlsx.format_code import Section
from tieout.text.clean import tidy
from tieout.text.periods import read_parts

_MONTHS = (
    "January February March April May June July August September October November December".split()
)
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_SECONDS_A_DAY = 24 * 60 * 60


def show_date(serial: Decimal, section: Section, epoch: datetime) -> str | None:
    """None if no date has this number. A date that could be misread is given as 2024-02-01."""
    try:
        elapsed = timedelta(seconds=round(serial * _SECONDS_A_DAY))
        moment = epoch + elapsed
    except OverflowError:
        return None
    if serial < 0:
        return None
    codes = _with_minutes([code.lower() for code in section.texts("date")])
    has_meridiem = any("/" in code for code in codes)
    fields = (_field(code, moment, elapsed, has_meridiem=has_meridiem) for code in codes)
    text = tidy("".join(next(fields) if kind == "date" else text for kind, text in section.tokens))
    shown, read = {code[0] for code in codes}, read_parts(text)
    if shown >= set("ymd") and (read.end != moment.date() or not {"mmm", "mmmm"} & set(codes)):
        has_time = "h" in shown and elapsed.seconds
        return moment.isoformat(" ") if has_time else moment.date().isoformat()
    if shown == set("ym") and (read.years, read.day) != ((moment.year,), (moment.month, 0)):
        return f"{_MONTHS[moment.month - 1][:3]} {moment.year}"
    return text


def _with_minutes(codes: list[str]) -> list[str]:
    """An "m" after hours or before seconds means minutes, for which "n" stands here."""
    return [
        code.replace("m", "n") if code in ("m", "mm") and ("h" in before or "s" in after) else code
        for before, code, after in zip(["", *codes], codes, [*codes[1:], ""], strict=False)
    ]


def _field(code: str, moment: datetime, elapsed: timedelta, *, has_meridiem: bool) -> str:
    letter, width = code[0], len(code)
    if letter == "[":
        return str(int(elapsed.total_seconds()) // {"h": 3600, "m": 60, "s": 1}[code[1]])
    if letter == "a":
        return "AM" if moment.hour < 12 else "PM"
    if letter == "y":
        return str(moment.year)[-2 if width <= 2 else 0 :]
    if letter in "md" and width > 2:
        name = _MONTHS[moment.month - 1] if letter == "m" else _DAYS[moment.weekday()]
        return name if width == 4 else name[:3]
    hour = (moment.hour % 12 or 12) if has_meridiem else moment.hour
    numbers = {
        "m": moment.month,
        "d": moment.day,
        "h": hour,
        "n": moment.minute,
        "s": moment.second,
    }
    return str(numbers[letter]).zfill(min(width, 2))
