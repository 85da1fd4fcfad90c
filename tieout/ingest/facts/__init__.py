"""What each figure of a document means, worked out once, by passes in a fixed order."""

from collections.abc import Callable

from tieout.domain.document import Document
from tieout.ingest.facts.concepts import with_concepts
from tieout.ingest.facts.prose import with_figures
from tieout.ingest.facts.scales import with_scales
from tieout.ingest.facts.scope import with_scope
from tieout.ingest.facts.statements import with_statements
from tieout.ingest.ties import with_sums, with_ties

Pass = Callable[[Document], Document]

PASSES: tuple[Pass, ...] = (
    with_statements,
    with_scales,
    with_sums,
    with_concepts,
    with_scope,
    with_ties,
    with_figures,
)


def with_facts(document: Document) -> Document:
    for apply in PASSES:
        document = apply(document)
    return document
