"""Any sentence-transformers model, from the Hugging Face hub or a folder."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tieout.domain.errors import ModelError
from tieout.models.embedder import Embedder, Vectors
from tieout.text.clean import tidy

log = logging.getLogger(__name__)


class SentenceTransformer(Embedder):
    """The library picks a GPU if there is one. Code that comes with a model is never run."""

    def encode(self, texts: Sequence[str], *, as_queries: bool) -> Vectors:
        encode = self.model.encode_query if as_queries else self.model.encode_document
        vectors = encode(list(texts), prompt=self._prefix(as_queries), show_progress_bar=False)
        return np.asarray(vectors, np.float32)

    @cached_property
    def model(self) -> Any:
        name = self.choice.name
        if Path(name).is_absolute() and not Path(name).is_dir():
            raise ModelError(
                f"there is no folder {name}; put the model there, or name another with "
                "`tieout reembed MODEL`"
            )
        try:
            import sentence_transformers
        except ImportError as error:
            raise ModelError(
                f'{name} needs `pip install ".[sentence-transformers]"` in your clone of tieout. '
                f"For a model on a server, write api:{name} and set TIEOUT_EMBEDDER_URL."
            ) from error
        try:
            return sentence_transformers.SentenceTransformer(name, trust_remote_code=False)
        except Exception as error:  # Those of the hub's client, transformers and torch.
            raise ModelError(_load_failure(name, error)) from error


def _load_failure(name: str, error: Exception) -> str:
    if "trust_remote_code" in str(error):
        return (
            f"{name} comes with code of its own, which tieout does not run; serve it behind an "
            "OpenAI-compatible endpoint, or choose another model"
        )
    return (
        f"cannot load {name}: {tidy(str(error))[:300]}\nGive a sentence-transformers model's name "
        "on the Hugging Face hub, or its folder."
    )
