"""From the hits of a search to what a reader reads at once: a table with the text beside it."""

from collections.abc import Sequence

from tieout.answer.inquiry import Inquiry
from tieout.domain.content import StoredTable
from tieout.domain.evidence import Pack, Prose

_MOST_PARAGRAPHS = 40


def packs_of(inquiry: Inquiry, most_tables: int) -> list[Pack]:
    """The best first. Paragraphs that stand beside none of the tables make a pack a document."""
    table_ids, paragraphs = inquiry.retrieved
    paragraphs = paragraphs[:_MOST_PARAGRAPHS]
    tables = inquiry.sources.tables(table_ids[:most_tables]) if table_ids else []
    packs = [_around(table, paragraphs, inquiry) for table in tables]
    placed = {prose.id for pack in packs for prose in pack.paragraphs}
    alone = [prose for prose in paragraphs if prose.id not in placed]
    for document in {prose.document.id: prose.document for prose in alone}.values():
        own = [prose for prose in alone if prose.document.id == document.id]
        packs.append(Pack(document, None, in_reading_order(own)))
    return packs


def in_reading_order(paragraphs: Sequence[Prose]) -> tuple[Prose, ...]:
    return tuple(sorted(paragraphs, key=lambda prose: (prose.document.id, prose.position)))


def _around(table: StoredTable, paragraphs: Sequence[Prose], inquiry: Inquiry) -> Pack:
    document = inquiry.relevant[table.id.partition(":")[0]]
    own = (prose for prose in paragraphs if prose.document.id == document.id)
    beside = [p for p in own if inquiry.is_on_an_excerpt or abs(p.page - table.page) <= 1]
    return Pack(document, table, in_reading_order(beside))
