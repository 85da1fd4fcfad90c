"""Retrievers by name. The built-in ones register as a plugin's do."""

from functools import cache
from importlib.metadata import EntryPoints, entry_points

from tieout.domain.errors import InputError
from tieout.retrievers.protocol import Retriever


def resolve(retriever: str | Retriever) -> tuple[str, Retriever]:
    """A retriever and the name under which its results are reported."""
    if not isinstance(retriever, str):
        return type(retriever).__name__.lower(), retriever
    if retriever not in _registered().names:
        known = ", ".join(sorted(_registered().names))
        raise InputError(f"there is no retriever {retriever!r}; choose from {known}")
    return retriever, _registered()[retriever].load()()


@cache
def _registered() -> EntryPoints:
    return entry_points(group="tieout.retrievers")
