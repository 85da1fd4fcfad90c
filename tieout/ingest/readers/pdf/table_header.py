"""The lines above a table's body that are its header, and the path of each column."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.header_groups import Path, with_group_dates, with_item_columns
from tieout.ingest.readers.pdf.header_spans import NOTES, Header, spans_of
from tieout.ingest.readers.pdf.hyphens import join_lines
from tieout.ingest.readers.pdf.layout import Line, Page, Phrase, Word
from tieout.ingest.readers.pdf.phrases import is_year
from tieout.ingest.readers.pdf.table_body import Body, Column, figures_of
from tieout.ingest.readers.pdf.table_rows import is_unfinished
from tieout.text.periods import PeriodParts, is_period, read_parts
from tieout.text.units import currency_named, is_unit_note


class _Tier(NamedTuple):
    """The phrases of one level of a header, their words, and the lowest line that they are on."""

    phrases: list[Phrase]
    words: Sequence[Word]
    line: Line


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
    is_before_columns = only.centre < body.columns[0].left - line.height
    if is_period(only.text):
        return not (is_before_columns and abs(only.centre - page.width / 2) < line.height / 2)
    if is_unit_note(only.text) or NOTES.fullmatch(only.text):
        return True
    centres = (page.width / 2, (body.left + body.columns[-1].right) / 2)
    is_title = any(abs(only.centre - centre) < 1.5 * line.height for centre in centres)
    return not is_title and not is_before_columns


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
    tiers = _tiers(lines, body)
    heads = [p for tier in tiers for p in tier.phrases if not _in_corner(p, body)]
    for tier in reversed(tiers):
        phrases = [phrase for phrase in tier.phrases if not _in_corner(phrase, body)]
        if len(phrases) == 1 and _scales_all(phrases[0], heads):
            phrases = []
        corner[:0] = [phrase.text for phrase in tier.phrases if phrase not in phrases]
        phrases = [piece for phrase in phrases for piece in _split(phrase, tier, body.columns)]
        placed = list(zip(phrases, spans_of(phrases, stacks, body, rules), strict=True))
        if not any(stacks) and all(is_period(phrase.text) for phrase in phrases):
            dates = placed
        # Text over no column is kept, unless it would date or scale the columns that there are.
        strays = (phrase.text for phrase, span in placed if not span)
        corner += (text for text in strays if not is_period(text) and not is_unit_note(text))
        for phrase, span in reversed(placed):
            for stack in (stacks[column] for column in span):
                # The lines of a wrapped header have one span, and are one label.
                is_wrapped = stack and stack[0].span == span and not _is_unit_over(phrase, stack[0])
                rest = stack.pop(0).text if is_wrapped else ""
                stack.insert(0, Header(join_lines([phrase.text, rest]), span, phrase))
    paths = [tuple(header.text for header in stack) for stack in stacks]
    paths = with_item_columns(with_group_dates(paths, dates))
    return (tuple(filter(None, [join_lines(corner)])), *paths)


def _tiers(lines: Sequence[Line], body: Body) -> list[_Tier]:
    """Cells of one line and of two, each centred in its row, put their lines at half steps."""
    tiers: list[_Tier] = []
    for line in reversed(lines):
        tier, phrases = tiers[-1] if tiers else None, list(line.phrases)
        if tier and _closes_note(phrases[-1], tier.phrases):
            first, rest = phrases[-1], tier.phrases[0]
            phrases[-1] = Phrase(f"{first.text} {rest.text}", Box.around((first.box, rest.box)))
            tiers[-1] = _Tier(phrases, line.words, line)
        elif tier and tier.line.gap_below(line) < -0.15 and _are_apart(phrases, tier.phrases, body):
            phrases = sorted(phrases + tier.phrases, key=lambda phrase: phrase.box.left)
            words = sorted([*line.words, *tier.words], key=lambda word: word.box.left)
            tiers[-1] = _Tier(phrases, words, tier.line)
        else:
            tiers.append(_Tier(phrases, line.words, line))
    return tiers[::-1]


def _closes_note(start: Phrase, below: Sequence[Phrase]) -> bool:
    """Whether a line is the rest of "(In millions, except share and per"."""
    is_open = start.text.count("(") > start.text.count(")")
    return is_open and len(below) == 1 and is_unit_note(f"{start.text} {below[0].text}")


def _are_apart(some: Sequence[Phrase], others: Sequence[Phrase], body: Body) -> bool:
    gaps = (max(a.box.left - b.box.right, b.box.left - a.box.right) for a in some for b in others)
    return min(gaps) > 0.3 * body.height


def _scales_all(phrase: Phrase, heads: Sequence[Phrase]) -> bool:
    """A note of units is the table's, unless other columns have another: yen beside dollars."""
    if not is_unit_note(phrase.text) or is_unfinished(phrase.text):
        return False
    currency = currency_named(phrase.text)
    beside = (p for p in heads if p.box.left > phrase.box.right or p.box.right < phrase.box.left)
    return not (currency and any(currency_named(p.text) not in (None, currency) for p in beside))


