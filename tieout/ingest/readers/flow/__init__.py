"""What HTML, Word and PowerPoint share: from styled passages and tables to blocks."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.readers import RawBlock
from tieout.ingest.readers.flow.furniture import without_furniture
from tieout.ingest.readers.flow.headings import HeadingFinder
from tieout.ingest.readers.flow.items import Item, Passage
from tieout.ingest.readers.flow.placed import with_placed_tables
from tieout.ingest.readers.flow.tabbed import with_tabbed_tables
from tieout.ingest.readers.flow.tables import entries_of, without_layout
from tieout.ingest.readers.flow.unseen import as_hidden, shown_and_hidden
from tieout.ingest.readers.plain_text import text_blocks
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.tables.matrix import table_blocks


def flow_blocks(source: Sequence[Item], pages: int) -> list[RawBlock]:
    """Hidden text follows what its page shows."""
    shown, hidden = shown_and_hidden(source)
    items = without_furniture(list(with_placed_tables(list(without_layout(shown)))))
    items = list(with_tabbed_tables(items))
    report_progress(0, pages)
    headings = HeadingFinder([item for item in items if isinstance(item, Passage)])
    blocks = _blocks(items, headings.block, pages)
    return list(heapq.merge(blocks, _hidden_blocks(hidden, pages), key=lambda block: block.page))


def slide_blocks(source: Sequence[Item], slides: int) -> list[RawBlock]:
    """One slide's. It has no running heads, and no headings but those that have a level."""
    shown, hidden = shown_and_hidden(source)
    # Tables that follow each other on a slide are apart, so each is taken alone.
    items = with_tabbed_tables([part for item in shown for part in without_layout([item])])
    return [*_blocks(items, _as_marked, slides), *_hidden_blocks(hidden, slides)]


def _as_marked(passage: Passage) -> Heading | Paragraph:
    if passage.level:
        return Heading(passage.page, passage.text, passage.level)
    return passage.paragraph()


def _hidden_blocks(hidden: Sequence[Item], pages: int) -> list[RawBlock]:
    blocks = _blocks(without_layout(hidden), Passage.paragraph, pages)
    return [as_hidden(block) for block in blocks]


def _blocks(
    items: Iterable[Item], text_block: Callable[[Passage], Heading | Paragraph], pages: int
) -> Iterator[RawBlock]:
    for item in items:
        if isinstance(item, Passage) and item.is_typed:
            yield from text_blocks(item.text, item.page)
        elif isinstance(item, Passage):
            yield text_block(item)
        elif entries := entries_of(item):
            page = entries[0].page or 1
            report_progress(page - 1, pages)
            yield from table_blocks(page, entries)
