"""The paragraphs about a table: ARQA's packs, scored from the document itself and not by an LLM."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tieout.domain.document import PATH_SEPARATOR, Block, Document, Heading, Paragraph, Table
from tieout.domain.links import Explanation, Statement
from tieout.ingest.links.topics import Vocabulary, label_topics
from tieout.text.units import is_unit_note

_KEPT_FROM = 0.5
# A format without pages is one long page, so distance is bounded in blocks too.
_FARTHEST_BLOCK = 40
_FEWEST_WORDS = 5
_FOOTNOTE = re.compile(r"\((?:\d\d?|[a-z])\)|\d\d?\)? (?=[A-ZÄÖÜ])|[*†‡¹²³⁴⁵]")
_POINTS_DOWN = re.compile(r":$|\b(?:as follows|following table|tables? below|folgende)", re.I)
_POINTS_UP = re.compile(r"\b(?:(?:above|preceding) tables?|tables? above)\b", re.I)


def explanations(
    document: Document, vocabulary: Vocabulary, statements: Sequence[Statement]
) -> Iterator[Explanation]:
    """Each paragraph on a table's pages, or on one beside them, that scores 0.5 or more."""
    figures = {(found.paragraph, found.start, found.table) for found in statements}
    restated = Counter((paragraph, table) for paragraph, _, table in figures)
    for position, table in enumerate(document.blocks):
        if not isinstance(table, Table):
            continue
        labels = _labels(table)
        for at, paragraph, place in _neighbours(document.blocks, position, table):
            said = vocabulary.paragraphs[at]
            shares = [vocabulary.share(label, said) for label in labels if label & said]
            named = sorted((share for share in shares if share > 0.5), reverse=True)[:3]
            signs = [place, *[0.5] * restated[at, position], *(0.25 * share for share in named)]
            # Each sign is a separate chance of being right.
            score = round(1 - math.prod(1 - sign for sign in signs), 2)
            if score >= _KEPT_FROM and _is_prose(paragraph):
                yield Explanation(at, position, score)


def _labels(table: Table) -> set[frozenset[str]]:
    paths = {path for cell in table.cells for path in (cell.row_path, cell.column_path)}
    texts = {table.title.rpartition(PATH_SEPARATOR)[2], *(text for path in paths for text in path)}
    return set(filter(None, map(label_topics, texts)))


def _neighbours(
    blocks: Sequence[Block], position: int, table: Table
) -> Iterator[tuple[int, Paragraph, float]]:
    """The paragraphs in reach, each with how likely its place alone makes it the table's."""
    pages = range(table.page - 1, max((cell.page for cell in table.cells), default=0) + 2)
    for step in (-1, 1):
        passed = boundaries = 0
        in_footnotes = step > 0
        for at in range(position + step, position + step * _FARTHEST_BLOCK, step):
            if not 0 <= at < len(blocks) or (block := blocks[at]).page not in pages:
                break
            if isinstance(block, Paragraph) and not block.text:
                continue
            if not isinstance(block, Paragraph):
                # The table's own title stands between it and its introduction.
                boundaries += step > 0 or passed > 0 or not isinstance(block, Heading)
                continue
            in_footnotes = in_footnotes and not boundaries and bool(_FOOTNOTE.match(block.text))
            pointer = _POINTS_UP if step > 0 else _POINTS_DOWN
            points_here = not boundaries and pointer.search(block.text) and (step > 0 or not passed)
            if in_footnotes or points_here:
                yield at, block, 0.9
            elif step > 0 and _POINTS_DOWN.search(block.text):
                yield at, block, 0.0
            else:
                yield at, block, 0.45 / (1 + 0.1 * passed) / (1 + boundaries) ** 2
            passed += _is_prose(block)


def _is_prose(paragraph: Paragraph) -> bool:
    is_long = paragraph.text.count(" ") + 1 >= _FEWEST_WORDS
    return (is_long and not is_unit_note(paragraph.text)) or bool(_FOOTNOTE.match(paragraph.text))
