"""What a projection holds. A look-up costs what it returns, whatever the size of the corpus."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tieout.domain.search import Scope

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Indices = NDArray[np.integer[Any]]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]


class Relation(IntEnum):
    """The first rows of `relation_vectors`. The predicates of triples follow."""

    MENTIONS = 0
    IS_ABOUT = 1
    EXPLAINS = 2
    SHARES_A_NAME_WITH = 3


def hashed(texts: Iterable[str]) -> Hashes:
    encoded = (text.encode(errors="replace") for text in texts)
    digests = b"".join(hashlib.blake2b(text, digest_size=8).digest() for text in encoded)
    return np.frombuffer(digests, "<u8")


def places_in(ordered: NDArray[Any], wanted: NDArray[Any]) -> Indices:
    """Where each of the wanted stands in a sorted array, or -1."""
    if not len(ordered):
        return np.full(len(wanted), -1)
    places = np.minimum(np.searchsorted(ordered, wanted), len(ordered) - 1)
    return np.where(ordered[places] == wanted, places, -1)


def spread_out(starts: Indices, sizes: Indices) -> tuple[Indices, Indices]:
    """Every position in some runs, and beside it the number of its run."""
    runs = np.repeat(np.arange(len(sizes)), sizes)
    return runs, np.arange(len(runs)) + (starts - np.cumsum(sizes) + sizes)[runs]


class Lists(NamedTuple):
    """A list for each node, end to end. An item is a number, or a row of them."""

    starts: Indices
    items: Indices

    @classmethod
    def grouped(cls, owners: Indices, items: Indices, count: int) -> Self:
        order = np.argsort(owners, kind="stable")
        return cls(np.searchsorted(owners[order], np.arange(count + 1)), items[order])

    def sizes(self, nodes: Indices) -> Indices:
        return self.starts[nodes + 1] - self.starts[nodes]

    def of(self, nodes: Indices, most: int | Indices | None = None) -> tuple[Indices, Indices]:
        """Each item's owner, as a place in `nodes`, and the items: the first `most` of a node."""
        sizes = self.sizes(nodes) if most is None else np.minimum(self.sizes(nodes), most)
        owners, positions = spread_out(self.starts[nodes], sizes)
        return owners, self.items[positions]

    def owners(self) -> Indices:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))


@dataclass(frozen=True, slots=True)
class Projection:
    """Nodes are numbered: the chunks by id, then the entities. SAME_AS makes two entities one."""

    state: NDArray[np.uint64]  # A hash of the state of the graph that it was read from.
    ids: NDArray[np.bytes_]
    vectors: Floats
    documents: NDArray[np.str_]
    companies: NDArray[np.str_]  # Of documents, as the next two are. Empty or 0 if unknown.
    years: Indices
    quarters: Indices
    document_of: Indices
    is_table: Flags
    is_statement: Flags  # Part of a primary financial statement.
    body_sizes: Indices  # A chunk's words, without the line of headings.
    page_of: Indices  # Numbered through all the documents.
    pages: Indices  # The number that each of those has in its document.
    mentions: Lists  # A chunk's rows of (entity, whether the chunk is about it).
    holders: Lists  # An entity's rows of (chunk, the same), those that are about it first.
    topic_counts: Indices
    explanations: Lists  # A chunk's rows of (chunk, whether that is the table of the two).
    triples: Lists  # A chunk's rows of (subject, relation, object, place in `triple_ids`).
    triple_ids: NDArray[np.bytes_]
    relation_vectors: Floats
    terms: Lists  # The stems of a chunk's text or an entity's name, as places in `vocabulary`.
    vocabulary: Hashes
    idf: Floats
    names: Hashes
    named: Lists  # The entities that have each of `names`.
    vector_keys: Hashes  # Of nodes, then relations: the next projection takes over their vectors.

    @property
    def chunk_count(self) -> int:
        return len(self.document_of)

    def chunks_with(self, ids: Sequence[str]) -> Indices:
        """-1 for a chunk that is newer than the projection."""
        return places_in(self.ids[: self.chunk_count], np.array(ids, np.bytes_))

    def id_of(self, node: int) -> str:
        identity: str = self.ids[node].decode()
        return identity

    def terms_among(self, stems: Iterable[str]) -> Indices:
        places = places_in(self.vocabulary, hashed(stems))
        return np.unique(places[places >= 0])

    def documents_in(self, scope: Scope) -> Flags:
        if scope.documents is None:
            return np.ones(len(self.documents), bool)
        return np.isin(self.documents, scope.documents)

    def adjacency(self, in_scope: Flags) -> "csr_array":
        """Symmetric, from the chunks in scope: 1 for a mention, 2 for each triple."""
        from scipy.sparse import csr_array

        chunks = np.flatnonzero(in_scope)
        holders, mentions = self.mentions.of(chunks)
        _, triples = self.triples.of(chunks)
        sources = np.concatenate([chunks[holders], triples[:, 0]])
        targets = np.concatenate([mentions[:, 0], triples[:, 2]])
        weights = np.repeat(np.array([1, 2], np.float32), [len(mentions), len(triples)])
        one_way = csr_array((weights, (sources, targets)), shape=(len(self.ids),) * 2)
        return one_way + one_way.T
