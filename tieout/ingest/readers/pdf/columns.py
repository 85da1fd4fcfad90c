"""Pages set in columns are cut at the gutter, so that prose does not run into row labels."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tieout.ingest.readers.pdf.layout import Line, Word, group_lines

_PROSE_WORDS = 3
_LINES_OF_PROOF = 4


def in_reading_order(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Runs of lines that each read from top to bottom."""
    gutter = _gutter(lines)
    if gutter is None:
        yield lines
        return
    whole: list[Line] = []
    for crosses, run in groupby(lines, lambda line: _crosses(line, gutter)):
        band = list(run)
        if crosses or sum(_prose_starts_at(line, gutter) for line in band) < _LINES_OF_PROOF - 1:
            whole += band
            continue
        yield whole
        whole = []
        words = [word for line in band for word in line.words]
        yield from in_reading_order(group_lines(w for w in words if w.box.left < gutter))
        yield from in_reading_order(group_lines(w for w in words if w.box.left >= gutter))
    yield whole


def _gutter(lines: Sequence[Line]) -> float | None:
    """The place that most often lies in a gap with prose on both sides."""
    gaps = [
        (left.box.right, right.box.left)
        for line in lines
        if line.has_wide_gap
        for index, (left, right) in enumerate(pairwise(line.words), start=1)
        if right.box.left - left.box.right > line.height
        and _is_prose(line.words[:index])
        and _is_prose(line.words[index:])
    ]
    votes = {end - 3: sum(a < end - 3 < b for a, b in gaps) for _, end in sorted(gaps)}
    best = max(votes, key=votes.__getitem__, default=None)
    return best if best is not None and votes[best] >= _LINES_OF_PROOF else None


def _is_prose(words: Sequence[Word]) -> bool:
    return sum(word.text[0].islower() for word in words) >= max(_PROSE_WORDS, len(words) / 2)


def _crosses(line: Line, gutter: float) -> bool:
    return any(phrase.box.left < gutter < phrase.box.right for phrase in line.phrases)


def _prose_starts_at(line: Line, gutter: float) -> bool:
    right = [word for word in line.words if word.box.left >= gutter]
    return bool(right) and right[0].box.left - gutter < 2 * line.height and _is_prose(right)
