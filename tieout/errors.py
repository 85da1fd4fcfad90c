"""The failures that a program may want to tell apart. Each is a `TieoutError`."""

from tieout.domain.errors import (
    DocumentError,
    EmptyCorpusError,
    InputError,
    ModelError,
    NoCorpusError,
    NotBuiltError,
    NotFoundError,
    StoreError,
)

__all__ = [
    "DocumentError",
    "EmptyCorpusError",
    "InputError",
    "ModelError",
    "NoCorpusError",
    "NotBuiltError",
    "NotFoundError",
    "StoreError",
]
