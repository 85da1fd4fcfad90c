"""Which columns each header phrase stands over. A wrong year here is a wrong answer later."""

from collections.abc import Sequence
from itertools import pairwise

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Line, Page, Phrase
from tieout.ingest.readers.pdf.table_body import Body, Column
from tieout.text.periods import PeriodParts, is_period, read_parts
from tieout.text.units import is_unit_note

Span = range


def is_header_line(line: Line, body: Body, page: Page) -> bool:
    phrases = line.phrases
    over_columns = [phrase for phrase in phrases if not _in_corner(phrase, body)]
    if not over_columns or _is_sentence(line):
        return False
    if len(phrases) > 1:
        return len(phrases[0].text) > 3 or len(phrases) > 2 or phrases[0] in over_columns
    only = phrases[0]
    if len(read_parts(only.text).years) > 1 and only.box.left < body.columns[0].left:
        return False
    if is_period(only.text) or is_unit_note(only.text):
        return True
    centres = (page.width / 2, (body.left + body.columns[-1].right) / 2)
    is_title = any(abs(only.centre - centre) < 1.5 * line.height for centre in centres)
    return not is_title and only.centre > body.columns[0].left - line.height


def _is_sentence(line: Line) -> bool:
    """Justified prose has gaps as a header has, but they are all narrow."""
    gaps = (b.box.left - a.box.right for a, b in pairwise(line.words))
    lower_case = sum(word.text[0].islower() for word in line.words)
    return lower_case >= max(6, 0.6 * len(line.words)) and max(gaps) < 1.5 * line.height


def column_paths(
    lines: Sequence[Line], body: Body, rules: Sequence[Box]
) -> tuple[tuple[str, ...], ...]:
    """The corner's text, then each column's headers from the outermost in."""
    corner: list[str] = []
    stacks: list[list[tuple[str, Span]]] = [[] for _ in body.columns]
    for line in reversed(lines):
        phrases = [phrase for phrase in line.phrases if not _in_corner(phrase, body)]
        if len(phrases) == 1 and is_unit_note(phrases[0].text):
            phrases = []
        corner[:0] = [phrase.text for phrase in line.phrases if phrase not in phrases]
        phrases = [piece for phrase in phrases for piece in _split(phrase, line, body.columns)]
        below = [" ".join(text for text, _ in stack) for stack in stacks]
        placed = list(zip(phrases, _spans(phrases, below, body, rules), strict=True))
        for phrase, span in reversed(placed):
            for column in span:
                stack = stacks[column]
                # The lines of a wrapped header have one span, and are one label.
                rest = f" {stack.pop(0)[0]}" if stack and stack[0][1] == span else ""
                text = phrase.text + (rest.lstrip() if phrase.text.endswith("-") else rest)
                stack.insert(0, (text, span))
    paths = (tuple(text for text, _ in stack) for stack in stacks)
    return (tuple(filter(None, [" ".join(corner)])), *paths)


def _in_corner(phrase: Phrase, body: Body) -> bool:
    first = body.columns[0]
    labels_width = first.left - body.left
    if labels_width < body.height:
        return phrase.box.right < first.left - 2 * body.height
    starts_with_labels = phrase.box.left < body.left + 0.25 * labels_width
    return starts_with_labels or phrase.box.right < first.left - 3 * body.height


def _split(phrase: Phrase, line: Line, columns: Sequence[Column]) -> list[Phrase]:
    """Headers of narrow columns can stand as close as words do: cut them between columns."""
    words = [w for w in line.words if phrase.box.left <= w.box.left < phrase.box.right]
    gaps = [(a.box.right, b.box.left) for a, b in pairwise(words)]
    cuts = [
        index + 1
        for index, (start, end) in enumerate(gaps)
        if end - start > 0.36 * line.height
        and any(a.right - line.height < end and start < b.centre for a, b in pairwise(columns))
    ]
    if not cuts:
        return [phrase]
    pieces = (words[start:end] for start, end in pairwise([0, *cuts, len(words)]))
    return [
        Phrase(" ".join(word.text for word in piece), Box.around(word.box for word in piece))
        for piece in pieces
    ]


def _spans(
    phrases: Sequence[Phrase], below: Sequence[str], body: Body, rules: Sequence[Box]
) -> list[Span]:
    columns = body.columns
    if len(phrases) == len(columns) and all(
        column.overlap(phrase.box) > -3 * body.height
        for phrase, column in zip(phrases, columns, strict=True)
    ):
        return [Span(index, index + 1) for index in range(len(columns))]
    direct = [_overlapped(phrase, body) for phrase in phrases]
    repeats = _repeating_groups(below)
    spans = []
    for index, phrase in enumerate(phrases):
        span = _ruled(phrase, phrases, body, rules)
        if span is None and len(repeats) == len(phrases) > 1:
            span = repeats[index]
        if span is None and any(below) and read_parts(phrase.text) != PeriodParts():
            start = direct[index - 1].stop if index else 0
            stop = direct[index + 1].start if index + 1 < len(phrases) else len(columns)
            span = _spread(phrase, Span(start, stop), below, body)
        spans.append(span or direct[index])
    return spans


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
    for rule in rules:
        distance = (rule.top - phrase.box.bottom) / body.height
        if not -0.4 < distance < 0.8 or not rule.left < phrase.centre < rule.right:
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


def _repeating_groups(below: Sequence[str]) -> list[Span]:
    """ "2023 2022 2023 2022" is two groups, and each must have a header of its own above it."""
    first = next((text for text in below if text and below.count(text) > 1), None)
    starts = [index for index, text in enumerate(below) if text == first]
    return [Span(start, stop) for start, stop in pairwise([*starts, len(below)])]


def _spread(phrase: Phrase, free: Span, below: Sequence[str], body: Body) -> Span | None:
    """The widest run of free columns that a period is centred over, else those it completes."""
    has_day = read_parts(phrase.text).day is not None
    dated_already = {index for index in free if has_day and read_parts(below[index]).day}
    runs = [Span(start, stop) for start in free for stop in range(start + 1, free.stop + 1)]
    runs = [run for run in runs if dated_already.isdisjoint(run)]
    for run in sorted(runs, key=len, reverse=True):
        centre = (body.columns[run[0]].left + body.columns[run[-1]].right) / 2
        if abs(centre - phrase.centre) < 1.5 * body.height and len(run) > 1:
            return run
    if len(free) == len(below) and not dated_already and not read_parts(phrase.text).years:
        dated = [index for index in free if read_parts(below[index]).years]
        return Span(dated[0], dated[-1] + 1) if dated else None
    return None
