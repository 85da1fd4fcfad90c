"""Rows under named columns, in JSON Lines, CSV or XLSX. Every fault has a line number."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from tieout.domain.errors import InputError
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.decode import decode
from tieout.jsonl import read_lines
from tieout.output import Output
from tieout.text.clean import storable

_JSON_LINES, _DELIMITED = (".jsonl", ".ndjson", ".json"), (".csv", ".tsv", ".txt")
# A spreadsheet runs a text that starts with one of these.
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_LONGEST_FIELD = 2**24
_WIDEST_COLUMN = 60


@dataclass(frozen=True, slots=True)
class Row:
    """Its empty fields are left out. `place` is its file and line."""

    place: str
    line: int
    fields: dict[str, Any]

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def text(self, column: str) -> str | None:
        value = self.fields.get(column)
        if isinstance(value, list | dict):
            raise self.fault(f'"{column}" must be text')
        if isinstance(value, bool):
            return "yes" if value else "no"
        return None if value is None else storable(str(value)).strip()

    def joined(self, column: str) -> str | None:
        """Text, or a list of texts as one."""
        value = self.fields.get(column)
        if isinstance(value, list):
            return storable("; ".join(map(str, value))) or None
        return self.text(column)

    def required(self, column: str) -> str:
        if not (text := self.text(column)):
            raise self.fault(f'"{column}" is missing, or is not text')
        return text

    def items(self, column: str, separator: str = r"[;|\n]") -> list[Any]:
        """A list, which a spreadsheet gives as JSON or with separators."""
        value = self.fields.get(column, [])
        if isinstance(value, str) and re.match(r"\s*\[\s*[\"{\d\]].*\]\s*$|\s*\[\]", value, re.S):
            try:
                value = json.loads(value)
            except ValueError as error:
                raise self.fault(f'"{column}" is not JSON ({error})') from error
        if isinstance(value, str):
            return [part.strip() for part in re.split(separator, value) if part.strip()]
        return value if isinstance(value, list) else [value]

    def parts(self, column: str, keys: Collection[str] | None = None) -> list["Row"]:
        """The objects that a field lists."""
        items = self.items(column)
        if not all(isinstance(item, dict) for item in items):
            raise self.fault(f'"{column}" must be a list of objects')
        place = f'{self.place}, in "{column}"'
        _check_columns(place, (key for item in items for key in item), keys)
        return [Row(place, self.line, _filled(item)) for item in items]


def read_rows(path: Path, columns: Collection[str] | None = None) -> list[Row]:
    """Given `columns`, any other is refused, unless its name starts with "note" or "_"."""
    suffix = path.suffix.lower()
    if suffix in _JSON_LINES:
        rows = [_row(path, line.number, line.fields().items()) for line in read_lines(path)]
        for row in rows:
            _check_columns(row.place, row.fields, columns)
        return rows
    if suffix not in (*_DELIMITED, ".xlsx"):
        raise InputError(f"{path}: the name must end in .jsonl, .csv or .xlsx")
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot open {path}: {error.strerror}") from error
    lines = _of_a_workbook(path, content) if suffix == ".xlsx" else _of_a_csv(path, content)
    return _under_the_header(
        path, [line for line in lines if _filled(dict(enumerate(line[1])))], columns
    )


def write_rows(
    output: Output,
    header: Sequence[str],
    rows: Sequence[Sequence[str | float]],
    about: Sequence[tuple[str, str]] = (),
) -> None:
    """As XLSX, with a second sheet of `about`, or as CSV. No text can run as a formula."""
    if output.path.suffix.lower() == ".xlsx":
        output.write(_workbook([header, *rows], about))
        return
    text = io.StringIO(newline="")
    csv.writer(text).writerows([map(_guarded, row) for row in [header, *rows]])
    # Without the byte order mark, Excel does not take it for UTF-8.
    output.write(text.getvalue().encode("utf-8-sig"))


def hint(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name, known, 1)
    return f'; did you mean "{close[0]}"?' if close else ""


def _under_the_header(
    path: Path, lines: list[tuple[int, list[Any]]], columns: Collection[str] | None
) -> list[Row]:
    if len(lines) < 2:
        raise InputError(f"{path} holds no rows below a header")
    (first, header), *body = lines
    names = [_name(text) for text in header]
    _check_columns(f"{path}, line {first}", filter(None, names), columns)
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise InputError(f'{path}, line {first}: the column "{twice}" is there twice')
    for number, values in body:
        if _filled(dict(enumerate(values[len(names) :]))):
            raise InputError(
                f"{path}, line {number}: it has more fields than the header; put a field that "
                "holds a comma in double quotes"
            )
    # A column without a name is the index that pandas writes.
    named = ((number, zip(names, values, strict=False)) for number, values in body)
    return [_row(path, number, (pair for pair in pairs if pair[0])) for number, pairs in named]


def _check_columns(place: str, names: Any, columns: Collection[str] | None) -> None:
    for name in names:
        if columns is not None and name not in columns and not name.startswith(("note", "_")):
            cure = hint(name, columns) or f"; the columns are {', '.join(columns)}, and notes"
            raise InputError(f'{place}: there is no column "{name}"{cure}')


def _row(path: Path, line: int, pairs: Any) -> Row:
    return Row(f"{path}, line {line}", line, _filled({_name(key): value for key, value in pairs}))


def _name(header: object) -> str:
    return "" if header is None else str(header).strip().lower()


def _filled(fields: dict[Any, Any]) -> dict[Any, Any]:
    return {k: v for k, v in fields.items() if v is not None and v == v and str(v).strip()}


def _of_a_csv(path: Path, content: bytes) -> Iterator[tuple[int, list[Any]]]:
    try:
        text = decode(content, "CSV")
    except UnreadableError as error:
        raise InputError(f"{path}: {error}") from error
    declared = re.match(r"sep=(.)\n", text)
    delimiter = declared[1] if declared else max(",;\t", key=text.lstrip().partition("\n")[0].count)
    csv.field_size_limit(_LONGEST_FIELD)
    source = io.StringIO("\n" + text[declared.end() :] if declared else text, newline="")
    reader, start = csv.reader(source, delimiter=delimiter, strict=True), 1
    try:
        for fields in reader:
            yield start, list(map(_unguarded, fields))
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {start}: its quotes do not match ({error})") from error


def _of_a_workbook(path: Path, content: bytes) -> list[tuple[int, list[Any]]]:
    """Its first sheet, which is read twice: openpyxl gives either formulas or their results."""
    try:
        formulas = {place for place, cell in _cells(content, False) if cell.data_type == "f"}
        cells = dict(_cells(content, True))
        shown = {place: _shown(cell) for place, cell in cells.items() if cell.value is not None}
    except Exception as error:  # Those of zipfile, the XML parser and openpyxl.
        raise InputError(f"{path} cannot be read as a workbook: {error}") from error
    for cell in (cells[place] for place in sorted(formulas - shown.keys())):
        if cell.data_type == "n":  # One whose result is an empty text has the type of a text.
            raise InputError(
                f"{path}, line {cell.row}: the formula in {cell.coordinate} has no saved result; "
                "open the workbook and save it again"
            )
    rows, columns = (sorted({place[side] for place in shown}) for side in (0, 1))
    return [(row, [shown.get((row, column)) for column in columns]) for row in rows]


def _cells(content: bytes, as_results: bool) -> Iterator[tuple[tuple[int, int], Any]]:
    """Only those in the file, where one formatted cell in a far corner may span billions."""
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EMPTY_CELL

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=as_results)
    sheet: Any = book.worksheets[0]
    sheet.reset_dimensions()
    cells = (cell for row in sheet.iter_rows() for cell in row if cell is not EMPTY_CELL)
    return (((cell.row, cell.column), cell) for cell in cells)


def _shown(cell: Any) -> Any:
    """Excel turns a typed "17.7%" into 0.177, and "$5" into 5."""
    value = cell.value
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    if "%" in cell.number_format:
        return f"{Decimal(f'{value:.12g}').scaleb(2):f}%"
    currency = re.search(r"(?<!\[)[$€£]|(?<=\[\$)[$€£]", cell.number_format)
    return f"{currency[0] if currency else ''}{Decimal(f'{value:.15g}'):f}"


def _guarded(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text[1:]) else text


def _workbook(rows: Sequence[Sequence[str | float]], about: Sequence[tuple[str, str]]) -> bytes:
    from tieout.answer.workpaper.workbook import plain

    header, *body = rows
    widths = (max(len(str(row[at] or "")) for row in rows) + 2 for at in range(len(header)))
    columns = {
        str(name): min(max(w, 10), _WIDEST_COLUMN) for name, w in zip(header, widths, strict=True)
    }
    return plain(columns, body, about)
