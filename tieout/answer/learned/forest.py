"""Gradient-boosted trees, run with numpy alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Forest:
    """The nodes of all trees. A leaf is its own child, so every walk can take `depth` steps."""

    roots: NDArray[np.int32]
    feature: NDArray[np.int16]
    threshold: Matrix
    children: NDArray[np.int32]
    value: Matrix
    depth: NDArray[np.int32]

    def scores(self, rows: Matrix) -> Matrix:
        nodes = np.broadcast_to(self.roots, (len(rows), len(self.roots)))
        starts = (np.arange(len(rows), dtype=np.int32) * rows.shape[1])[:, None]
        flat = rows.ravel()
        for _ in range(int(self.depth)):
            is_right = flat.take(starts + self.feature.take(nodes)) > self.threshold.take(nodes)
            nodes = self.children.take(2 * nodes + is_right)
        return np.asarray(self.value.take(nodes).sum(axis=1), np.float32)

    def chances(self, rows: Matrix) -> Matrix:
        """Of a classifier: for each row by itself."""
        return np.asarray(1 / (1 + np.exp(-self.scores(rows))), np.float32)

    def shares(self, rows: Matrix) -> Matrix:
        """Of a ranker: for each row that it is the right one of these."""
        scores = self.scores(rows)
        odds = np.exp(scores - scores.max())
        return np.asarray(odds / odds.sum(), np.float32)
