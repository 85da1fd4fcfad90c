"""Pages set in columns are cut at their gutters, so that prose does not run into row labels."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from tieout.ingest.readers.pdf.layout import ANCHOR, Line, Word, group_lines
from tieout.ingest.readers.pdf.phrases import is_figure
from tieout.ingest.readers.pdf.ruling import Ruling
from tieout.ingest.readers.pdf.sides import Cut, are_columns, is_wide_table

_NARROWEST_COLUMN = 7
_NARROWEST_GUTTER = 0.6
_MOST_CANDIDATES = 6
_MOST_LINES = 0.8
_TALLEST_RULED_ROW = 12
_NUMBER = re.compile(r"\d\d?\.(?:\d\d?)?")

Stretch = list[Cut]


def in_reading_order(lines: Sequence[Line], ruling: Ruling) -> Iterator[Sequence[Line]]:
    """Runs of lines that each read from top to bottom."""
    stretches: list[Stretch] = []
    for gutter in _gutters(lines):
        found = list(_in_columns(lines, gutter, ruling))
        stretches = max(stretches, found, key=_size)
        if _size(stretches) > _MOST_LINES * len(lines):
            break
    if not stretches:
        if lines:
            yield lines
        return
    done = 0
    for cuts in stretches:
        yield from in_reading_order(lines[done : cuts[0].index], ruling)
        yield from in_reading_order(group_lines(w for cut in cuts for w in cut.left), ruling)
        yield from in_reading_order(group_lines(w for cut in cuts for w in cut.right), ruling)
        done = cuts[-1].index + 1
    yield from in_reading_order(lines[done:], ruling)


def _size(stretches: Sequence[Stretch]) -> int:
    return sum(map(len, stretches))


def _gutters(lines: Sequence[Line]) -> list[float]:
    """The places just left of where several texts start, well inside the margin."""
    if not any(line.has_cells for line in lines) and not _are_interleaved(lines):
        return []
    height = sorted(line.height for line in lines)[len(lines) // 2]
    margin = min(line.box.left for line in lines) + _NARROWEST_COLUMN * height
    starts: Counter[int] = Counter()
    bullets: set[int] = set()
    numbers: Counter[int] = Counter()
    for line in lines:
        # The stretched spaces of one column's prose are many, and narrower than the gutter.
        spaces = sorted(line.gaps)[len(line.gaps) // 2] / line.height if line.gaps[7:] else 0
        gap = max(_NARROWEST_GUTTER, min(spaces + 0.3, 1.2))
        runs = line.runs(gap) if line.has_cells else [line.words]
        numbers.update(_hanging_numbers(runs))
        for run in runs:
            text, left = run[0].text, run[0].box[0]
            if left > margin and (run[2:] or not (text[0] in "$(—–-" or text[0].isdigit())):
                starts[int(left)] += 3 if text == ANCHOR else 1
                if len(text) == 1 and not text.isalnum():
                    bullets.add(int(left))
    votes = Counter({x: starts[x] + starts[x + 1] + starts[x + 2] for x in starts})
    peaks = [x for x in votes if votes[x] >= 3 and max(votes[x - 1], votes[x - 2]) < votes[x]]
    best = sorted(peaks, key=lambda x: -votes[x])[:_MOST_CANDIDATES]
    # Of the likely places the leftmost comes first, since the others may be its indents.
    best.sort(key=lambda x: (votes[x] < max(votes.values()) / 4, x))
    hanging = dict.fromkeys(bullets, 2) | {x: 4 for x, count in numbers.items() if count >= 3}
    edges = (min([x, *(h for h in hanging if 0 < x - h < hanging[h] * height)]) for x in best)
    return [x - 0.3 * height for x in dict.fromkeys(edges)]


def _hanging_numbers(runs: Sequence[Sequence[Word]]) -> Iterator[int]:
    """Where the numbers of paragraphs start, as in "10.2   Form of agreement"."""
    for index, (run, text) in enumerate(pairwise(runs)):
        follows_figure = index and is_figure(runs[index - 1][-1].text) and not runs[index - 1][1:]
        if not run[1:] and text[2:] and _NUMBER.fullmatch(run[0].text) and not follows_figure:
            start = run[0].box.left
            before = start - runs[index - 1][-1].box.right if index else inf
            if before > 0.8 * (text[0].box.left - run[0].box.right):
                yield int(start)


def _are_interleaved(lines: Sequence[Line]) -> bool:
    return any(b.box.left > a.box.right and b.gap_below(a) < 0 for a, b in pairwise(lines))


def _in_columns(lines: Sequence[Line], gutter: float, ruling: Ruling) -> Iterator[Stretch]:
    for band in _bands(lines, gutter, ruling):
        if len(band) < 2 or _is_ruled_row(band, gutter, ruling):
            continue
        for chunks in _without_wide_tables(band):
            cuts = _trimmed(chunks, lines)
            if cuts and are_columns(cuts, gutter, ruling):
                yield cuts
            elif (sections := _sections(cuts))[1:]:
                yield from (part for part in sections if are_columns(part, gutter, ruling))


def _sections(cuts: Stretch) -> list[Stretch]:
    """What follows each large heading that has the width of the page to itself."""
    titles = [
        index
        for index, (cut, following) in enumerate(pairwise(cuts))
        if not cut.right and cut.line.bold and cut.line.is_title_to(following.line.height)
    ]
    return [cuts[a + 1 : b] for a, b in pairwise([-1, *titles, len(cuts)]) if b - a > 3]


def _bands(lines: Sequence[Line], gutter: float, ruling: Ruling) -> Iterator[Stretch]:
    """Runs of lines in which neither text nor rule crosses the gutter."""
    band: Stretch = []
    for index, line in enumerate(lines):
        is_crossed = _is_crossed(line, gutter)
        if band and (is_crossed or _is_ruled_off(band[-1].line, line, gutter, ruling)):
            yield band
            band = []
        if not is_crossed:
            band.append(Cut(index, line, gutter))
    yield band


def _is_crossed(line: Line, gutter: float) -> bool:
    at = bisect_left(line.lefts, gutter)
    if at and line.words[at - 1].box.right > gutter:
        return True
    is_inside = 0 < at < len(line.words)
    return is_inside and (line.is_justified or line.gaps[at - 1] < _NARROWEST_GUTTER * line.height)


def _is_ruled_off(above: Line, line: Line, gutter: float, ruling: Ruling) -> bool:
    reach = 2 * line.height
    return any(e.left + reach < gutter < e.right - reach / 2 for e in ruling.between(above, line))


def _is_ruled_row(band: Stretch, gutter: float, ruling: Ruling) -> bool:
    """Whether a few lines lie between a table's rules, or sit on one as its header does."""
    if len(band) > _TALLEST_RULED_ROW:
        return False
    top, foot, height = band[0].line.box.top, band[-1].line.box.bottom, band[0].line.height

    def is_ruled(start: float, end: float) -> bool:
        return any(e.left + 2 * height < gutter < e.right for e in ruling.within(start, end))

    is_enclosed = is_ruled(top - height, top + height / 2) and is_ruled(foot - 2, foot + height)
    return is_enclosed or (band[-1].line.bold and is_ruled(foot - 2, foot + height / 2))


def _without_wide_tables(band: Stretch) -> Iterator[list[Stretch]]:
    """A table as wide as the page can have a gap at the gutter. White space sets it apart."""
    breaks = [i for i in range(1, len(band)) if band[i].line.gap_below(band[i - 1].line) > 0.9]
    kept: list[Stretch] = []
    for start, end in pairwise([0, *breaks, len(band)]):
        if is_wide_table(band[start:end]):
            yield kept
            kept = []
        else:
            kept.append(band[start:end])
    yield kept


def _trimmed(chunks: list[Stretch], lines: Sequence[Line]) -> Stretch:
    """Without the title, header or last row of whatever stands below or above the columns."""

    def space_above(index: int) -> float:
        is_inside = 0 < index < len(lines)
        return lines[index].box.top - lines[index - 1].box.bottom if is_inside else float("inf")

    for end in (0, -1):
        while len(chunks) > 1 and not any(cut.is_flush for cut in chunks[end]):
            above, below = space_above(chunks[end][0].index), space_above(chunks[end][-1].index + 1)
            if len(chunks[end]) > 4 or (above > below if end == 0 else below > above):
                break
            chunks.pop(end)
    return [cut for chunk in chunks for cut in chunk]
