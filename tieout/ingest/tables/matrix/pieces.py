"""A table's entries in lines, each figure joined to the signs that stand in cells of their own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tieout.ingest.tables.entries import Entry
from tieout.text.numbers import FOOTNOTE_MARK, looks_like_figure
from tieout.text.periods import is_period
from tieout.text.units import CURRENCY, is_unit_note, without_units

_OPENER = re.compile(rf"{CURRENCY}\s*\(?|\(\s*{CURRENCY}?")
_CLOSER = re.compile(rf"(?:(?:\)\s*)?(?:%|bps?|pts?|x)\s*\)?|\))(?:\s*{FOOTNOTE_MARK})?")
_LONE_MARK = re.compile(r"\([a-z]\)|[*†‡⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_TRAILING_MARKS = re.compile(rf"(?:\s*{FOOTNOTE_MARK}){{1,3}}$")
# Most cells are these, and need not meet the slower, full grammar of figures.
_PLAIN_AMOUNT = re.compile(r"-?(?!(?:19|20)\d\d(?!\d))[1-9]\d*(?:,\d{3})*(?:\.\d\d?)?")
_YEAR_OR_THOUSANDS = re.compile(r"(?<![\d,])(?:19|20)\d\d(?!\d)|(?<![\d,.])000|\d\.\d\d?\.\d\d")
_YEAR_AND_UNIT = re.compile(rf"20[0-4]\d (?:{CURRENCY})")
_LONE_UNIT = re.compile(rf"\(?(?:in )?(?:{CURRENCY}|%)\)?|\((?:un)?audited\)", re.I)


@dataclass(slots=True)
class Piece:
    """An entry with its signs, over the source's columns from `start` up to `stop`."""

    entry: Entry
    text: str
    start: int
    stop: int
    is_value: bool


Line = list[Piece]


def read_lines(entries: Iterable[Entry]) -> list[Line]:
    """The rows that hold any text, from the top."""
    rows: dict[int, Line] = defaultdict(list)
    for entry in entries:
        if entry.text:
            stop = entry.column + entry.columns
            rows[entry.row].append(Piece(entry, entry.text, entry.column, stop, _is_value(entry)))
    lines = [sorted(rows[row], key=lambda piece: piece.start) for row in sorted(rows)]
    _unmark_years_with_units(lines)
    narrow = (piece for line in lines for piece in line if piece.entry.columns == 1)
    taken = {
        piece.start for piece in narrow if piece.text[-1].isdigit() or not _is_sign(piece.text)
    }
    return [_with_signs(line, taken) for line in lines]


def row_of(line: Line) -> int:
    return line[0].entry.row


@lru_cache(maxsize=4096)
def names_period(text: str) -> bool:
    """Whether a text is a period, perhaps with units or a footnote mark: "2023 £m (1)"."""
    return len(text) < 100 and is_period(without_units(_TRAILING_MARKS.sub("", text)))


@lru_cache(maxsize=4096)
def names_units(text: str) -> bool:
    return len(text) < 200 and (is_unit_note(text) or bool(_LONE_UNIT.fullmatch(text)))


def texts_of(pieces: Sequence[Piece]) -> list[str]:
    return [piece.text for piece in pieces]


def is_amount(text: str) -> bool:
    """Whether a text is a figure or holds one's place, and is not "2023" or "£000"."""
    return bool(_PLAIN_AMOUNT.fullmatch(text)) or (looks_like_figure(text) and not _may_head(text))


def _is_value(entry: Entry) -> bool:
    return bool(entry.xbrl or is_amount(entry.text) or (entry.stored and not _may_head(entry.text)))


def _unmark_years_with_units(lines: Sequence[Line]) -> None:
    """ "2024 USD" could be an amount, but heads a column in the first line that has any."""
    first = next((line for line in lines[:-1] if any(piece.is_value for piece in line)), [])
    values = [piece for piece in first if piece.is_value]
    if all(
        _YEAR_AND_UNIT.fullmatch(p.text) and not p.entry.xbrl and not p.entry.stored for p in values
    ):
        for piece in values:
            piece.is_value = False


def _may_head(text: str) -> bool:
    if not _YEAR_OR_THOUSANDS.search(text):
        return False
    return is_period(_TRAILING_MARKS.sub("", text)) or is_unit_note(text)


def _is_sign(text: str) -> bool:
    return len(text) < 10 and (_is_appendage(text) or bool(_OPENER.fullmatch(text)))


def _is_appendage(text: str) -> bool:
    return len(text) < 10 and bool(_CLOSER.fullmatch(text) or _LONE_MARK.fullmatch(text))


def _with_signs(line: Line, taken: set[int]) -> Line:
    """`taken` are the columns that hold more than signs: a "*" there stands for a figure."""
    joined: Line = []
    for piece in line:
        last = joined[-1] if joined else None
        if last is None:
            joined.append(piece)
        elif not last.is_value and _opens(last, piece, taken, is_first=len(joined) == 1):
            piece.text, piece.start, piece.is_value = last.text + piece.text, last.start, True
            joined[-1] = piece
        elif _is_appendage(piece.text) and _belongs_to(last, piece, taken):
            last.text += f" {piece.text}" if piece.text[0] == "(" else piece.text
            last.is_value = last.is_value or bool(_CLOSER.fullmatch(piece.text))
        else:
            joined.append(piece)
    return joined


def _opens(sign: Piece, piece: Piece, taken: set[int], *, is_first: bool) -> bool:
    """ "EUR" may be a label or a cell of its own, and "€" before "2023" a header's corner."""
    if not _OPENER.fullmatch(sign.text):
        return False
    if sign.text.isalpha():
        return piece.is_value and not is_first and sign.start not in taken
    return piece.is_value or (not is_first and piece.text.isdigit())


def _belongs_to(last: Piece, appendage: Piece, taken: set[int]) -> bool:
    if _LONE_MARK.fullmatch(appendage.text):
        return appendage.start not in taken or not re.match(r"[*†‡(]", appendage.text)
    if appendage.text[0] == ")":
        return last.text.count("(") > last.text.count(")")
    # In a header, "2023" and "%" head a column each.
    return last.is_value and (appendage.text[0] == "%" or appendage.start not in taken)
