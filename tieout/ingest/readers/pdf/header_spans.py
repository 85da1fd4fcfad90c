"""Which columns each header phrase stands over. A wrong year here is a wrong answer later."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.header_groups import Span, groups_under, repeating_groups
from tieout.ingest.readers.pdf.layout import Phrase
from tieout.ingest.readers.pdf.table_body import Body
from tieout.text.periods import PeriodParts, is_period, read_parts

NOTES = re.compile(r"not(?:es?|e\(s\)|as?)(?: no\.?)?|anhang|schedule", re.I)
_WIDEST_SPREAD = 40


class Header(NamedTuple):
    text: str
    span: Span
    first_line: Phrase


def spans_of(
    phrases: Sequence[Phrase], stacks: Sequence[Sequence[Header]], body: Body, rules: Sequence[Box]
) -> list[Span]:
    """For the phrases of one line. `stacks` holds each column's headers from the lines below."""
    columns = body.columns
    if len(phrases) == len(columns) and all(
        column.overlap(phrase.box) > -3 * body.height
        for phrase, column in zip(phrases, columns, strict=True)
    ):
        return [Span(index, index + 1) for index in range(len(columns))]
    below = _texts(stacks)
    direct = [_overlapped(phrase, body) for phrase in phrases]
    repeats = groups_under(phrases, direct, below)
    if len(set(map(len, repeats))) != 1 and (marked := _marked_off(phrases, direct, stacks)):
        return marked
    # The column of notes has no period, unit or company.
    first = 1 if NOTES.fullmatch(below[0]) else 0
    spans: list[Span] = []
    for index, phrase in enumerate(phrases):
        span = _ruled(phrase, phrases, body, rules)
        if span and _is_one_of_many(phrase, span, direct[index], below, body):
            span = None
        if span is None:
            span = _wrapped(phrase, [stacks[c][0] for c in direct[index] if stacks[c]], body, rules)
        is_dated = read_parts(phrase.text) != PeriodParts()
        if span is None and repeats:
            span = repeats[index] if is_dated or _heads(phrase, repeats[index], body) else None
        if span is None and not any(below) and _dates_all(phrases, direct[index], body):
            span = Span(len(columns))
        if span is None and any(below):
            start = min(spans[-1].stop, direct[index].start) if spans else first
            start = max(start, direct[index - 1].stop) if index else start
            stop = direct[index + 1].start if index + 1 < len(phrases) else len(columns)
            if is_dated:
                span = _spread(phrase, Span(start, stop), stacks, body)
            elif len(direct[index]) > 1 or _is_off_centre(phrase, direct[index], stacks, body):
                runs = (run for run in _runs(Span(start, stop)) if all(below[c] for c in run))
                near = [run for run in runs if _is_centred(phrase, run, stacks, body)]
                exact = [run for run in near if _is_centred(phrase, run, stacks, body, 0.3)]
                # Beside others, a phrase takes no more columns than it is clearly centred on.
                span = next(iter(exact + near if phrases[1:] else near), None)
            span = span or _centred_above(phrase, Span(start, stop), stacks, body)
        spans.append(span or direct[index])
    return spans


def _texts(stacks: Sequence[Sequence[Header]]) -> list[str]:
    return [" ".join(header.text for header in stack) for stack in stacks]


def _is_one_of_many(
    phrase: Phrase, ruled: Span, own: Span, below: Sequence[str], body: Body
) -> bool:
    """Whether a phrase only ends the tallest of the headers that stand on one rule."""
    if len(ruled) < 2 or len(own) != 1 or any(below[column] for column in ruled):
        return False
    is_aside = phrase.text[0].islower() or _offset(phrase, ruled, body) > 1.5
    is_dated = phrase.is_year or read_parts(phrase.text) != PeriodParts()
    return is_aside and not is_dated and _is_within(phrase, own[0], body)


