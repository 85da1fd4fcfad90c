"""What retrievers are asked, and what they return."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from tieout.domain.notebook import html_table


@dataclass(frozen=True, slots=True)
class Scope:
    """The names of the documents that a search may draw on. None means all of them."""

    documents: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class Hit:
    id: str
    kind: str
    document: str | None
    page: int | None
    text: str
    score: float

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class SearchResult:
    """The hits for a question, best first. It can be indexed and iterated like a list."""

    id: str
    question: str
    retriever: str
    ms: float
    hits: tuple[Hit, ...]

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def __len__(self) -> int:
        return len(self.hits)

    def __getitem__(self, rank: int) -> Hit:
        return self.hits[rank]

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "question": self.question,
            "retriever": self.retriever,
            "ms": round(self.ms, 1),
            "hits": [hit.to_dict() for hit in self.hits],
        }

    def _repr_html_(self) -> str:
        return html_table(
            self.question,
            ["score", "document", "page", "text"],
            [[f"{hit.score:.3f}", hit.document, hit.page, hit.text] for hit in self.hits],
        )
