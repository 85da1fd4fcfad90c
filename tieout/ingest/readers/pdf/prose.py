"""Lines outside tables, as paragraphs and headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from tieout.domain.document import Box, Heading, Paragraph
from tieout.ingest.readers.pdf.hyphens import join_lines
from tieout.ingest.readers.pdf.layout import Line, Page
from tieout.text.periods import is_period
from tieout.text.units import is_unit_note

_LONGEST_HEADING = 140
_BULLET = re.compile(
    r"[•●▪■◦·‣►▶\ue000-\uf8ff]|[^\w\s$€£¥§&%(\[“„‘\"'+=<>/–—-] |\(?(?:\d\d?|[a-z])\) "
)
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NUMBERED = re.compile(r"(?:item|note|part|section)\s+[\dIVX]", re.I)


@dataclass(frozen=True, slots=True)
class Typography:
    """The height of the body text, and the gap between the lines of a paragraph."""

    height: float
    leading: float

    @classmethod
    def of(cls, pages: Sequence[Page]) -> "Typography":
        lines = [line for page in pages for line in page.lines]
        heights: Counter[float] = Counter()
        for line in lines:
            heights[round(line.height, 1)] += len(line.text)
        return cls(heights.most_common(1)[0][0] if heights else 1.0, _leading(lines, 0.15))

    def heading_level(self, lines: Sequence[Line], text: str) -> int | None:
        line = lines[0]
        if len(lines) > 3 or len(text) > _LONGEST_HEADING or not re.search(r"[^\W\d_]{2}", text):
            return None
        level = self._level(line, text)
        if not level or text.startswith(("(", "•")) or len(line.phrases) > 2:
            return None
        return None if is_unit_note(text) or is_period(text) else level

    def _level(self, line: Line, text: str) -> int | None:
        size = line.height / self.height
        if text[-1] in ".,;" and size < 1.15 and not (line.bold and _NUMBERED.match(text)):
            return None
        if text[-1] == "." and text.count(" ") > 8 and not line.bold:
            return None
        if size >= 1.15:
            return 1 if size >= 1.6 else 2
        if text.isupper() or line.bold:
            return 3 if text.isupper() or _NUMBERED.match(text) else 4
        return 5 if line.italic and not text[0].islower() else None


def prose_blocks(
    page: int, margins: Box, lines: Sequence[Line], typography: Typography
) -> Iterator[Heading | Paragraph]:
    for run in _paragraph_runs(lines, margins, typography):
        text = join_lines(map(_printed, run))
        box = Box.around(line.box for line in run)
        level = typography.heading_level(run, text)
        yield Heading(page, text, level, box) if level else Paragraph(page, text, box)


def runs_on(end: Paragraph, rest: Paragraph) -> bool:
    """Whether a paragraph at the foot of a column goes on at the top of the next."""
    if not (end.bbox and rest.bbox) or rest.bbox.left < end.bbox.right:
        return False
    is_open = end.text[-1] not in ".:!?”" and end.text.count(" ") > 5
    return is_open and (rest.text[0].islower() or end.text[-1] in "-,")


def _printed(line: Line) -> str:
    """Its text, with raised numbers as superscripts, which no one takes for part of a figure."""
    if not line.has_raised_word:
        return line.text
    text = line.words[0].text
    for word in line.words[1:]:
        if word.text[0].isdigit() and line.is_mark(word):
            text += (" " if text[-1].isdigit() else "") + word.text.translate(_SUPERSCRIPTS)
        else:
            text += f" {word.text}"
    return text


def _leading(lines: Sequence[Line], default: float) -> float:
    """The usual gap above a line that plainly continues a sentence."""
    gaps = [line.gap_below(above) for above, line in pairwise(lines) if line.text[0].islower()]
    return min(median(gaps), 1.0) if len(gaps) > 2 else default


def _paragraph_runs(
    lines: Sequence[Line], margins: Box, typography: Typography
) -> Iterator[list[Line]]:
    if not lines:
        return
    width = margins.right - margins.left
    leading = _leading(lines, max(typography.leading, 0.0))
    run = [lines[0]]
    for above, line in pairwise(lines):
        first_word = line.words[0].box
        room = margins.right - above.box.right - (first_word.right - first_word.left)
        is_tight = line.gap_below(above) <= leading + 0.3
        reads_on = is_tight and room < 0 and line.text[0].islower() and line.text[1:2].isalpha()
        if not (reads_on and line.height < 1.3 * above.height < 1.7 * line.height) and (
            not is_tight
            or abs(line.height - above.height) > 0.12 * above.height
            or (
                line.bold != above.bold
                and not (above.words[-1].bold == line.words[0].bold and room < 0)
            )
            or _BULLET.match(line.text)
            or (
                line.has_raised_word
                and line.is_mark(line.words[0])
                and not above.text[-1].isalpha()
            )
            or (room > 0.15 * width and not line.text[0].islower())
            or (room > 0 and not line.text[0].islower() and is_unit_note(line.text))
        ):
            yield run
            run = []
        run.append(line)
    yield run
