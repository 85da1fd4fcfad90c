"""Pages set in columns are cut at the gutter, so that prose does not run into row labels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tieout.ingest.readers.pdf.layout import Line, group_lines

_PROSE_WORDS = 5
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
    """Just left of where prose starts again and again, with other prose to its left."""
    starts = Counter(
        round(right.box.left / 2) * 2
        for line in lines
        if line.has_wide_gap
        for left, right in pairwise(line.phrases)
        if _is_prose(left.text) and _is_prose(right.text)
    )
    edges = [edge for edge, count in starts.items() if count >= _LINES_OF_PROOF]
    return min(edges) - 3 if edges else None


def _is_prose(text: str) -> bool:
    return text.count(" ") + 1 >= _PROSE_WORDS


def _crosses(line: Line, gutter: float) -> bool:
    return any(phrase.box.left < gutter < phrase.box.right for phrase in line.phrases)


def _prose_starts_at(line: Line, gutter: float) -> bool:
    return any(0 <= p.box.left - gutter < 6 and _is_prose(p.text) for p in line.phrases)
