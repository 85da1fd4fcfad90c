"""The versions, models and corpus behind a run's figures."""

import hashlib
import platform
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import PurePath
from typing import Any

from tieout.domain.inventory import StoredDocument
from tieout.domain.layers import LAYERS
from tieout.eval.bench import Bench

_LIBRARIES = ("tieout", "neo4j", "numpy", "onnxruntime")
_SERVER = "CALL dbms.components() YIELD versions RETURN versions[0] AS version"
_DEEPEST = 4


def versions(bench: Bench) -> dict[str, str]:
    own = {name.replace("neo4j", "neo4j driver"): version(name) for name in _LIBRARIES}
    return own | {"python": platform.python_version(), "neo4j": bench.cypher(_SERVER)[0]["version"]}


def corpus(bench: Bench, documents: Iterable[StoredDocument]) -> dict[str, Any]:
    """The fingerprint changes with a document's content, its reading, or a correction."""
    ids = sorted(document.id for document in documents)
    content = repr([ids, bench.store.corrections()]).encode(errors="replace")
    layers = {}
    for layer in LAYERS:
        makers = sorted({stamp.made_by for stamp in bench.store.layers.stamps(layer).values()})
        layers[layer] = ", ".join([bench.store.layers.state(layer).state, *makers])
    fingerprint = hashlib.sha256(content).hexdigest()[:16]
    return {
        "documents": len(ids),
        "fingerprint": fingerprint,
        "chunk_tokens": bench.chunk_tokens,
    } | layers


def described(value: object, depth: int = 0) -> str:
    """A retriever with its public settings. Unlike its `repr`, it has no address in it."""
    if value is None or isinstance(value, str | int | float):
        return repr(value)
    if isinstance(value, PurePath):
        return repr(str(value))
    if isinstance(value, tuple):
        return f"({', '.join(described(item, depth) for item in value)})"
    names = [*getattr(value, "__dataclass_fields__", ()), *getattr(value, "__dict__", ())]
    settings = [name for name in dict.fromkeys(names) if name[0] != "_" and depth < _DEEPEST]
    listed = (f"{name}={described(getattr(value, name, None), depth + 1)}" for name in settings)
    return f"{type(value).__name__}({', '.join(listed)})"
