"""Gradient descent on examples."""

import logging
import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import logsigmoid, softplus

from tieout.domain.errors import InputError
from tieout.graph.projection.arrays import Floats
from tieout.models.gnn import Inputs
from tieout.training.examples import Example
from tieout.training.network import Network

log = logging.getLogger(__name__)

_BATCH = 8
_WEIGHT_DECAY = 0.05
_HARDNESS = 0.2
_RANK_SHARE = 0.7


def chosen_device(name: str | None) -> str:
    name = name or ("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.ones(1, device=name).item()
    except Exception as error:  # Each backend has its own.
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot train on the device {name!r}: {cause}") from error
    return name


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """On one thread, which repeats exactly and is as quick for tensors this small."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(range(torch.cuda.device_count())):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


def fit(network: Network, examples: Sequence[Example], epochs: int, rate: float, seed: int) -> None:
    """On the device that the network is on. An example that is listed twice counts twice."""
    examples = [example for example in examples if example.is_learnable]
    steps = epochs * math.ceil(len(examples) / _BATCH)
    if not steps:
        return
    chance = random.Random(seed)
    optimiser = torch.optim.AdamW(
        network.parameters(), rate, weight_decay=_WEIGHT_DECAY, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / steps)
    for epoch in range(1, epochs + 1):
        network.train()
        chance.shuffle(examples)
        total = 0.0
        for start in range(0, len(examples), _BATCH):
            batch = examples[start : start + _BATCH]
            logits, _ = network(*_tensors(_joined(batch), network))
            own = logits.split([len(example.nodes) for example in batch])
            summed = torch.stack(list(map(_example_loss, own, batch))).sum()
            optimiser.zero_grad()
            (summed / _BATCH).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total += summed.item()
        log.info("Epoch %d of %d: loss %.3f", epoch, epochs, total / len(examples))
    network.eval()


def logits_of(network: Network, example: Example) -> Floats:
    with torch.no_grad():
        logits: Floats = network.eval()(*_tensors(example.inputs, network))[0].cpu().numpy()
    return logits


def loss(positives: Tensor, negatives: Tensor) -> Tensor:
    """GFM-RAG's: cross-entropy that dwells on the hardest negatives, and a listwise term."""
    hardness = torch.softmax(negatives.detach() / _HARDNESS, dim=0)
    entropy = (-logsigmoid(positives).mean() + hardness @ softplus(negatives)) / 2
    everything = torch.sigmoid(torch.cat([positives, negatives])).sum() + 1e-5
    rank = -torch.log(torch.sigmoid(positives) / everything + 1e-5).mean()
    return (1 - _RANK_SHARE) * entropy + _RANK_SHARE * rank


def _example_loss(logits: Tensor, example: Example) -> Tensor:
    """Evidence is known by page, so a page is as good as its best chunk."""
    gold_of, chunks = example.gold_of, logits[: len(example.gold_of)]
    pieces = torch.from_numpy(gold_of == np.unique(gold_of[gold_of >= 0])[:, None])
    positives = torch.where(pieces.to(logits.device), chunks, -math.inf).amax(dim=1)
    return loss(positives, chunks[np.flatnonzero(gold_of < 0)])


def _tensors(inputs: Inputs, network: Network) -> list[Tensor]:
    return [torch.from_numpy(array).to(network.offset.device) for array in inputs]


def _joined(batch: Sequence[Example]) -> Inputs:
    """Several subgraphs as one that has several components."""
    parts, nodes, relations = [], 0, 0
    for example in batch:
        own = example.inputs
        question = np.broadcast_to(own.question, own.node_vectors.shape)
        edges, related = own.edges.T + nodes, own.edge_relations + relations
        parts.append(own._replace(question=question, edges=edges, edge_relations=related))
        nodes, relations = nodes + len(own.node_vectors), relations + len(own.relation_vectors)
    joined = Inputs(*map(np.concatenate, zip(*parts, strict=True)))
    return joined._replace(edges=np.ascontiguousarray(joined.edges.T))