def _is_unit_over(phrase: Phrase, under: Header) -> bool:
    """Whether a unit stands over a period, so that they are two headers."""
    return is_period(under.text) and bool(is_unit_note(phrase.text) or currency_named(phrase.text))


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


def _split(phrase: Phrase, tier: _Tier, columns: Sequence[Column]) -> list[Phrase]:
    """Headers of narrow columns can stand as close as words do: cut them between columns."""
    height = tier.line.height
    words = [w for w in tier.words if phrase.box.left <= w.box.left < phrase.box.right]
    gaps = [(a.box.right, b.box.left) for a, b in pairwise(words)]

    def is_flush(word: Word) -> bool:
        return len(word.text) > 1 and any(abs(c.right - word.box.right) < 0.3 for c in columns)

    cuts = [
        index + 1
        for index, (start, end) in enumerate(gaps)
        if (end - start > 0.36 * height or (is_flush(words[index]) and is_flush(words[-1])))
        and any(a.right - height < end and start < b.centre for a, b in pairwise(columns))
    ]
    cuts = cuts or _between_periods(words) or _after_year(words) or _between_heads(words, columns)
    if not cuts:
        return [phrase]
    pieces = (words[start:end] for start, end in pairwise([0, *cuts, len(words)]))
    return [
        Phrase(" ".join(word.text for word in piece), Box.around(word.box for word in piece))
        for piece in pieces
    ]


def _between_heads(words: Sequence[Word], columns: Sequence[Column]) -> list[int]:
    """ "Share capital Share premium": the second starts as the first does, over the next column."""
    again = [index for index, word in enumerate(words) if index and word.text == words[0].text]
    if len(again) != 1 or not words[0].text.istitle():
        return []
    halves = Phrase.of(words[: again[0]]), Phrase.of(words[again[0] :])
    under = [[column for column in columns if column.overlap(half.box) > 0] for half in halves]
    return again if all(len(own) == 1 for own in under) and under[0] != under[1] else []


def _between_periods(words: Sequence[Word]) -> list[int]:
    """ "Three months ended June 30," can touch "Six months ended June 30,"."""
    half = len(words) // 2
    first, second = [word.text for word in words[:half]], [word.text for word in words[half:]]
    are_twins = half > 2 and first[1:] == second[1:] and first[0] != second[0]
    return [half] if are_twins and read_parts(" ".join(first)) != PeriodParts() else []


def _after_year(words: Sequence[Word]) -> list[int]:
    """The year that ends a wrapped date can touch the next date: "2025 December 31, 2024"."""
    if not words or not is_year(words[0].text):
        return []
    rest = " ".join(word.text for word in words[1:])
    return [1] if is_period(rest) and read_parts(rest).end else []
