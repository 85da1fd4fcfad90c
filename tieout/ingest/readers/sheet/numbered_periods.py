"""Columns that give each row's period as a bare number, such as 2 under "Quarter"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from tieout.ingest.readers.sheet.cells import Line
from tieout.text.date_spelling import MONTHS

_OF_A_CALENDAR = r"(?:(?:fiscal|financial|calendar|posting|report(?:ing)?|accounting)[\W_]?)?"
_NUMBER = r"(?:[\W_]?(?:no\.?|num(?:ber)?|key|id))?"
_YEAR, _MONTH = r"((?:19|20)\d\d)", r"(0[1-9]|1[0-2])"


def _month(number: str) -> str:
    return MONTHS[int(number) - 1].title()


# A header, the form of all that stands under it, and how that is written out.
_NUMBERINGS: tuple[tuple[str, str, Callable[[re.Match[str]], str]], ...] = (
    ("quarter|qtr|q|quartal", r"[1-4]", lambda m: f"Q{m[0]}"),
    ("half|halbjahr", r"[12]", lambda m: f"H{m[0]}"),
    ("month|monat", r"0?[1-9]|1[0-2]", lambda m: _month(m[0])),
    (r"(?:year[\W_]?)?month|monat|periode?", _YEAR + _MONTH, lambda m: f"{_month(m[2])} {m[1]}"),
    ("date|datum", rf"{_YEAR}{_MONTH}([0-3]\d)", lambda m: "-".join(m.groups())),
    ("periode?", r"0?\d|1[0-6]", lambda m: f"Period {m[0]}"),
    ("week|wk|kw", r"[0-5]?\d", lambda m: f"Week {m[0]}"),
)


def with_named_periods(lines: Sequence[Line]) -> Sequence[Line]:
    """The table with such numbers written out: "Q2". They are then no figures."""
    if len(lines) < 2 or lines[0].value_columns:
        return lines
    names = {
        entry.column: found
        for entry in lines[0].entries
        if (found := _names(entry.text, entry.column, lines[1:]))
    }
    if not names:
        return lines
    return [lines[0], *(_named(line, names) for line in lines[1:])]


def _names(header: str, column: int, body: Sequence[Line]) -> dict[str, str]:
    for name, form, spelling in _NUMBERINGS:
        if re.fullmatch(f"{_OF_A_CALENDAR}(?:{name}){_NUMBER}", header, re.I):
            texts = {e.text for line in body for e in line.entries if e.column == column}
            numbers = [text for text in texts if text[0].isdigit()]
            if all(found := [re.fullmatch(form, text) for text in numbers]):
                return {match[0]: spelling(match) for match in found if match}
    return {}


def _named(line: Line, names: dict[int, dict[str, str]]) -> Line:
    return Line(
        [
            replace(entry, text=name, stored=None)
            if entry.column in names and (name := names[entry.column].get(entry.text))
            else entry
            for entry in line.entries
        ]
    )
