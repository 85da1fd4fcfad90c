"""Tables typed with tabs between their figures."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tieout.ingest.readers.flow.items import Item, Passage, SourceCell, SourceTable, joined
from tieout.ingest.readers.flow.writer import TAB_WIDTH
from tieout.text.numbers import looks_like_figure
from tieout.text.units import CURRENCY

_LONGEST_LABEL = 80
# Only some lines have an entry in this column, which comes first.
_NOTES = re.compile(r"notes?|anhang", re.I)
_SIGN = re.compile(CURRENCY)


def with_tabbed_tables(items: Sequence[Item]) -> Iterator[Item]:
    run: list[Passage] = []
    for item in items:
        if isinstance(item, Passage) and not item.level and (item.tabs or _is_label(item, run)):
            run.append(item)
        else:
            yield from _table_in(run)
            yield item
            run = []
    yield from _table_in(run)


def _is_label(passage: Passage, run: Sequence[Passage]) -> bool:
    is_short = (
        len(passage.text) < _LONGEST_LABEL
        and not passage.text.endswith(".")
        and not passage.is_typed
    )
    return is_short and any(line.tabs for line in run[-2:])


def _fields(line: Passage) -> list[Passage]:
    """The text between a line's tabs, with each lone "$" joined to the figure after it."""
    fields: list[Passage] = []
    for start, end in pairwise((0, *line.tabs, len(line.text))):
        part = line.part(start, end)
        if part.text and fields and _SIGN.fullmatch(fields[-1].text) and not _SIGN.match(part.text):
            fields[-1] = joined([fields[-1], part])
        elif part.text:
            fields.append(part)
    return fields


def _table_in(run: Sequence[Passage]) -> Iterator[Item]:
    """Tabs have no fixed width, so figures are placed by count, and only if the count tells."""
    rows = [_fields(line) for line in run]
    data = [at for at, row in enumerate(rows) if len(row) > 1 and looks_like_figure(row[-1].text)]
    if len(data) < 2:
        yield from run
        return
    end, width = data[-1] + 1, max(len(rows[at]) for at in data)
    has_notes = any(_NOTES.fullmatch(part.text) for row in rows[: data[0] + 1] for part in row)
    cells: list[SourceCell] = []
    for at, row in enumerate(rows[:end]):
        has_label = not looks_like_figure(row[0].text) or len(row) == width
        if at <= data[0] and run[at].indent >= TAB_WIDTH and 1 < len(row) < width:
            has_label = False
        count = len(row) - has_label
        if count not in (0, width - 1, width - 1 - has_notes):
            yield from run
            return
        columns = [0] * has_label + list(range(width - count, width))
        cells += [SourceCell(at, c, items=[part]) for c, part in zip(columns, row, strict=True)]
    yield SourceTable(cells)
    yield from run[end:]
