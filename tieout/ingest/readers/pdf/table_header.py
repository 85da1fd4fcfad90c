"""The lines above a table's body that are its header, and the path of each column."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.header_groups import Path, with_group_dates, with_item_columns
from tieout.ingest.readers.pdf.header_spans import Header, spans_of
from tieout.ingest.readers.pdf.hyphens import join_lines
from tieout.ingest.readers.pdf.layout import Line, Page, Phrase, Word
from tieout.ingest.readers.pdf.table_body import Body, Column, figures_of
from tieout.text.periods import PeriodParts, is_period, read_parts
from tieout.text.units import is_unit_note


def is_header_line(line: Line, body: Body, page: Page) -> bool:
    phrases = line.phrases
    over_columns = [phrase for phrase in phrases if not _in_corner(phrase, body)]
    if not over_columns or (_is_sentence(line) and not is_unit_note(line.text)):
        return False
    if not line.bold and phrases[0] not in over_columns and _is_row(line):
        return False
    if len(phrases) > 1:
        is_text = len(phrases[0].text) > 3 or is_period(phrases[0].text)
        return is_text or len(phrases) > 2 or phrases[0] in over_columns
    only = phrases[0]
    if len(read_parts(only.text).years) > 1 and only.box.left < body.columns[0].left:
        return False
    if is_period(only.text) or is_unit_note(only.text):
        return True
    centres = (page.width / 2, (body.left + body.columns[-1].right) / 2)
    is_title = any(abs(only.centre - centre) < 1.5 * line.height for centre in centres)
    return not is_title and only.centre > body.columns[0].left - line.height


def _is_row(line: Line) -> bool:
    return any(re.search(r"\d[.,]\d", figure.text) for figure in figures_of(line))


def _is_sentence(line: Line) -> bool:
    """Justified prose has gaps as a header has, but they are all narrow."""
    gaps = (b.box.left - a.box.right for a, b in pairwise(line.words))
    lower_case = sum(word.text[0].islower() for word in line.words)
    return lower_case >= max(6, 0.6 * len(line.words)) and max(gaps) < 1.5 * line.height


def column_paths(lines: Sequence[Line], body: Body, rules: Sequence[Box]) -> tuple[Path, ...]:
    """The corner's text, then each column's headers from the outermost in."""
    corner: list[str] = []
    stacks: list[list[Header]] = [[] for _ in body.columns]
    dates: list[tuple[Phrase, range]] = []
    top = min((line.box.top for line in lines), default=0.0)
    rules = [rule for rule in rules if top < rule.top < body.lines[0].box.bottom]
    for line in reversed(lines):
        phrases = [phrase for phrase in line.phrases if not _in_corner(phrase, body)]
        if len(phrases) == 1 and is_unit_note(phrases[0].text):
            phrases = []
        corner[:0] = [phrase.text for phrase in line.phrases if phrase not in phrases]
        phrases = [piece for phrase in phrases for piece in _split(phrase, line, body.columns)]
        placed = list(zip(phrases, spans_of(phrases, stacks, body, rules), strict=True))
        if not any(stacks) and all(is_period(phrase.text) for phrase in phrases):
            dates = placed
        # Text over no column is kept, unless it would date or scale the columns that there are.
        strays = (phrase.text for phrase, span in placed if not span)
        corner += (text for text in strays if not is_period(text) and not is_unit_note(text))
        for phrase, span in reversed(placed):
            for stack in (stacks[column] for column in span):
                # The lines of a wrapped header have one span, and are one label.
                rest = stack.pop(0).text if stack and stack[0].span == span else ""
                stack.insert(0, Header(join_lines([phrase.text, rest]), span, phrase))
    paths = [tuple(header.text for header in stack) for stack in stacks]
    paths = with_item_columns(with_group_dates(paths, dates))
    return (tuple(filter(None, [join_lines(corner)])), *paths)


def empty_columns(header: Sequence[Line], body: Body) -> list[Column]:
    """A header that stands clear of all columns, when each has its own, heads one with no cells."""
    for line in reversed(header):
        phrases = [phrase for phrase in line.phrases if not _in_corner(phrase, body)]
        clear = [p for p in phrases if all(c.overlap(p.box) < 0 for c in body.columns)]
        are_apart = all(b.box.left - a.box.right > body.height for a, b in pairwise(phrases))
        if are_apart and len(phrases) - len(clear) == len(body.columns):
            return [Column(phrase.box.left, phrase.box.right) for phrase in clear]
    return []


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

    def is_flush(word: Word) -> bool:
        return len(word.text) > 1 and any(abs(c.right - word.box.right) < 0.3 for c in columns)

    cuts = [
        index + 1
        for index, (start, end) in enumerate(gaps)
        if (end - start > 0.36 * line.height or (is_flush(words[index]) and is_flush(words[-1])))
        and any(a.right - line.height < end and start < b.centre for a, b in pairwise(columns))
    ]
    cuts = cuts or _between_periods(words)
    if not cuts:
        return [phrase]
    pieces = (words[start:end] for start, end in pairwise([0, *cuts, len(words)]))
    return [
        Phrase(" ".join(word.text for word in piece), Box.around(word.box for word in piece))
        for piece in pieces
    ]


def _between_periods(words: Sequence[Word]) -> list[int]:
    """ "Three months ended June 30," can touch "Six months ended June 30,"."""
    half = len(words) // 2
    first, second = [word.text for word in words[:half]], [word.text for word in words[half:]]
    are_twins = half > 2 and first[1:] == second[1:] and first[0] != second[0]
    return [half] if are_twins and read_parts(" ".join(first)) != PeriodParts() else []
