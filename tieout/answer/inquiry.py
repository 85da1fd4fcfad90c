"""A question, with all that a reader may answer it from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tieout.answer.demand import QuestionDemand
from tieout.answer.formulas.book import Book
from tieout.answer.lines.candidates import Finder
from tieout.answer.lines.subject import is_of_company
from tieout.answer.visibility import Visibility, VisibleSources
from tieout.domain.evidence import Prose
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Hit, Scope
from tieout.graph.store import Store
from tieout.retrievers.scoping import companies_of
from tieout.text.glossary import Glossary
from tieout.text.names import companies_listed
from tieout.text.periods import PeriodParts

Search = Callable[[str, Sequence[StoredDocument]], Sequence[Hit]]
Likeness = Callable[[str, Sequence[str]], Sequence[float]]

_SHORT_PAGES, _MOST_CHUNKS = 2, 30


@dataclass(frozen=True)
class Inquiry:
    """`documents` are those in scope. Without `found`, the hits are searched for when needed."""

    question: str
    store: Store
    documents: Sequence[StoredDocument]
    glossary: Glossary
    formulas: Book
    search: Search
    likeness: Likeness
    default_period: PeriodParts | None = None
    found: Sequence[Hit] | None = None
    visibility: Visibility = field(default_factory=Visibility)

    @property
    def sources(self) -> VisibleSources:
        """Readers take their cells and paragraphs from here, and never from the store."""
        return VisibleSources(self.store.sources, self.visibility)

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.store, self.documents, self.visibility)

    @cached_property
    def known_companies(self) -> list[str]:
        return sorted(companies_of(self.documents))

    @cached_property
    def companies(self) -> list[str]:
        """Those that the question names."""
        return companies_listed(self.question, self.known_companies)[0]

    @cached_property
    def subject(self) -> str:
        """The question without those names."""
        return companies_listed(self.question, self.known_companies)[1]

    @cached_property
    def relevant(self) -> dict[str, StoredDocument]:
        """By id, the documents of the companies named, or all if none is."""
        whose: Sequence[str | None] = self.companies or [None]
        return {d.id: d for d in self.documents if any(is_of_company(c, d) for c in whose)}

    @cached_property
    def hits(self) -> Sequence[Hit]:
        if self.found is not None:
            return self.found
        return self.search(self.question, list(self.relevant.values()))

    @cached_property
    def retrieved(self) -> tuple[list[str], list[Prose]]:
        """The ids of the tables that the hits cover, and the paragraphs, the best first."""
        chunks = [chunk for hit in self.hits for chunk in hit.sources or [hit.id]]
        return self.sources.under(chunks, self.relevant)

    @property
    def is_on_an_excerpt(self) -> bool:
        """Whether the scope is one table with its text, so that it alone says what is meant."""
        (first, *others) = self.documents
        return not others and first.pages <= _SHORT_PAGES and len(self.retrieved[0]) <= 1

    @property
    def demand(self) -> QuestionDemand:
        return QuestionDemand(frozenset(self.relevant), tuple(self.companies))

    def paragraphs_matching(self, words: str, among: Sequence[StoredDocument]) -> list[Prose]:
        """By keywords alone, which is quick enough to look further than the search does."""
        scope = Scope(tuple(document.name for document in among))
        chunks = [hit.id for hit in self.store.matching_chunks(words, _MOST_CHUNKS, scope)]
        return self.sources.under(chunks, {document.id: document for document in among})[1]

    def doubt_about(self, source: StoredDocument) -> str | None:
        is_anyones = source.profile.period and not self.companies and len(self.known_companies) > 1
        return "the question names no company, and several have reports" if is_anyones else None

    def calendar_doubt(self) -> str | None:
        """Periods are read as the company's own, whatever the question calls them."""
        ends = (
            own.end
            for d in self.relevant.values()
            if (own := d.profile.period) and own.end and not own.is_interim
        )
        is_off = "calendar" in self.question.lower() and any(
            end.month not in (12, 1) for end in ends
        )
        return "the company's fiscal year is not the calendar year" if is_off else None

    def with_unprinted(self) -> "Inquiry":
        """The same inquiry, with hidden text and annotations among its evidence."""
        return replace(self, visibility=Visibility(shows_all=True))

    def narrowed(self, question: str, documents: Sequence[StoredDocument]) -> "Inquiry":
        return replace(self, question=question, documents=documents, found=None)
