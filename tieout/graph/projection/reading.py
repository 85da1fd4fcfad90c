"""From Neo4j to a projection."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from tieout.domain.inventory import StoredDocument
from tieout.graph.connection import Connection
from tieout.graph.projection.arrays import (
    Floats,
    Hashes,
    Indices,
    Lists,
    Projection,
    Relation,
    hashed,
    places_in,
)
from tieout.graph.records import stored_document
from tieout.text.statements import statement_titled
from tieout.text.stems import name_keys, stems

Embed = Callable[[Sequence[str]], Floats]

_NODES_A_QUERY = 2000


class Keyed(NamedTuple):
    """Vectors, each under a hash of what it was made from."""

    keys: Hashes
    vectors: Floats

    def renewed(self, texts: Sequence[str], make: Callable[[list[int]], Floats]) -> "Keyed":
        """Those of the texts. `make` is asked only for the ones that are not here."""
        keys, order = hashed(texts), np.argsort(self.keys)
        places = places_in(self.keys[order], keys)
        vectors = np.empty((len(keys), self.vectors.shape[1]), np.float32)
        vectors[places >= 0] = self.vectors[order[places[places >= 0]]]
        for batch in _batches(np.flatnonzero(places < 0)):
            vectors[batch] = make(batch.tolist())
        # A node that had no vector is asked for again next time.
        return Keyed(np.where(vectors.any(axis=1), keys, 0), vectors)


class _Chunk(NamedTuple):
    id: str
    document: int
    page: int
    body_size: int
    terms: Indices
    table_title: str | None
    mentions: list[tuple[str, bool]]
    explains: list[str]


class _Entity(NamedTuple):
    id: str
    name: str
    aliases: list[str]
    text: str | None
    longer: str | None


def read_projection(connection: Connection, state: str, embed: Embed, known: Keyed) -> Projection:
    documents = [stored_document(record["document"]) for record in connection.read("documents")]
    vocabulary: dict[str, int] = {}
    chunks, triples = [], []
    for number, document in enumerate(documents):
        (found,) = connection.read_bulk("projection_document", id=document.id)
        triples += found["triples"]
        for identity, page, text, *links in found["chunks"]:
            size = len((text.partition("\n")[2] or text).split())
            chunks.append(_Chunk(identity, number, page, size, _numbered(text, vocabulary), *links))
    chunks.sort(key=lambda chunk: chunk.id)
    triples.sort()
    (found,) = connection.read_bulk("projection_entities")
    everyone = sorted(_Entity(*row) for row in found["rows"])
    entities = [entity for entity in everyone if entity.longer is None]
    ids = [chunk.id for chunk in chunks] + [entity.id for entity in entities]
    node_of = _with_shorter_names(dict(zip(ids, range(len(ids)), strict=True)), everyone)
    # A writer may have been at work between the queries.
    triples = [t for t in triples if t[1] in node_of and t[2] in node_of and t[4] in node_of]

    relations = [relation.name.lower().replace("_", " ") for relation in Relation]
    predicates = {p: n for n, p in enumerate(sorted({t[3] for t in triples}), len(relations))}
    relations += predicates
    sources = ids[: len(chunks)] + [f"{entity.id} {entity.text}" for entity in entities]
    own = known.renewed(sources, lambda new: _stored(connection, [ids[n] for n in new], known))
    related = known.renewed(relations, lambda new: embed([relations[n] for n in new]))

    terms = [chunk.terms for chunk in chunks] + [_numbered(e.name, vocabulary) for e in entities]
    triple_rows = (
        (node_of[chunk], node_of[subject], predicates[predicate], node_of[object_], number)
        for number, (_, chunk, subject, predicate, object_) in enumerate(triples)
    )
    places = np.array([(chunk.document, chunk.page) for chunk in chunks], np.int32).reshape(-1, 2)
    pages, page_of = np.unique(places, axis=0, return_inverse=True)
    mentions, holders, topic_counts = _mention_lists(chunks, node_of, len(ids))
    term_lists, hashes, idf = _term_lists(terms, vocabulary, len(chunks))
    names, named = _name_lists(everyone, node_of)
    periods = [document.profile.period for document in documents]
    return Projection(
        state=hashed([state]),
        ids=np.array(ids, np.bytes_),
        vectors=own.vectors,
        documents=np.array([document.name for document in documents], np.str_),
        companies=np.array([document.profile.company or "" for document in documents], np.str_),
        years=np.array([period.fiscal_year if period else 0 for period in periods], np.int32),
        quarters=np.array([period.quarter or 0 if period else 0 for period in periods], np.int32),
        document_of=places[:, 0],
        is_table=np.array([chunk.table_title is not None for chunk in chunks], bool),
        is_statement=np.array([_is_statement(chunk, documents) for chunk in chunks], bool),
        body_sizes=np.array([chunk.body_size for chunk in chunks], np.int32),
        page_of=page_of,
        pages=pages[:, 1],
        mentions=mentions,
        holders=holders,
        topic_counts=topic_counts,
        explanations=_lists(sorted(set(_explanations(chunks, node_of))), 2, len(chunks)),
        triples=_lists(triple_rows, 4, len(chunks)),
        triple_ids=np.array([triple[0] for triple in triples], np.bytes_),
        relation_vectors=related.vectors,
        terms=term_lists,
        vocabulary=hashes,
        idf=idf,
        names=names,
        named=named,
        vector_keys=np.concatenate([own.keys, related.keys]),
    )


def read_facts(connection: Connection, ids: Sequence[str], embed: Embed, known: Keyed) -> Keyed:
    """Each triple, embedded as the text of its three parts."""
    found = (
        connection.read_bulk("projection_facts", ids=[ids[n] for n in batch])[0]["texts"]
        for batch in _batches(np.arange(len(ids)))
    )
    texts = list(chain.from_iterable(found))
    return known.renewed(texts, lambda new: embed([texts[n] for n in new]))


def _batches(numbers: Indices) -> Iterator[Indices]:
    return (numbers[at : at + _NODES_A_QUERY] for at in range(0, len(numbers), _NODES_A_QUERY))


def _stored(connection: Connection, ids: Sequence[str], like: Keyed) -> Floats:
    """Zeros for a node that has no vector, as a figure has none."""
    (found,) = connection.read_bulk("projection_vectors", ids=ids)
    zeros = [0.0] * like.vectors.shape[1]
    return np.array([vector or zeros for (vector,) in found["rows"]], np.float32)


def _with_shorter_names(node_of: dict[str, int], entities: Sequence[_Entity]) -> dict[str, int]:
    waiting = [entity for entity in entities if entity.longer]
    while placed := {e.id: node_of[e.longer] for e in waiting if e.longer and e.longer in node_of}:
        node_of |= placed
        waiting = [entity for entity in waiting if entity.id not in placed]
    return node_of


def _is_statement(chunk: _Chunk, documents: Sequence[StoredDocument]) -> bool:
    company = documents[chunk.document].profile.company
    return bool(chunk.table_title and statement_titled(chunk.table_title, company))


def _numbered(text: str, vocabulary: dict[str, int]) -> Indices:
    return np.array([vocabulary.setdefault(s, len(vocabulary)) for s in stems(text)], np.int32)


def _lists(rows: Iterable[tuple[int, ...]], width: int, count: int) -> Lists:
    """From rows that each open with their owner."""
    table = np.array(list(rows), np.int32).reshape(-1, 1 + width)
    return Lists.grouped(table[:, 0], table[:, 1:], count)


def _mention_lists(
    chunks: Sequence[_Chunk], node_of: dict[str, int], count: int
) -> tuple[Lists, Lists, Indices]:
    is_about: dict[tuple[int, int], bool] = {}
    for number, chunk in enumerate(chunks):
        for entity, is_topic in sorted(chunk.mentions):
            if entity in node_of:
                pair = number, node_of[entity]
                is_about[pair] = is_topic or is_about.get(pair, False)
    rows = sorted(((*pair, about) for pair, about in is_about.items()), key=lambda row: -row[2])
    holders = _lists(((entity, chunk, about) for chunk, entity, about in rows), 2, count)
    topic_counts = np.bincount(holders.owners()[holders.items[:, 1] == 1], minlength=count)
    return _lists(rows, 2, len(chunks)), holders, topic_counts


def _explanations(chunks: Sequence[_Chunk], node_of: dict[str, int]) -> Iterator[tuple[int, ...]]:
    for number, chunk in enumerate(chunks):
        for table in chunk.explains:
            yield from ((number, node_of[table], True), (node_of[table], number, False))


def _term_lists(
    terms: Sequence[Indices], vocabulary: dict[str, int], chunk_count: int
) -> tuple[Lists, Hashes, Floats]:
    hashes, place_of = np.unique(hashed(vocabulary), return_inverse=True)
    starts = np.cumsum([0, *map(len, terms)])
    items = place_of[np.concatenate([np.empty(0, np.int32), *terms])].astype(np.int32)
    counts = np.bincount(items[: starts[chunk_count]], minlength=len(hashes))
    idf = np.log1p((chunk_count - counts + 0.5) / (counts + 0.5))
    return Lists(starts, items), hashes, (idf / np.log1p(chunk_count + 1)).astype(np.float32)


def _name_lists(entities: Sequence[_Entity], node_of: dict[str, int]) -> tuple[Hashes, Lists]:
    pairs = sorted(
        {
            (key, node_of[entity.id])
            for entity in entities
            if entity.id in node_of
            for name in {entity.name, *entity.aliases}
            for key in name_keys(name)
        }
    )
    names, place_of = np.unique(hashed(key for key, _ in pairs), return_inverse=True)
    nodes = np.array([node for _, node in pairs], np.int32)
    return names, Lists.grouped(place_of, nodes, len(names))
