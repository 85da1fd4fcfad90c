"""The reader's weights. The file holds arrays alone, so loading it runs no code."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from tieout.answer.learned.forest import Forest
from tieout.answer.learned.intent import IntentModel

SHIPPED = Path(__file__).with_name("reader.npz")
_FORESTS = (
    "figures",
    "options",
    "presence",
    "rightness",
    "spans",
    "span_presence",
    "span_rightness",
)


@dataclass(frozen=True)
class Model:
    """`common` are the words that questions use whatever they are about."""

    common: frozenset[str]
    intent: IntentModel
    figures: Forest
    options: Forest
    presence: Forest
    rightness: Forest
    spans: Forest
    span_presence: Forest
    span_rightness: Forest

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            f"{name}.{part.name}": getattr(getattr(self, name), part.name)
            for name in _FORESTS
            for part in fields(Forest)
        }
        arrays |= {"common": sorted(self.common), "grams": self.intent.grams}
        with path.open("wb") as file:
            np.savez_compressed(file, weights=self.intent.weights.astype(np.float16), **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            intent = IntentModel(arrays["grams"].tolist(), arrays["weights"].astype(np.float32))
            forests = (Forest(*(arrays[f"{n}.{p.name}"] for p in fields(Forest))) for n in _FORESTS)
            return cls(frozenset(arrays["common"].tolist()), intent, *forests)


@cache
def shipped() -> Model:
    return Model.load(SHIPPED)
