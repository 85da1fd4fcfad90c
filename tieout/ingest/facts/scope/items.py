"""What a figure is of, where its row only names a part: "Cloud" under "Revenue" is revenue."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tieout.ingest.facts.scope.clue import PART_AXES, Clue
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.parts import is_of_revenue, is_plain_revenue
from tieout.ingest.facts.scope.statement_lines import StatementLines
from tieout.ingest.facts.scope.wording import (
    bare,
    is_measure,
    is_total,
    is_whole,
    key,
    without_total,
)

_BY = re.compile(r"\W+(?:classified )?(?:by|per|nach|for each)\b.*", re.I)
_OF_SEGMENTS = re.compile(r"^(?:reportable )?segment(?:ed)? |^consolidated ", re.I)
_MOST_WORDS = 8


class Item(NamedTuple):
    name: str
    concept: str | None


def row_items(
    placed: Placed, clues: Mapping[int, Clue], of_revenue: Mapping[int, int], lines: StatementLines
) -> dict[int, Item | None]:
    """For each row that is a part, or the bare total of parts. None if only a column can say."""
    parts = {
        row
        for row, clue in clues.items()
        if clue.company
        or _is_a_member(placed.rows[row][-1], clue)
        or (row in of_revenue and clue.members)
    }
    totals = {
        row
        for row, path in placed.rows.items()
        if parts and (is_total(path[-1]) or is_whole(path[-1]))
        if row - 1 in parts or parts.intersection(placed.sums.get(row, ()))
    }
    total_of = {row: total for total, rows in placed.sums.items() for row in rows}
    found = {}
    for row in parts | totals:
        total = of_revenue.get(row, total_of.get(row, row))
        while total in parts and total_of.get(total, total) > total:
            total = total_of[total]
        if clues[row].company and is_measure(placed.rows[row][-1]):
            continue
        found[row] = _item(
            placed, row, total if total in placed.rows else row, row in of_revenue, lines
        )
    return found


def column_item(heads: tuple[str, ...], lines: StatementLines) -> Item | None:
    """What a column is of, unless it only says how: "Amount", "% change"."""
    said = (
        h
        for h in heads
        if is_measure(h) and not re.search(r"(?i)%|change|amount|varia|percent|value$|^total$", h)
    )
    return next((_named(head, lines) for head in said), None)


def _is_a_member(label: str, clue: Clue) -> bool:
    names = {key(name) for axis, name in clue.members if axis in PART_AXES}
    return bool(names) and (key(label) in names or not is_measure(label))


def _item(
    placed: Placed, row: int, total: int, is_revenue: bool, lines: StatementLines
) -> Item | None:
    group = next(filter(is_measure, placed.rows[row][-2::-1]), None)
    label = placed.rows[total][-1] if total != row else ""
    line = (
        lines.repeated(placed.figures[total])
        if not is_measure(label) and (total != row or is_total(placed.rows[row][-1]))
        else None
    )
    said = group or (label if is_measure(label) else None)
    if is_revenue:
        return Item(_named(said, lines).name if said else "Revenue", "revenue")
    if said:
        item = _named(said, lines)
        own = placed.figures[total][0].fact.concept if is_measure(label) else None
        return item._replace(concept=item.concept or own)
    if any(column_item(heads, lines) for heads in placed.columns.values()):
        return None
    if is_of_revenue(placed):
        return Item("Revenue", "revenue")
    if line and line.row_path:
        return Item(without_total(line.fact.item or line.row_path[-1]), line.fact.concept)
    for text in (*placed.table.headers[0], placed.caption, *placed.titles[:1]):
        subject = _BY.sub("", bare(text))
        if is_measure(subject) and subject.count(" ") < _MOST_WORDS and "(" not in subject:
            return _named(subject, lines)
    return None


def _named(label: str, lines: StatementLines) -> Item:
    name = _OF_SEGMENTS.sub("", without_total(_BY.sub("", label) if " by " in label else label))
    name = name[:1].upper() + name[1:]
    return Item(name, "revenue" if is_plain_revenue(name) else lines.concept_of(name))
