"""A stored date under its format."""

import re
from dataclasses import replace
from datetime import datetime, time, timedelta
from decimal import Decimal

from tieout.ingest.readers.workbook.format_code import Section, sections
from tieout.ingest.readers.workbook.style import Style
from tieout.text.clean import tidy
from tieout.text.periods import read_parts

EPOCH_1900 = datetime(1899, 12, 30)
EPOCH_1904 = datetime(1904, 1, 1)

_MONTHS = (
    "January February March April May June July August September October November December".split()
)
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_SECONDS_A_DAY = 24 * 60 * 60
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


def as_dated(moment: str, epoch: datetime, style: Style) -> tuple[Decimal, Style]:
    """The serial number of an ISO date, time of day or duration, and a style that shows it so."""
    moment, code = moment.strip(), "[h]:mm:ss"
    if duration := _DURATION.fullmatch(moment):
        days, hours, minutes, seconds = (float(part or 0) for part in duration.groups()[1:])
        elapsed = timedelta(days, seconds, hours=hours, minutes=minutes)
        elapsed = -elapsed if duration[1] else elapsed
    elif re.match(r"T?\d\d:", moment):
        elapsed = datetime.combine(epoch, time.fromisoformat(moment), None) - epoch
    else:
        elapsed = datetime.fromisoformat(moment).replace(tzinfo=None) - epoch
        code = "yyyy-mm-dd h:mm:ss"
    if sections(style.code)[0].shows_number:
        style = replace(style, code=code)
    return Decimal(str(elapsed / timedelta(days=1))), style


def show_date(serial: Decimal, section: Section, epoch: datetime) -> str | None:
    """None if no date has this number. A date that could be misread is given as 2024-02-01.

    The year of an era, as in `ggge`, is given as the Western year.
    """
    try:
        elapsed = timedelta(seconds=round(serial * _SECONDS_A_DAY))
        moment = epoch + elapsed
    except OverflowError:
        return None
    if serial < 0:
        return None
    codes = _with_minutes([re.sub("^e+", "yyyy", code.lower()) for code in section.texts("date")])
    has_meridiem = any("/" in code for code in codes)
    fields = (_field(code, moment, elapsed, has_meridiem=has_meridiem) for code in codes)
    text = tidy("".join(next(fields) if kind == "date" else text for kind, text in section.tokens))
    shown, read = {code[0] for code in codes}, read_parts(text)
    if shown >= set("ymd") and (read.end != moment.date() or not {"mmm", "mmmm"} & set(codes)):
        has_time = "h" in shown and elapsed.seconds
        return moment.isoformat(" ") if has_time else moment.date().isoformat()
    month, is_like_a_figure = _MONTHS[moment.month - 1][:3], re.fullmatch(r"\d+[.,]\d+", text)
    is_read_right = (read.years, read.day) == ((moment.year,), (moment.month, 0))
    if shown - {"g"} == set("ym") and (is_like_a_figure or not is_read_right):
        return f"{month} {moment.year}"
    if shown == set("md") and is_like_a_figure:
        return f"{moment.day} {month}"
    return text


def _with_minutes(codes: list[str]) -> list[str]:
    """An "m" after hours or before seconds means minutes, for which "n" stands here."""
    return [
        code.replace("m", "n") if code in ("m", "mm") and ("h" in before or "s" in after) else code
        for before, code, after in zip(["", *codes], codes, [*codes[1:], ""], strict=False)
    ]


def _field(code: str, moment: datetime, elapsed: timedelta, *, has_meridiem: bool) -> str:
    letter, width = code[0], len(code)
    if letter == "g":
        return ""
    if code == "[q]":  # Only OpenDocument has it.
        return f"Q{(moment.month + 2) // 3}"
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
