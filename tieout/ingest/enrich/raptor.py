"""A document's RAPTOR tree: cluster, summarise, embed, and again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tieout.domain.knowledge import Statement, TreeNode
from tieout.domain.layers import Tally
from tieout.ingest.enrich.clustering import TOO_FEW_TO_CLUSTER, soft_clusters
from tieout.ingest.enrich.passages import Passage
from tieout.ingest.enrich.summaries.brief import Brief, Summariser
from tieout.ingest.enrich.summaries.extractive import Centrality
from tieout.models.embedder import Embedder
from tieout.text.tokens import rough_tokens

SUMMARY_TOKENS = 100
_MOST_LEVELS = 5

Vectors = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class _Child:
    id: str
    title: str
    statements: Sequence[Statement]
    tokens: int
    chunks: tuple[str, ...]


@dataclass(slots=True)
class Tree:
    """Nodes come after their children."""

    nodes: list[TreeNode] = field(default_factory=list)
    vectors: list[Vectors] = field(default_factory=list)


def grow_tree(
    revision: str,
    passages: Sequence[Passage],
    chunk_vectors: Mapping[str, Vectors],
    summariser: Summariser,
    embedder: Embedder,
    tally: Tally,
) -> Tree:
    """A document too short to cluster gets one summary of it all, unless it is a single chunk."""
    tree, layer = Tree(), list(map(_leaf, passages))
    vectors = np.array([chunk_vectors[child.id] for child in layer])
    centrality = Centrality(passage.chunk.text for passage in passages)
    for level in range(1, _MOST_LEVELS + 1):
        if len(layer) <= (1 if level == 1 else TOO_FEW_TO_CLUSTER):
            break
        clusters = soft_clusters(vectors, np.array([child.tokens for child in layer]))
        families = [[layer[at] for at in cluster] for cluster in clusters]
        outcomes = summariser.summarise([_brief(family, centrality) for family in families])
        nodes = []
        for number, (family, outcome) in enumerate(zip(families, outcomes, strict=True)):
            identity = f"{revision}:summary:{level}:{number}"
            chunks = tuple(dict.fromkeys(chunk for child in family for chunk in child.chunks))
            children = tuple(child.id for child in family)
            nodes.append(TreeNode(identity, level, outcome.summary, children, chunks))
            tally.note(identity, outcome.failure, summaries=1, dropped=outcome.dropped)
        vectors = embedder.embed([node.summary.text for node in nodes])
        tree.nodes += nodes
        tree.vectors += list(vectors)
        layer = list(map(_branch, nodes))
    return tree


def _leaf(passage: Passage) -> _Child:
    chunk = passage.chunk
    opening, _, body = chunk.text.partition("\n")
    statements = list(map(Statement.quoting, passage.quotes))
    return _Child(
        chunk.id, opening if body else "", statements, rough_tokens(chunk.text), (chunk.id,)
    )


def _branch(node: TreeNode) -> _Child:
    summary = node.summary
    return _Child(
        node.id, summary.title, summary.statements, rough_tokens(summary.text), node.chunks
    )


def _brief(family: Sequence[_Child], centrality: Centrality) -> Brief:
    """It is titled as most of its chunks open: with whose report and which section it is from."""
    ((title, _),) = Counter(child.title for child in family).most_common(1)
    distinct = {s.text: s for child in reversed(family) for s in reversed(child.statements)}
    ranked = centrality.ranked(list(reversed(distinct.values())))
    return Brief("cluster", title, ranked, SUMMARY_TOKENS)
