"""A mean with its 95% bootstrap interval."""

import numpy as np

RESAMPLES = 10_000


def with_interval(scores: np.ndarray, sign: str = "") -> str:
    means = np.random.default_rng(0).choice(scores, (RESAMPLES, len(scores))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return f"{scores.mean():{sign}.3f} [{low:{sign}.3f}, {high:{sign}.3f}]"
