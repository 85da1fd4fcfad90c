"""How many boxes lie to many others. A box is a row of left, top, right and bottom."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tieout.ingest.readers.pdf.frame import Edges

Flags = NDArray[np.bool_]

_LEAST_ACROSS, _LEAST_ALONG = 0.4, 0.2  # Of a text's thickness. A minus sign is short.


def edges_of(boxes: Sequence[Sequence[float]]) -> Edges:
    return np.array(boxes, float).reshape(-1, 4)


def sizes(boxes: Edges) -> Edges:
    """Rows of width and height."""
    return boxes[:, 2:] - boxes[:, :2]


def thickness(boxes: Edges) -> Edges:
    """The shorter side of each."""
    left, top, right, bottom = boxes.T
    return np.asarray(np.minimum(right - left, bottom - top))


def overlaps(texts: Edges, others: Edges) -> Flags:
    """A row for each text: which others reach well into it, and do not just graze it."""
    thick = thickness(texts)[:, None]
    margin = thick * np.where(sizes(texts) > thick, _LEAST_ALONG, _LEAST_ACROSS)
    return _meet(texts[:, :2] + margin, texts[:, 2:] - margin, others)


def centred_in(boxes: Edges, others: Edges) -> Flags:
    """A row for each box: which others hold its centre."""
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    return _meet(centres, centres, others)


def within(inner: Edges, outer: Edges, slack: Edges | float = 0.0) -> Flags:
    """Row by row, whether one box lies in the other."""
    beyond = np.maximum(outer[..., :2] - inner[:, :2], inner[:, 2:] - outer[..., 2:])
    return np.asarray(np.maximum(beyond[:, 0], beyond[:, 1]) <= slack)


def _meet(starts: Edges, ends: Edges, others: Edges) -> Flags:
    left, top, right, bottom = others.T.astype(np.float32, order="C")
    starts, ends = starts.astype(np.float32), ends.astype(np.float32)
    met = (starts[:, :1] < right) & (ends[:, :1] > left)
    return np.asarray(met & (starts[:, 1:] < bottom) & (ends[:, 1:] > top))
