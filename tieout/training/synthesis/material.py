"""What every kind of question is made from."""

import random
from functools import lru_cache

import numpy as np

from tieout.graph.projection.arrays import Flags, Indices, Projection
from tieout.retrievers.protocol import CorpusView

# A question and the chunks of its evidence, or None if its starting chunk gives none.
Draft = tuple[str, list[int]] | None


class Material:
    def __init__(
        self, graph: Projection, corpus: CorpusView, is_usable: Flags, chance: random.Random
    ) -> None:
        self.graph, self.is_usable, self.chance = graph, is_usable, chance
        self.chunks: list[int] = np.flatnonzero(is_usable).tolist()

        @lru_cache(maxsize=4096)
        def text(node: int) -> str:
            return "".join(hit.text for hit in corpus.hits({graph.id_of(node): 0}))

        self.text = text

    def entities(self, chunk: int) -> Indices:
        return self.graph.mentions.of(np.array([chunk]))[1][:, 0]

    def holders(self, entity: int, most: int | None = None) -> Indices:
        chunks = self.graph.holders.of(np.array([entity]), most)[1][:, 0]
        return chunks[self.is_usable[chunks]]

    def likest(self, chunk: int, others: Indices) -> int:
        return int(others[np.argmax(self.graph.vectors[others] @ self.graph.vectors[chunk])])

    def source(self, chunk: int) -> str:
        """The company and year that open it, if it is from a report."""
        source, is_named, _ = self.text(chunk).partition("\n")[0].partition(" · ")
        return source if is_named else ""

    def shuffled(self, nodes: Indices) -> list[int]:
        return self.chance.sample(nodes.tolist(), len(nodes))
