"""What each figure of a document means, worked out once, by passes in a fixed order."""

from collections.abc import Callable

from tieout.domain.document import Document

Pass = Callable[[Document], Document]

PASSES: tuple[Pass, ...] = (
    # Which tables are the primary statements.
    # The sums within each table.
    # Each row's item, concept and kind.
    # Whose figure it is: company, dimensions, basis and version.
    # The ties between tables, and the doubts that failed ties raise.
    # The figures in prose.
)


def with_facts(document: Document) -> Document:
    for apply in PASSES:
        document = apply(document)
    return document
