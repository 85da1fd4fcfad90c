"""BERTScore, with no weighting by frequency and no rescaling."""

import numpy as np
from numpy.typing import NDArray

Tokens = NDArray[np.float32]

_MARKS = 2


def f1(candidate: Tokens, reference: Tokens) -> float:
    """Each has a unit vector a token. The start and end marks may be matched, and weigh nothing."""
    if min(len(candidate), len(reference)) <= _MARKS:
        return 0.0
    cosines = candidate @ reference.T
    precision, recall = cosines[1:-1].max(axis=1).mean(), cosines[:, 1:-1].max(axis=0).mean()
    return float(2 * precision * recall / (precision + recall))
