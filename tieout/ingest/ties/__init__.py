"""The relations that must hold between a report's figures, and the doubts where they do not."""

from dataclasses import replace

from tieout.domain.document import Document, Table
from tieout.ingest.ties.sums import check_totals, remarked, sums_of, with_footing

__all__ = ["check_totals", "remarked", "tied", "with_sums", "with_ties"]


def with_sums(document: Document) -> Document:
    """With the ties that lie within one table."""
    tables = ((at, b) for at, b in enumerate(document.blocks) if isinstance(b, Table))
    return replace(document, ties=tuple(tie for at, table in tables for tie in sums_of(at, table)))


def with_ties(document: Document) -> Document:
    """With each table's footing, and the marks of the figures in doubt."""
    blocks = (with_footing(b) if isinstance(b, Table) else b for b in document.blocks)
    return replace(document, blocks=tuple(blocks))


def tied(document: Document) -> Document:
    """With all ties, footings and `unfooted` marks worked out afresh from the cells."""
    return with_ties(with_sums(document))