def _centred_above(
    phrase: Phrase, free: Span, stacks: Sequence[Sequence[Header]], body: Body
) -> Span | None:
    """The span of a header of several columns that a phrase stands right above."""
    for under in (stacks[column][0] for column in free if stacks[column]):
        is_free = under.span[0] in free and under.span[-1] in free
        if (
            is_free
            and under.span[1:]
            and abs(under.first_line.centre - phrase.centre) < body.height
        ):
            return under.span
    return None


def _is_centred(
    phrase: Phrase, run: Span, stacks: Sequence[Sequence[Header]], body: Body, slack: float = 1.0
) -> bool:
    """Whether a phrase is in the middle of some columns' figures, or of their lowest headers."""
    if _offset(phrase, run, body) < slack:
        return True
    ends = [stacks[c][-1].first_line for c in (run[0], run[-1]) if stacks[c]]
    if len(ends) < 2 or ends[0] is ends[1]:
        return False
    return abs((ends[0].centre + ends[1].centre) / 2 - phrase.centre) < 0.3 * body.height


def _marked_off(
    phrases: Sequence[Phrase], direct: Sequence[Span], stacks: Sequence[Sequence[Header]]
) -> list[Span]:
    """Years that are not centred each stand over the first of their columns, or each the last."""
    for phrase, own in zip(phrases, direct, strict=True):
        if len(own) != 1 or not stacks[own[0]] or not read_parts(phrase.text).years:
            return []
        under = stacks[own[0]][0].first_line
        edges = abs(under.box.left - phrase.box.left), abs(under.box.right - phrase.box.right)
        if min(edges) > 0.5 or max(edges) < 1:
            return []
    places, last = [own[0] for own in direct], len(stacks) - 1
    if all(b - a < 2 for a, b in pairwise(places)) or (places[0] == 0) == (places[-1] == last):
        return []
    starts = [*places, last + 1] if places[0] == 0 else [0, *(place + 1 for place in places)]
    return [Span(start, stop) for start, stop in pairwise(starts)]


def _dates_all(line: Sequence[Phrase], own: Span, body: Body) -> bool:
    """Whether the last line of a header is one period, centred under the names of the columns."""
    phrase, *others = line
    if others or not own or not is_period(phrase.text) or not read_parts(phrase.text).years:
        return False
    is_whole = "end" in phrase.text.lower() or not _is_within(phrase, own[0], body)
    return is_whole and _offset(phrase, Span(len(body.columns)), body) < 2


def _wrapped(
    phrase: Phrase, under: Sequence[Header], body: Body, rules: Sequence[Box]
) -> Span | None:
    """The span of the header that this phrase is the first line of."""
    if len({header.span for header in under}) != 1:
        return None
    own, next_line, span = phrase.box, under[0].first_line, under[0].span
    parts = read_parts(phrase.text)
    dates = parts.years or parts.day or "end" in phrase.text.lower()
    if (
        dates
        or read_parts(under[0].text).years
        or next_line.box.top - own.bottom > 0.4 * body.height
    ):
        return None
    if len(span) > 1:
        is_ruled_off = any(own.bottom - 2 < rule.top < next_line.box.top + 2 for rule in rules)
        is_centred = abs(phrase.centre - next_line.centre) < 0.6 * body.height
        is_plain = read_parts(under[0].text) == PeriodParts()
        return span if is_centred and is_plain and not is_ruled_off else None
    offset = min(abs(next_line.box.right - own.right) / 3, abs(next_line.centre - phrase.centre))
    is_short = next_line.text[0].islower() or _is_within(phrase, span[0], body)
    return span if offset < 0.25 * body.height and is_short else None


def _is_within(phrase: Phrase, index: int, body: Body) -> bool:
    """Whether a phrase keeps clear of the columns on both sides of one."""
    neighbours = [*body.columns[max(index - 1, 0) : index], *body.columns[index + 1 : index + 2]]
    return all(column.overlap(phrase.box) <= 0 for column in neighbours)


