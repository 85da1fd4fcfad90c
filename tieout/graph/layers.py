"""Which layers each document has. A stamp is written last, so a layer that has one is whole."""

from collections.abc import Iterator
from contextlib import contextmanager

from tieout.domain.errors import DocumentError
from tieout.domain.inventory import StoredDocument
from tieout.domain.layers import LAYERS, LayerState, Stamp, Tally
from tieout.domain.search import Scope
from tieout.graph.connection import Connection, Record
from tieout.graph.writer import DocumentWriter

_MOST_FAILURES_KEPT = 100


def stamps(connection: Connection, layer: str) -> dict[str, Stamp]:
    """By the id of the document."""
    found = connection.read("layer_stamps", layer=layer)
    return {r["id"]: Stamp(r["made_by"], r["failures"]) for r in found}


def layer_states(connection: Connection) -> dict[str, LayerState]:
    return {layer: layer_state(connection, layer, Scope()) for layer in LAYERS}


def layer_state(connection: Connection, layer: str, scope: Scope) -> LayerState:
    own = "entities" if layer == "communities" else layer
    (found,) = connection.read("layer_state", layer=own, documents=scope.documents)
    lacking, failures = tuple(found["lacking"]), found["failures"]
    is_built, has_changed = bool(found["covered"]), False
    if layer == "communities":
        graph: Record = next(iter(connection.read("communities_state")), {})
        is_built, failures = graph.get("built") is not None, graph.get("failures") or 0
        has_changed = graph.get("built") != graph.get("generation")
    if not is_built:
        return LayerState(layer, "missing", lacking)
    is_stale = has_changed or lacking or failures
    return LayerState(layer, "stale" if is_stale else "current", lacking, failures)


@contextmanager
def replacing_layer(
    connection: Connection, writer: DocumentWriter, document: StoredDocument, layer: str, tally: Tally
) -> Iterator[None]:
    """The turn to write one layer of a document. It is stamped with the tally if all goes well."""
    failures = [f"{failure.item}: {failure.error}" for failure in tally.failed]
    stamp = {
        f"{layer}_made_by": tally.made_by,
        f"{layer}_failures": len(failures),
        f"{layer}_errors": failures[:_MOST_FAILURES_KEPT] or None,
    }
    with writer.exclusive():
        if not connection.write("stamp", id=document.id, stamp=dict.fromkeys(stamp)):
            raise DocumentError(document.name, "it was replaced or removed during the build")
        yield
        connection.write("stamp", id=document.id, stamp=stamp)
