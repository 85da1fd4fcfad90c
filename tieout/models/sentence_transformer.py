"""Any sentence-transformers model, from the Hugging Face hub or a folder."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tieout.domain.embedding import EmbedderChoice
from tieout.domain.errors import ModelError
from tieout.models.embedder import CUT_SHORT, Embedder, Vectors
from tieout.models.transformers_extra import ModelKind

log = logging.getLogger(__name__)

_KIND = ModelKind(
    class_name="SentenceTransformer",
    description="a sentence-transformers model",
    default_owner="sentence-transformers",
    marker="modules.json",
    without_the_extra="For a model on a server, write api:{name} and set TIEOUT_EMBEDDER_URL.",
    instead_of_own_code="serve it behind an OpenAI-compatible endpoint, or choose another model",
)


class SentenceTransformer(Embedder):
    """The library picks a GPU if there is one. Code that comes with a model is never run."""

    def __init__(self, choice: EmbedderChoice) -> None:
        super().__init__(choice)
        self._name = name = choice.name
        self._has_warned = False
        if Path(name).is_absolute() and not Path(name).is_dir():
            raise ModelError(
                f"there is no folder {name}; put the model there, or name another with "
                "`tieout reembed MODEL`"
            )
        _KIND.check_installed(name)

    def encode(self, texts: Sequence[str], *, as_queries: bool) -> Vectors:
        encode = self.model.encode_query if as_queries else self.model.encode_document
        vectors = encode(list(texts), prompt=self._prompt(as_queries), show_progress_bar=False)
        if not (as_queries or self._has_warned):
            self._warn_if_cut_short(texts)
        return np.asarray(vectors, np.float32)

    @cached_property
    def model(self) -> Any:
        return _KIND.load(self._name)

    def _prompt(self, as_queries: bool) -> str | None:
        if (prefix := self._prefix(as_queries)) is not None:
            return prefix
        # The library adds an empty "document" prompt, and would prefer it to a model's "passage".
        names = ["query"] if as_queries else ["document", "passage", "corpus"]
        prompts = map(self.model.prompts.get, [*names, self.model.default_prompt_name])
        return next(filter(None, prompts), None)

    def _warn_if_cut_short(self, texts: Sequence[str]) -> None:
        """The library drops the end of a long text without a word."""
        window, tokenizer = self.model.max_seq_length, self.model.tokenizer
        if not (window and callable(tokenizer)):  # Static embeddings read any length.
            return
        prompt = self._prompt(as_queries=False) or ""
        tokens = tokenizer([prompt + text for text in texts], verbose=False)["input_ids"]
        if max(map(len, tokens)) > window:
            self._has_warned = True
            log.warning(CUT_SHORT, self._name, window)
