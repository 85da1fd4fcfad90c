"""From the picture of a page to words and rules. Only the extra `ocr` makes this importable."""

from collections.abc import Callable

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Page, group_lines
from tieout.ingest.readers.pdf.ocr.figures import odd_separators
from tieout.ingest.readers.pdf.ocr.ink import find_ink
from tieout.ingest.readers.pdf.ocr.letters import read_runs
from tieout.ingest.readers.pdf.ocr.runs import find_runs
from tieout.ingest.readers.pdf.ocr.straighten import straighten
from tieout.ingest.readers.pdf.ocr.words import dash_words, prints_of, words_of
from tieout.ingest.readers.pdf.render import Picture
from tieout.ingest.readers.pdf.scan import Scan


def recognise(
    number: int, picture: Picture, still_working: Callable[[], None]
) -> tuple[Page, Scan]:
    scale, page = picture.scale, straighten(picture.pixels)
    ink = find_ink(page.pixels, page.lines)
    runs, dashes = find_runs(ink.blots, page.lines)
    prints = prints_of(runs, read_runs(runs, ink.pixels, still_working), ink.pixels)
    words = list(words_of(prints, scale))
    lines = group_lines([*(word for word, _ in words), *dash_words(dashes, prints, scale)])
    doubted = [*(word for word, in_doubt in words if in_doubt), *odd_separators(lines)]

    def in_points(boxes: list[Box]) -> list[Box]:
        return [Box(*(edge / scale for edge in box)) for box in boxes]

    height, width = (side / scale for side in page.pixels.shape)
    layout = Page(number, width, lines, in_points(ink.rules), height, walls=in_points(ink.walls))
    doubts = tuple(word.box for word in doubted)
    return layout, Scan(doubts, page.quarter_turns, page.skew, (width / 2, height / 2))