def _is_off_centre(
    phrase: Phrase, span: Span, stacks: Sequence[Sequence[Header]], body: Body
) -> bool:
    """Whether a phrase stands between two headers, or is too wide for one."""
    if not span or not stacks[span[0]]:
        return False
    under = stacks[span[0]][0].first_line.box
    return not under.left < phrase.centre < under.right or not _is_within(phrase, span[0], body)


def _heads(phrase: Phrase, group: Span, body: Body) -> bool:
    """Whether a phrase can head a whole group, and is not just its last column's first line."""
    last = body.columns[group[-1]]
    return phrase.centre < last.left or not _is_within(phrase, group[-1], body)


def _runs(free: Span) -> list[Span]:
    """Every run of two or more columns, the widest first."""
    sizes = range(min(len(free), _WIDEST_SPREAD), 1, -1)
    return [Span(at, at + size) for size in sizes for at in range(free.start, free.stop - size + 1)]


def _offset(phrase: Phrase, run: Span, body: Body) -> float:
    """How far a phrase is from the middle of some columns' figures, or of their whole cells."""
    columns = body.columns
    lefts, right = [columns[run[0]].left], columns[run[-1]].right
    if all(abs(column.right - phrase.box.right) > 1 for column in columns):
        pitch = (right - columns[run[0]].right) / max(1, len(run) - 1)
        lefts.append(columns[run[0] - 1].right if run[0] else columns[0].right - pitch)
    return min(abs((left + right) / 2 - phrase.centre) for left in lefts) / body.height


def _overlapped(phrase: Phrase, body: Body) -> Span:
    columns = body.columns
    covered = [
        index
        for index, column in enumerate(columns)
        if column.overlap(phrase.box) > 0.4 * (column.right - column.left)
    ]
    if covered:
        return Span(covered[0], covered[-1] + 1)
    # Figures are flush right, so a header in a gap belongs to the column after it.
    after = (
        i for i, column in enumerate(columns) if phrase.centre < column.right + body.height / 2
    )
    index = next(after, len(columns) - 1)
    is_stray = phrase.box.left > columns[index].right + body.height
    return Span(index, index if is_stray else index + 1)


def _ruled(phrase: Phrase, line: Sequence[Phrase], body: Body, rules: Sequence[Box]) -> Span | None:
    """The columns under the rule that underlines this phrase alone."""
    foot = max(other.box.bottom for other in line)
    for rule in rules:
        is_under = phrase.box.bottom - 0.4 * body.height < rule.top < foot + 0.8 * body.height
        if not is_under or not rule.left < phrase.centre < rule.right:
            continue
        shared = sum(rule.left < other.centre < rule.right for other in line) > 1
        if shared or rule.left < body.left + body.height:
            return None
        under = [
            i for i, column in enumerate(body.columns) if rule.left < column.centre < rule.right
        ]
        is_underline = abs((rule.right - rule.left) - (phrase.box.right - phrase.box.left)) < 2
        if not is_underline:
            return Span(under[0], under[-1] + 1) if under else Span(0)
    return None


def _spread(
    phrase: Phrase, free: Span, stacks: Sequence[Sequence[Header]], body: Body
) -> Span | None:
    """The widest run of free columns that a period is centred over, else those it completes."""
    below = _texts(stacks)
    has_day = read_parts(phrase.text).day is not None
    dated_already = {index for index in free if has_day and read_parts(below[index]).day}
    dated = [index for index in free if read_parts(below[index]).years]
    is_alone = all(index in free or NOTES.fullmatch(text) for index, text in enumerate(below))
    completes = is_alone and not dated_already and not read_parts(phrase.text).years
    whole = Span(dated[0], dated[-1] + 1) if completes and dated else None
    is_flush = abs(phrase.box.right - body.columns[-1].right) < body.height / 2
    if whole and is_flush and not repeating_groups(below):
        return whole
    runs = (run for run in _runs(free) if dated_already.isdisjoint(run))
    return next((run for run in runs if _is_centred(phrase, run, stacks, body, 1.5)), whole)
