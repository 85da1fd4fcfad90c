"""Fitting trees with LightGBM, and taking them out of it."""

from collections.abc import Sequence
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from tieout.answer.learned.forest import Forest, Matrix

Flags = NDArray[np.bool_]

_SETTINGS = {
    "verbosity": -1,
    "seed": 0,
    "deterministic": True,
    "force_col_wise": True,
    "max_bin": 63,
    "feature_fraction": 0.4,
    "use_missing": False,
}


def classifier(rows: Matrix, truth: Flags, trees: int, depth: int, rate: float) -> Forest:
    settings = {"objective": "binary", "min_data_in_leaf": 20, "lambda_l2": 5}
    return _fitted(rows, truth, trees, depth, rate, settings)


def ranker(lists: Sequence[tuple[Matrix, Flags]], trees: int, depth: int, rate: float) -> Forest:
    """It maximises the belief in all of a list's right rows together. A list must have one."""
    sizes = np.array([len(truth) for _, truth in lists])
    starts = np.cumsum(sizes) - sizes
    truth = np.concatenate([truth for _, truth in lists])

    def gradients(scores: NDArray[Any], _: object) -> tuple[NDArray[Any], NDArray[Any]]:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-12
        belief = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        wanted = odds * truth / np.repeat(np.add.reduceat(odds * truth, starts), sizes)
        return belief - wanted, belief * (1 - belief) + 1e-6

    settings = {"objective": gradients, "min_sum_hessian_in_leaf": 1, "lambda_l2": 5}
    return _fitted(np.vstack([rows for rows, _ in lists]), truth, trees, depth, rate, settings)


def _fitted(
    rows: Matrix, truth: Flags, trees: int, depth: int, rate: float, settings: dict[str, Any]
) -> Forest:
    shape = {"max_depth": depth, "num_leaves": min(2**depth, 31), "learning_rate": rate}
    booster = lightgbm.train(_SETTINGS | shape | settings, lightgbm.Dataset(rows, truth), trees)
    nodes: list[tuple[int, float, int, int, float]] = []

    def add(node: dict[str, Any]) -> int:
        own = len(nodes)
        nodes.append((0, 0.0, own, own, node.get("leaf_value", 0.0)))
        if "split_feature" in node:
            children = add(node["left_child"]), add(node["right_child"])
            nodes[own] = (node["split_feature"], node["threshold"], *children, 0.0)
        return own

    roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    table = np.array(nodes)
    return Forest(
        np.array(roots, np.int32),
        table[:, 0].astype(np.int16),
        table[:, 1].astype(np.float32),
        table[:, 2:4].astype(np.int32).ravel(),
        table[:, 4].astype(np.float32),
        np.array(depth, np.int32),
    )
