"""A table's lines sorted into titles, header, body and footnotes, anew at each further header."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tieout.ingest.tables.matrix.labels import Stub
from tieout.ingest.tables.matrix.layout import is_list_item
from tieout.ingest.tables.matrix.pieces import Line, names_period, names_units, row_of, texts_of
from tieout.text.periods import read_parts

_DEEPEST_HEADER = 8
_STEP = re.compile(r"([-+−]?\d\d?(?:[.,]\d\d?)?) ?%?")
_GENERIC_HEADER = re.compile(r"values?|details?|amount|description|wert|betrag", re.I)


@dataclass(frozen=True, slots=True)
class Section:
    titles: list[Line]
    header: list[Line]
    body: list[Line]
    notes: list[Line]


class Sectioner:
    def __init__(self, lines: list[Line], stub: Stub) -> None:
        self._lines, self._stub = lines, stub
        self._has_values = [any(p.is_value for p in stub.cells(line)) for line in lines]
        data = [at for at, has_values in enumerate(self._has_values) if has_values]
        self._last_data = data[-1] if data else -1
        lead_of_text: Counter[int] = Counter()
        for at in data:
            for piece in stub.cells(lines[at]):
                is_year = len(piece.text) == 4 and piece.text.isdigit()
                lead_of_text[piece.start] += -1 if piece.is_value else not is_year
        self._text_columns = {start for start, lead in lead_of_text.items() if lead > 0}

    def sections(self, header_rows: int | None) -> Iterator[Section]:
        lines = self._lines
        top = next((at for at, line in enumerate(lines) if self._stub.cells(line)), len(lines))
        if header_rows is None:
            end = self._header_end(top) if top < len(lines) and self._opens_header(top) else 0
        else:
            end = sum(row_of(line) < row_of(lines[0]) + header_rows for line in lines)
        top = min(top, end) if end else self._count_banners()
        titles, header, start = lines[:top], lines[top:end], max(top, end)
        at = start
        has_data = False
        while at < self._last_data:
            if has_data and self._opens_further_header(at, header):
                first = self._first_title(at, start)
                yield self._section(titles, header, lines[start:first])
                start = self._header_end(at)
                titles, header = lines[first:at], self._completed(lines[at:start], header)
                at, has_data = start, False
            else:
                at, has_data = at + 1, has_data or self._has_values[at]
        yield self._section(titles, header, lines[start:])

    def _section(self, titles: list[Line], header: list[Line], rest: list[Line]) -> Section:
        end = len(rest)
        while end and (not self._stub.cells(rest[end - 1]) or self._is_footnote(rest[end - 1])):
            end -= 1
        return Section(titles, header, rest[:end], rest[end:])

    def _is_footnote(self, line: Line) -> bool:
        return self._last_data >= 0 and is_list_item(line) and len(line[1].text) > 20

    def _count_banners(self) -> int:
        """With no header, a first line is a title only if it is merged across the figures."""
        is_banner = (len(line) == 1 and line[0].start < self._stub.edge for line in self._lines)
        count = next((at for at, banner in enumerate(is_banner) if not banner), 0)
        first = self._lines[0][0]
        heads_rows = first.text.endswith(":") or _names_year(first.text)
        return int(count > 0 and first.stop > self._stub.edge and not heads_rows)

    def _opens_header(self, at: int) -> bool:
        line = self._lines[at]
        labels, cells = self._stub.labels(line), self._stub.cells(line)
        below = self._lines[at + 1 :]
        if not below or any(piece.entry.xbrl for piece in cells):
            return False
        is_marked = all(piece.entry.is_header for piece in cells)
        if self._has_values[at]:
            return bool(self._stub.labels(below[0])) and _heads_with_figures(line, self._stub)
        if is_marked or not labels or names_units(labels[0].text):
            return True
        if len(cells) > 1:
            return not labels[0].text.endswith(":") or names_period(cells[0].text)
        # A box of keys and values has no header.
        values = [piece for line in below for piece in self._stub.cells(line)]
        is_named = names_units(cells[0].text) or _GENERIC_HEADER.fullmatch(cells[0].text)
        if is_named or any(len(line) > 2 for line in below):
            return True
        figures = sum(piece.is_value for piece in values)
        enough = (0.5 if names_period(cells[0].text) else 0.9) * len(values)
        return figures > enough and not labels[0].text.endswith(":")

    def _header_end(self, top: int) -> int:
        end = top + 1
        for at in range(end, min(top + _DEEPEST_HEADER, len(self._lines) - 1)):
            line = self._lines[at]
            if not self._stub.cells(line):
                if names_units(line[0].text) and at == end:
                    end += 1
            elif self._continues_header(at, self._lines[top:end], is_adjacent=at == end):
                end = at + 1
            else:
                break
        return end

    def _continues_header(self, at: int, header: Sequence[Line], *, is_adjacent: bool) -> bool:
        line = self._lines[at]
        labels, cells = self._stub.labels(line), self._stub.cells(line)
        if any(piece.entry.xbrl for piece in cells):
            return False
        if self._has_values[at]:
            is_dated = any(names_period(text) for text in texts_of(header[-1]))
            return not is_dated and _heads_with_figures(line, self._stub)
        if all(piece.entry.is_header for piece in cells):
            return True
        is_under_span = len(cells) > max(len(self._stub.cells(above)) for above in header)
        if not self._stands_over_figures(at):
            is_merged = any(p.entry.columns > 1 for p in self._stub.cells(header[-1]))
            return is_adjacent and is_under_span and is_merged
        if not labels or names_units(labels[0].text):
            return True
        has_corner = any(self._stub.labels(above) for above in header)
        if all(names_units(text) for text in texts_of(cells)):
            return True
        is_dated = any(names_period(p.text) and p.text[-1].isdigit() for p in header[-1])
        # Under "Region" and "Units", "North" and "2019" are a row like the others.
        is_lone_number = has_corner and len(cells) == 1 and cells[0].text.isdigit()
        if is_lone_number and not (
            names_period(labels[0].text) or names_period(header[-1][-1].text)
        ):
            return False
        if all(names_period(text) for text in texts_of(cells)):
            return is_under_span or (is_adjacent and not is_dated)
        dates = [piece for piece in cells if _names_year(piece.text)]
        are_over_figures = dates and not self._text_columns & {piece.start for piece in dates}
        if are_over_figures and is_adjacent and not is_dated:
            return True
        is_whole = has_corner or is_dated or header[-1][-1].entry.is_header
        return is_adjacent and (is_under_span or not is_whole)

    def _stands_over_figures(self, at: int) -> bool:
        cells = self._stub.cells(self._lines[at])
        return at < self._last_data and any(p.start not in self._text_columns for p in cells)

    def _opens_further_header(self, at: int, header: Sequence[Line]) -> bool:
        if self._has_values[at] or not self._stands_over_figures(at):
            return False
        line = self._lines[at]
        labels, texts = self._stub.labels(line), texts_of(self._stub.cells(line))
        if any(texts == texts_of(self._stub.cells(above)) for above in header):
            return True
        if labels and names_units(labels[0].text):
            return True
        are_periods = all(names_period(text) or names_units(text) for text in texts)
        is_set_off = row_of(line) > row_of(self._lines[at - 1]) + 1
        if labels:
            is_marked = all(piece.entry.is_header for piece in line)
            return is_marked or (is_set_off and are_periods and len(texts) > 1)
        return are_periods or is_set_off or len(texts) > 1

    def _first_title(self, header_at: int, earliest: int) -> int:
        first = header_at
        while first > earliest and not self._stub.cells(self._lines[first - 1]):
            first -= 1
        return first

    def _completed(self, header: list[Line], earlier: list[Line]) -> list[Line]:
        """A lone "2022" or "(in thousands)" across the columns replaces only its like above."""
        news = [self._stub.cells(line) for line in header]
        if any(len(cells) > 1 for cells in news):
            return header
        kinds = {_kind(cells[0].text) for cells in news if cells}
        kept = [
            line
            for line in earlier
            if len(cells := self._stub.cells(line)) != 1 or _kind(cells[0].text) not in kinds
        ]
        return header + kept


def _heads_with_figures(line: Line, stub: Stub) -> bool:
    """Columns may be headed "-1%" and "+1%", or 1, 3 and 5 years. A mark alone is not trusted."""
    cells = stub.cells(line)
    is_marked, is_unlabelled = all(p.entry.is_header for p in cells), not stub.labels(line)
    if 2 * sum(piece.is_value for piece in cells) < len(cells):
        return is_marked or is_unlabelled
    steps = [_STEP.fullmatch(piece.text) for piece in cells if piece.is_value]
    numbers = [float(step[1].replace("−", "-").replace(",", ".")) for step in steps if step]
    if len(numbers) < len(steps):
        return is_marked and is_unlabelled
    return is_unlabelled or (is_marked and len(numbers) > 2 and sorted({*numbers}) == numbers)


def _names_year(text: str) -> bool:
    return names_period(text) and bool(read_parts(text).years)


def _kind(text: str) -> tuple[bool, bool, bool]:
    return names_period(text), _names_year(text), names_units(text)
