"""From the network's logits to an order of hits."""

import numpy as np

from tieout.graph.projection.arrays import Floats, Indices

# The network learns which pages hold the evidence, so a page's second chunk adds less.
_REPEAT_PENALTY = 2.0


def ranked(logits: Floats, pages: Indices) -> tuple[Indices, Floats]:
    """The chunks' places, best first, and their scores from 0 to 1."""
    order = np.argsort(-logits, kind="stable")
    lowered = logits - _REPEAT_PENALTY
    firsts = order[np.unique(pages[order], return_index=True)[1]]
    lowered[firsts] = logits[firsts]
    order = np.argsort(-lowered, kind="stable")
    return order, (1 + np.tanh(lowered[order] / 2)) / 2
