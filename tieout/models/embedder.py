"""What every embedder is."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tieout.domain.embedding import EmbedderChoice, EmbedderRecord
from tieout.domain.errors import ModelError

# Both libraries report usage to their makers unless told otherwise before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

Vectors = NDArray[np.float32]

CUT_SHORT = (
    "%s reads only the first %d tokens of a text, so only keywords find the end of a longer one. "
    "`tieout ingest --chunk-tokens N` sets the size of chunks."
)

# Stores hold its vector, so it must never change.
_PROBE = "Revenue rose by 4.2% in the year, while the cost of borrowing fell."


def usable_cores() -> int:
    """The cores that this process may run on, within its container's CPU quota."""
    from joblib import cpu_count  # A search needs no pool, so it does not wait for this.

    return int(cpu_count())


class Embedder(ABC):
    """Gives one unit vector a text. A model is loaded at its first use."""

    def __init__(self, choice: EmbedderChoice) -> None:
        self.choice = choice

    @cached_property
    def record(self) -> EmbedderRecord:
        (probe,) = self.embed([_PROBE])
        return EmbedderRecord(self.choice, len(probe), tuple(probe.tolist()))

    @property
    def dimensions(self) -> int:
        return self.record.dimensions

    def embed(self, texts: Sequence[str]) -> Vectors:
        """For text that is stored and searched."""
        return self._unit_vectors(texts, lambda new: self.encode(new, as_queries=False))

    def embed_queries(self, texts: Sequence[str]) -> Vectors:
        return self._unit_vectors(texts, lambda new: self.encode(new, as_queries=True))

    @abstractmethod
    def encode(self, texts: Sequence[str], *, as_queries: bool) -> Vectors:
        """The model's own vectors, of any length, for one or more distinct texts."""

    def _prefix(self, as_queries: bool) -> str | None:
        return self.choice.query_prefix if as_queries else self.choice.document_prefix

    def _unit_vectors(
        self, texts: Sequence[str], encode: Callable[[Sequence[str]], Vectors]
    ) -> Vectors:
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        if not rows:
            return np.empty((0, self.dimensions), np.float32)
        vectors = encode(list(rows))
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        if not (np.isfinite(lengths).all() and lengths.all()):
            raise ModelError(
                f"{self.choice.name} gave a vector that is zero or not a number; check that it "
                "is a model for embeddings"
            )
        units: Vectors = vectors / lengths
        return units[[rows[text] for text in texts]]
