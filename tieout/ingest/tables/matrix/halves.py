"""Two tables set side by side in one, such as assets on the left and liabilities on the right."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tieout.ingest.tables.matrix.pieces import Line, names_period, texts_of

_WORDS = re.compile(r"[^\W\d]{3}")
_LONGEST = 500


def side_by_side(lines: list[Line]) -> list[list[Line]]:
    """One table, or several from left to right. Else the right's figures get the left's labels."""
    tables = []
    while len(lines) <= _LONGEST and (edge := _second_stub(lines)) is not None:
        tables.append([left for line in lines if (left := [p for p in line if p.start < edge])])
        lines = [right for line in lines if (right := [p for p in line if p.start >= edge])]
    return [*tables, lines]


def _second_stub(lines: Sequence[Line]) -> int | None:
    labels: dict[int, list[str]] = defaultdict(list)
    for line in lines:
        for at, (piece, after) in enumerate(pairwise(line[2:]), start=2):
            is_key = piece.text.endswith(":") and line[0].text.endswith(":")
            is_between = line[at - 1].is_value and after.is_value and not piece.is_value
            if is_key or (
                is_between and _WORDS.search(piece.text) and not names_period(piece.text)
            ):
                labels[piece.start].append(piece.text)
    for edge, texts in sorted(labels.items()):
        holds_figures = any(p.is_value and p.start == edge for line in lines for p in line)
        is_varied = len(set(texts)) > max(1, 0.7 * len(texts))
        if is_varied and not holds_figures and _headers_agree(lines, edge):
            return edge
    return None


def _headers_agree(lines: Sequence[Line], edge: int) -> bool:
    """Under one header of its own, a column of words between figures is only another column."""
    left = min(line[0].start for line in lines)
    for line in lines:
        if any(piece.is_value for piece in line) or line[0].text.endswith(":"):
            break
        before = texts_of([piece for piece in line if left < piece.start < edge])
        after = texts_of([piece for piece in line if piece.start > edge])
        if before != after[: len(before)] or (after and not before):
            return False
    return True
