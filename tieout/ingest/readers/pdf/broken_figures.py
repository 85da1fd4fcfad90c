"""A figure too wide for its cell is broken anywhere: "$20,08" over "1" is no 1."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Line, Page, Word, group_lines

_HEAD = re.compile(r"(?<!\S)(?:[-$£(]*\d{1,3}(?:,\d{3})*,\d\d?|\$?\(\$?\d{1,3}(?:,\d{3})+)(?!\S)")
_WHOLE = re.compile(r"-?[$£]?\d{1,3}(?:,\d{3})+|\$?\(\$?\d{1,3}(?:,\d{3})+\)")


def with_whole_figures(page: Page) -> Page:
    """A whole figure stands level with its row's label, and so do those that stood beside it."""
    lines = page.lines
    suspects = [at for at, line in enumerate(lines) if "," in line.text and _HEAD.search(line.text)]
    if not suspects:
        return page
    words = {id(word): word for line in lines for word in line.words}
    count = len(words)
    edges = {round(word.box.right) for word in words.values() if _WHOLE.fullmatch(word.text)}
    for index in suspects:
        line = lines[index]
        closed = {id(word) for word, after in pairwise(line.words) if after.text[0] == ")"}
        for head in (w for w in line.words if id(w) not in closed and _is_broken(w, edges)):
            if not (found := _tail(head, lines[index : index + 3])):
                continue
            tail, row = found
            words.pop(id(tail), None)
            words[id(head)] = replace(head, text=head.text + tail.text)
            for key in map(id, [head] if _is_labelled(line) else line.words):
                if word := words.get(key):
                    box = Box(word.box.left, row.main.top, word.box.right, row.main.bottom)
                    words[key] = replace(word, box=box)
    return replace(page, lines=group_lines(words.values())) if len(words) < count else page


def _is_broken(word: Word, edges: set[int]) -> bool:
    """ "20,08" is whole in German: its sign, or a figure of its column, must show otherwise."""
    if not _HEAD.fullmatch(word.text):
        return False
    right, reach = round(word.box.right), round(word.height / 2)
    return word.text[0] in "$£" or not edges.isdisjoint(range(right - reach, right + reach + 1))


def _tail(head: Word, lines: Sequence[Line]) -> tuple[Word, Line] | None:
    """The piece that completes a figure on the first of some lines, and the line of their row."""
    first, *below = lines
    for line in below:
        are_rows = len(line.phrases) == len(first.phrases) and all(map(_is_labelled, (first, line)))
        if are_rows and head.text[0].isdigit():
            break
        for tail in line.words:
            is_under = abs(tail.box.right - head.box.right) < head.height / 2
            is_close = tail.box.top - head.box.bottom < 0.2 * head.height
            if is_under and is_close and _WHOLE.fullmatch(head.text + tail.text):
                return tail, below[0] if _is_labelled(below[0]) else first
    return None


def _is_labelled(line: Line) -> bool:
    return any(map(str.isalpha, line.text))
