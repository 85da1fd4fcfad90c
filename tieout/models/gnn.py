"""A trained GNN. Its checkpoint is one ONNX file, which names the embedder that it was made for."""

import json
import os
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tieout.domain.embedding import EmbedderChoice, EmbedderRecord
from tieout.domain.errors import ModelError
from tieout.models.embedder import Vectors
from tieout.models.runtime import open_session

SHIPPED = Path(__file__).with_name("gnn.onnx")
FORMAT = 1
CARD = "tieout"
_TRAIN = "Run `tieout train` to make one for it"


class Inputs(NamedTuple):
    """`edges` is a row of sources and a row of targets."""

    question: Vectors
    node_vectors: Vectors
    node_features: Vectors
    relation_vectors: Vectors
    edges: NDArray[np.int64]
    edge_relations: NDArray[np.int64]
    edge_features: Vectors


class Outputs(NamedTuple):
    """A logit for each node, and for each edge how much its target took from it."""

    logits: Vectors
    flows: Vectors


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            # From bytes, so that the file cannot name other files to be read as its weights.
            self._session = open_session(path.read_bytes())
            self.card: dict[str, Any] = json.loads(
                self._session.get_modelmeta().custom_metadata_map[CARD]
            )
            if is_known := self.card["format"] <= FORMAT:
                made_for = self.card["embedder"]
                choice, probe = EmbedderChoice(**made_for["choice"]), tuple(made_for["probe"])
                self.embedder = EmbedderRecord(choice, made_for["dimensions"], probe)
        except OSError as error:
            raise ModelError(f"cannot read the checkpoint {path}: {error.strerror}") from None
        except Exception as error:  # ONNX Runtime has an exception class for each fault.
            raise ModelError(
                f"{path} is not a checkpoint of tieout's GNN, or it is damaged. Delete it, or make "
                "it anew with `tieout train`."
            ) from error
        if not is_known:
            raise ModelError(f"{path} was made by a later release of tieout; upgrade to use it")
        self._wanted = [given.name for given in self._session.get_inputs()]

    @property
    def name(self) -> str:
        return "the GNN that comes with tieout" if self.path == SHIPPED else str(self.path)

    def check_made_for(self, embedder: EmbedderRecord) -> None:
        if not self.embedder.matches(embedder):
            made_for, used = self.embedder.choice.name, embedder.choice.name
            other = used if used != made_for else "other prefixes or weights of that name"
            is_needless = open_checkpoint(SHIPPED).embedder.matches(embedder)
            remedy = "Without it, tieout's own is used" if is_needless else _TRAIN
            raise ModelError(
                f"{self.name} was trained for the embedder {made_for}, and this corpus has "
                f"{other}. {remedy}."
            )

    def __call__(self, inputs: Inputs) -> Outputs:
        given = {name: getattr(inputs, name) for name in self._wanted}
        return Outputs(*self._session.run(None, given))


def card_for(embedder: EmbedderRecord, **facts: Any) -> str:
    return json.dumps({"format": FORMAT, "embedder": asdict(embedder), **facts})


def own_or_shipped(own: Path) -> Checkpoint:
    return open_checkpoint(own if os.path.lexists(own) else SHIPPED)


def open_checkpoint(path: Path) -> Checkpoint:
    """Opened once a process, and again when the file changes."""
    try:
        found = path.stat()
    except OSError as error:
        raise ModelError(f"cannot read the checkpoint {path}: {error.strerror}") from None
    return _opened(path, (found.st_ino, found.st_mtime_ns, found.st_size))


@lru_cache(maxsize=8)
def _opened(path: Path, _revision: object) -> Checkpoint:
    return Checkpoint(path)
