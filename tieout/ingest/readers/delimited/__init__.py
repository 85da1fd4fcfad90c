"""CSV and TSV, with whichever delimiter they were saved. A file is one sheet, and one page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from tieout.ingest.readers import Reading, UnreadableError
from tieout.ingest.readers.decode import decode
from tieout.ingest.readers.delimited.records import Record, records
from tieout.ingest.readers.delimited.stray_commas import without_stray_commas
from tieout.ingest.readers.plain_text import text_reading
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.sheet import sheet_blocks
from tieout.ingest.readers.sheet.cells import address, text_entry
from tieout.ingest.readers.size import check_size
from tieout.ingest.tables.entries import Entry

PAGE = 1
# Of those that cut the rows about equally well, the one that is rarest in text is meant.
_DELIMITERS = "\t;|,"
_ABOUT_EQUAL = 0.7
_SAMPLE_ROWS = 200
_ROWS_A_REPORT = 5000
_STATED = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.I)
# What keeps a spreadsheet from computing or reformatting a field: ="0042" and '-5.
_GUARD = re.compile(r"""="(.*)"|'([-+=@(].*|[\d.,]{4,})""", re.S)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
# Copied from a chat or a README, with Markdown's fence. The first line still counts in addresses.
_FENCED = re.compile(r"```\w*(\n.*\n)```\s*", re.S)
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3})")
_COLUMN_GAP = re.compile(r"[^\s,] {2,}[^\s,]")


class DelimitedReader:
    version = "delimited/3"

    def read(self, content: bytes) -> Reading:
        text = decode(content, "CSV")
        if fenced := _FENCED.fullmatch(text):
            text = fenced[1]
        if _JSON.match(text):
            raise UnreadableError("the file is JSON, not CSV; is it misnamed?")
        stated = _STATED.match(text)
        delimiter = stated[1] if stated else _delimiter(text)
        if not stated and delimiter == "," and _is_aligned(text):
            return text_reading(text)
        # A spreadsheet does not show the "sep=" line, nor count it in addresses.
        rows: Iterable[Record] = islice(records(text, delimiter), bool(stated), None)
        if delimiter == ",":
            rows = without_stray_commas(rows)
        if not (blocks := sheet_blocks(PAGE, _without_index(list(_entries(rows))))):
            raise UnreadableError("the file is empty: it holds no text")
        return Reading(PAGE, blocks)


def _delimiter(text: str) -> str:
    scores = {delimiter: _score(text, delimiter) for delimiter in _DELIMITERS}
    enough = max(_ABOUT_EQUAL * max(scores.values()), 1)
    return next((delimiter for delimiter in _DELIMITERS if scores[delimiter] >= enough), ",")


def _is_aligned(text: str) -> bool:
    """Whether spaces make the columns, and commas stand only in figures and labels."""
    lines = text.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]
    with_commas = sum("," in _THOUSANDS_COMMA.sub("", line) for line in lines)
    return sum(bool(_COLUMN_GAP.search(line)) for line in lines) > 2 * with_commas


def _score(text: str, delimiter: str) -> int:
    """How many of the first rows it cuts, counting double those of the commonest width."""
    widths: Counter[int] = Counter()
    with suppress(UnreadableError):
        filled = (record for record in records(text, delimiter) if record.fields != [""])
        for record in islice(filled, _SAMPLE_ROWS):
            if len(record.fields) > 1:
                widths[len(record.fields)] += 1
    return widths.total() + max(widths.values(), default=0)


def _entries(rows: Iterable[Record]) -> Iterator[Entry]:
    count = 0
    for row, record in enumerate(rows):
        for column, field in enumerate(record.fields):
            if field and (guarded := _GUARD.fullmatch(field)):
                field = guarded[1] or guarded[2] or ""
            if field and (entry := text_entry(row, column, field, address(row, column))):
                count += 1
                yield entry
        check_size(cells=count)
        if row % _ROWS_A_REPORT == 0:
            report_progress(0, PAGE)


def _without_index(entries: list[Entry]) -> list[Entry]:
    """pandas numbers the rows from 0, in a first column that has no header."""
    index = [entry for entry in entries if entry.column == 0]
    is_index = len(index) > 1 and all(
        e.row == at + 1 and e.text == str(at) for at, e in enumerate(index)
    )
    return [entry for entry in entries if entry.column] if is_index else entries
