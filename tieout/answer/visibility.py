"""The evidence that readers get: what a document shows, unless the rest is asked for."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tieout.domain.answer import MARK_WARNINGS, Claim
from tieout.domain.content import StoredTable
from tieout.domain.document import UNPRINTED, unprinted_mark
from tieout.domain.evidence import Evidence, Prose
from tieout.graph.content import shown_tables
from tieout.graph.sources import Documents, Sources

T = TypeVar("T")

UNPRINTED_WARNINGS = tuple(MARK_WARNINGS[mark] for mark in UNPRINTED)


@dataclass
class Visibility:
    """One question's or figure's view. `has_withheld` says that a reader was refused something."""

    shows_all: bool = False
    has_withheld: bool = False


class VisibleSources:
    """The store's sources, less hidden cells and paragraphs, and the paragraphs of annotations.

    A cell in an annotation stays, since it holds the place in its table that a person sees.
    """

    def __init__(self, sources: Sources, visibility: Visibility) -> None:
        self._sources, self._visibility = sources, visibility

    def under(self, chunks: Sequence[str], documents: Documents) -> tuple[list[str], list[Prose]]:
        tables, paragraphs = self._sources.under(chunks, documents)
        return tables, self._printed(paragraphs)

    def about(self, cell_ids: Sequence[str], documents: Documents) -> list[Prose]:
        return self._printed(self._sources.about(cell_ids, documents))

    def paragraphs(self, ids: Sequence[str]) -> list[Prose]:
        found = map(self._sources.walk(ids).get, ids)
        return self._printed([block for block in found if isinstance(block, Prose)])

    def tables(self, ids: Sequence[str]) -> list[StoredTable]:
        found = self._sources.tables(ids)
        return self._either(found, list(shown_tables(found)))

    def labelled(self, labels: Mapping[str, Iterable[str]], documents: Documents) -> list[Evidence]:
        found = self._sources.labelled(labels, documents)
        return self._either(found, [each for each in found if "hidden" not in each.cell.marks])

    def _printed(self, found: list[Prose]) -> list[Prose]:
        return self._either(found, [prose for prose in found if not unprinted_mark(prose.marks)])

    def _either(self, whole: list[T], shown: list[T]) -> list[T]:
        if self._visibility.shows_all:
            return whole
        self._visibility.has_withheld |= shown != whole
        return shown


def cites_unprinted(claim: Claim) -> bool:
    """Whether it rests on hidden text or on an annotation."""
    return any(w in UNPRINTED_WARNINGS for source in claim.citations for w in source.warnings)
