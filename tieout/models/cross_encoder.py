"""Models that read a question and a text together, and say how well the text answers it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tieout.domain.errors import InputError, ModelError
from tieout.models.ms_marco import MS_MARCO, ms_marco
from tieout.models.names import name_or_folder
from tieout.models.transformers_extra import ModelKind

_KIND = ModelKind(
    class_name="CrossEncoder",
    description="a cross-encoder",
    default_owner="cross-encoder",
    marker="config.json",
    without_the_extra="The default reranker needs no extra.",
    instead_of_own_code="choose another model",
)
_CLASSIFIER = "ForSequenceClassification"


class CrossEncoder:
    """The built-in model or, through the extra, any other. It is loaded at its first use."""

    def __init__(self, name: str) -> None:
        if not name.strip() or not name.isprintable():
            raise InputError(
                f"{name!r} names no reranker; give default, or a cross-encoder or its folder"
            )
        self._is_built_in = name in ("default", MS_MARCO.repository)
        if not self._is_built_in:
            self._name = name = name_or_folder(name)
            if Path(name).is_absolute() and not Path(name).is_dir():
                raise ModelError(f"there is no folder {name}; put the reranker's model there")
            _KIND.check_installed(name)

    def relevance(self, question: str, texts: Sequence[str], cache: Path) -> list[float]:
        """From 0 to 1, for each text."""
        if not texts:
            return []
        if self._is_built_in:
            logits = ms_marco(cache).logits(question, texts)
        else:
            pairs = [(question, text) for text in texts]
            logits = self._other.predict(pairs, activation_fn=_unchanged, show_progress_bar=False)
        # The sigmoid, in double precision: in single, the best texts would tie at 1.
        scores: list[float] = np.exp(-np.logaddexp(0, -np.asarray(logits, np.float64))).tolist()
        return scores

    @cached_property
    def _other(self) -> Any:
        model = _KIND.load(self._name)
        # The library takes an embedder too, and gives it a classifier of random weights.
        saved_as = model.config.architectures or [_CLASSIFIER]
        if type(model.model).__name__.endswith(_CLASSIFIER) and _CLASSIFIER not in saved_as[0]:
            raise ModelError(f"{self._name} is a {saved_as[0]}, not a cross-encoder")
        if model.num_labels != 1:
            raise ModelError(
                f"{self._name} gives {model.num_labels} scores for a text; a reranker must give one"
            )
        return model


def _unchanged(logits: Any) -> Any:
    return logits
