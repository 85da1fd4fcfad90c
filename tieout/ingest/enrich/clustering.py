"""RAPTOR's soft clustering: Gaussian mixtures, their number chosen by BIC."""

import math
import warnings
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture
from threadpoolctl import threadpool_limits

Members = NDArray[np.intp]

TOO_FEW_TO_CLUSTER = 11
_DIMENSIONS = 10
_MOST_COMPONENTS = 50
_TRIES_WITHOUT_GAIN = 3
_MEMBERSHIP = 0.1
_MOST_TOKENS = 3500
# With less, a handful of points fits a Gaussian of its own so well that BIC prefers it.
_LEAST_VARIANCE = 1e-4
_SEED = 224


def soft_clusters(
    vectors: NDArray[np.float32], tokens: NDArray[np.intp], most_tokens: int = _MOST_TOKENS
) -> list[list[int]]:
    """Groups of row numbers, which may overlap, and are always fewer than the rows."""
    everything = np.arange(len(vectors))
    # Threads only slow such small matrices down, and make their sums differ in the last digit.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        groups = _clusters(everything, vectors, tokens, most_tokens)
        found = sorted({tuple(map(int, group)) for group in groups})
    if len(found) >= len(vectors):
        return [group.tolist() for group in np.array_split(everything, len(vectors) // 2)]
    return list(map(list, found))


def _clusters(
    members: Members, vectors: NDArray[np.float32], tokens: NDArray[np.intp], most_tokens: int
) -> Iterator[Members]:
    for broad in _mixture(members, vectors):
        for narrow in _mixture(broad, vectors):
            if len(narrow) == 1 or tokens[narrow].sum() <= most_tokens:
                yield narrow
                continue
            # One that will not split is halved, in reading order.
            parts = [narrow] if len(narrow) < 0.9 * len(members) else np.array_split(narrow, 2)
            for part in parts:
                yield from _clusters(part, vectors, tokens, most_tokens)


def _mixture(members: Members, vectors: NDArray[np.float32]) -> list[Members]:
    if len(members) <= TOO_FEW_TO_CLUSTER:
        return [members]
    points = _principal_components(vectors[members])
    distinct = len(np.unique(points.round(5), axis=0))
    best, lowest = None, math.inf
    for count in range(1, min(_MOST_COMPONENTS, len(members) // 3, distinct) + 1):
        if best and count > best.n_components + _TRIES_WITHOUT_GAIN:
            break
        mixture = GaussianMixture(
            count, reg_covar=_LEAST_VARIANCE, init_params="k-means++", random_state=_SEED
        )
        try:
            mixture.fit(points)
        except ValueError:  # Its covariance has collapsed.
            break
        if (bic := mixture.bic(points)) < lowest:
            best, lowest = mixture, bic
    if best is None:
        return [members]
    chances = best.predict_proba(points)
    belongs = (chances > _MEMBERSHIP) | (chances == chances.max(axis=1, keepdims=True))
    return [members[column] for column in belongs.T if column.any()]


def _principal_components(vectors: NDArray[np.float32]) -> NDArray[np.float64]:
    centred = vectors.astype(np.float64) - vectors.mean(axis=0)
    left, spread, _ = np.linalg.svd(centred, full_matrices=False)
    points: NDArray[np.float64] = (left * spread)[:, :_DIMENSIONS]
    return points
