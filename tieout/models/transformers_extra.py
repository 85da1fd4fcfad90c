"""Loading with the extra sentence-transformers, for embedders and cross-encoders alike."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tieout.domain.errors import ModelError
from tieout.models.hub import token_for, without_implicit_login
from tieout.text.clean import tidy

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class ModelKind:
    """One of the library's classes. Every model of the kind has the file `marker`."""

    class_name: str
    description: str
    default_owner: str
    marker: str
    without_the_extra: str
    instead_of_own_code: str

    def check_installed(self, name: str) -> None:
        if not find_spec("sentence_transformers"):
            raise ModelError(
                f'{name} needs `pip install ".[sentence-transformers]"` in your clone of tieout. '
                + self.without_the_extra.format(name=name)
            )

    def load(self, name: str) -> Any:
        """By its name on the hub or its folder's whole path. Code that comes with it never runs."""
        try:
            with without_implicit_login():
                return self._load(name)
        except Exception as error:  # Those of the hub's client, transformers and torch.
            raise ModelError(self._failure(name, error)) from error

    def _load(self, name: str) -> Any:
        """Once a model is in the hub's cache, nothing goes to the network."""
        import sentence_transformers
        from huggingface_hub import try_to_load_from_cache

        kind = getattr(sentence_transformers, self.class_name)
        load = partial(kind, trust_remote_code=False, token=False)
        if Path(name).is_absolute():
            with _without_progress_bars():
                return load(name, local_files_only=True)
        # The library looks for a name without an owner among its own models.
        own = [] if "/" in name else [f"{self.default_owner}/{name}"]
        if any(try_to_load_from_cache(repository, self.marker) for repository in [name, *own]):
            with suppress(Exception), _without_progress_bars():  # A download was cut short.
                return load(name, local_files_only=True)
        log.info("Fetching %s from Hugging Face.", name)
        return load(name, token=token_for(name))

    def _failure(self, name: str, error: Exception) -> str:
        if "trust_remote_code" in str(error):
            return (
                f"{name} comes with code of its own, which tieout does not run; "
                f"{self.instead_of_own_code}"
            )
        return (
            f"cannot load {name}: {tidy(str(error))[:300]}\nGive {self.description}'s name on the "
            "Hugging Face hub, or its folder."
        )


@contextmanager
def _without_progress_bars() -> Iterator[None]:
    """Else every search would draw one. The switch is global, so it is put back."""
    from transformers import utils

    switches: Any = utils.logging
    was_on = switches.is_progress_bar_enabled()
    switches.disable_progress_bar()
    try:
        yield
    finally:
        if was_on:
            switches.enable_progress_bar()
