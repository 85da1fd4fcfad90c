"""A vector for each token of a text, from the built-in embedder or from any encoder."""

from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from tieout.domain.errors import InputError, ModelError
from tieout.models.embedder import Vectors
from tieout.models.hub import token_for, without_implicit_login
from tieout.models.minilm import MiniLm
from tieout.text.clean import tidy

# The layers that BERTScore's authors found best.
_LAYERS = {
    "roberta-large": 17,
    "roberta-base": 10,
    "distilroberta-base": 5,
    "bert-base-uncased": 9,
    "distilbert-base-uncased": 5,
    "bert-base-multilingual-cased": 9,
    "xlm-roberta-base": 9,
}
_LONGEST = 512


class TokenModel(Protocol):
    @property
    def name(self) -> str: ...

    def token_vectors(self, text: str) -> Vectors:
        """Unit vectors, with those of the start and end marks."""


def token_model(choice: str, cache: Path) -> TokenModel:
    """`choice` is "default", or MODEL or MODEL:LAYER."""
    if choice == "default":
        return _BuiltIn(cache)
    name, _, layer = choice.rpartition(":")
    if not layer.isdecimal():
        name, layer = choice, str(_LAYERS.get(choice.rpartition("/")[2], ""))
    if not layer:
        raise InputError(f"say which layer of {name} BERTScore is to use, as in {name}:9")
    if not find_spec("transformers"):
        raise ModelError(f'{name} needs `pip install ".[sentence-transformers]"` in your clone')
    return _Encoder(name, int(layer))


class _BuiltIn:
    name = "all-MiniLM-L6-v2:6"

    def __init__(self, cache: Path) -> None:
        self._model = MiniLm(cache)

    def token_vectors(self, text: str) -> Vectors:
        return _units(self._model.token_states(text))


class _Encoder:
    def __init__(self, model: str, layer: int) -> None:
        self.name, self._name, self._layer = f"{model}:{layer}", model, layer
        if layer > self._parts[1].config.num_hidden_layers:
            raise InputError(f"{model} has no layer {layer}")

    def token_vectors(self, text: str) -> Vectors:
        tokenizer, model = self._parts
        inputs = tokenizer(text.strip(), truncation=True, max_length=_LONGEST, return_tensors="pt")
        states = model(**inputs, output_hidden_states=True).hidden_states
        return _units(states[self._layer][0].float().numpy())

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        import transformers

        library: Any = transformers
        try:
            token = not Path(self._name).is_dir() and token_for(self._name)
            options = {"trust_remote_code": False, "token": token}
            with without_implicit_login():
                tokenizer = library.AutoTokenizer.from_pretrained(self._name, **options)
                model = library.AutoModel.from_pretrained(self._name, **options)
        except Exception as error:  # Those of the hub's client, transformers and torch.
            raise ModelError(f"cannot load {self._name}: {tidy(str(error))[:300]}") from error
        return tokenizer, model.eval().requires_grad_(False)


def _units(vectors: Vectors) -> Vectors:
    units: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units
