"""Any sentence-transformers model, from the Hugging Face hub or a folder."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from tieout.domain.embedding import EmbedderChoice
from tieout.domain.errors import ModelError
from tieout.models.embedder import CUT_SHORT, Embedder, Vectors
from tieout.text.clean import tidy

log = logging.getLogger(__name__)


class SentenceTransformer(Embedder):
    """The library picks a GPU if there is one. Code that comes with a model is never run."""

    def __init__(self, choice: EmbedderChoice) -> None:
        super().__init__(choice)
        self._name = name = choice.name
        self._is_folder = Path(name).is_absolute()
        self._has_warned = False
        if self._is_folder and not Path(name).is_dir():
            raise ModelError(
                f"there is no folder {name}; put the model there, or name another with "
                "`tieout reembed MODEL`"
            )
        if not find_spec("sentence_transformers"):
            raise ModelError(
                f'{name} needs `pip install ".[sentence-transformers]"` in your clone of tieout. '
                f"For a model on a server, write api:{name} and set TIEOUT_EMBEDDER_URL."
            )

    def encode(self, texts: Sequence[str], *, as_queries: bool) -> Vectors:
        encode = self.model.encode_query if as_queries else self.model.encode_document
        vectors = encode(list(texts), prompt=self._prompt(as_queries), show_progress_bar=False)
        if not (as_queries or self._has_warned):
            self._warn_if_cut_short(texts)
        return np.asarray(vectors, np.float32)

    @cached_property
    def model(self) -> Any:
        try:
            return self._load()
        except Exception as error:  # Those of the hub's client, transformers and torch.
            raise ModelError(_load_failure(self._name, error)) from error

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

    def _load(self) -> Any:
        """Once a model is in the hub's cache, nothing goes to the network."""
        import sentence_transformers
        from huggingface_hub import try_to_load_from_cache

        load = partial(sentence_transformers.SentenceTransformer, trust_remote_code=False)
        if self._is_folder:
            with _without_progress_bars():
                return load(self._name, local_files_only=True)
        # The library looks for a name without an owner among its own models.
        own = [] if "/" in self._name else [f"sentence-transformers/{self._name}"]
        if any(try_to_load_from_cache(name, "modules.json") for name in [self._name, *own]):
            with suppress(Exception), _without_progress_bars():  # A download was cut short.
                return load(self._name, local_files_only=True)
        log.info("Fetching %s from Hugging Face.", self._name)
        return load(self._name)


@contextmanager
def _without_progress_bars() -> Iterator[None]:
    """Else every search would draw one. The switch is global, so it is put back."""
    from transformers.utils import logging as switches

    was_on = switches.is_progress_bar_enabled()
    switches.disable_progress_bar()
    try:
        yield
    finally:
        if was_on:
            switches.enable_progress_bar()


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
