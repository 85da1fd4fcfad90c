"""Between a network and its ONNX file. No pickle is read or written."""

import logging
import warnings
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import onnx
import torch

from tieout.domain.embedding import EmbedderRecord
from tieout.domain.errors import InputError
from tieout.models.gnn import CARD, Checkpoint, Inputs, Outputs, card_for
from tieout.output import drafted
from tieout.training.network import Network, Shape


def save(network: Network, embedder: EmbedderRecord, path: Path, **facts: Any) -> None:
    """The file appears whole or not at all."""
    model = _exported(network)
    # The exporter notes the source line of each step, with the paths of the machine that ran it.
    graph = model.graph
    for part in (model, graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    model.metadata_props.add(
        key=CARD, value=card_for(embedder, shape=asdict(network.shape), **facts)
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafted(path) as draft:
            draft.write(model.SerializeToString())
    except OSError as error:
        raise InputError(f"cannot write the checkpoint {path}: {error.strerror}") from error


def load(checkpoint: Checkpoint, embedder: EmbedderRecord) -> Network:
    """For another embedder than its own, what reads embeddings starts anew and the rest is kept."""
    network = Network(replace(Shape(**checkpoint.card["shape"]), dimensions=embedder.dimensions))
    stored = onnx.load_model_from_string(checkpoint.path.read_bytes()).graph.initializer
    weights = {w.name: torch.tensor(onnx.numpy_helper.to_array(w)) for w in stored}
    if not checkpoint.embedder.matches(embedder):
        weights = {name: w for name, w in weights.items() if not name.startswith("readers.")}
    network.load_state_dict(weights, strict=False)
    network.eval()
    return network


def _exported(network: Network) -> Any:
    shape, (nodes, relations, edges) = network.shape, (5, 3, 7)
    sample = (
        torch.ones(shape.dimensions),
        torch.ones(nodes, shape.dimensions),
        torch.ones(nodes, shape.node_features),
        torch.ones(relations, shape.dimensions),
        torch.zeros(2, edges, dtype=torch.int64),
        torch.zeros(edges, dtype=torch.int64),
        torch.ones(edges, shape.edge_features),
    )
    n, r, e = map(torch.export.Dim, ("nodes", "relations", "edge_count"))
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        # Unoptimised, each weight keeps its name and shape, so training can go on from the file.
        program = torch.onnx.export(
            network.cpu().eval(),
            sample,
            input_names=Inputs._fields,
            output_names=Outputs._fields,
            dynamic_shapes=(None, {0: n}, {0: n}, {0: r}, {1: e}, {0: e}, {0: e}),
            opset_version=18,
            dynamo=True,
            optimize=False,
            verbose=False,
        )
    return program.model_proto
