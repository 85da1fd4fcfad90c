"""The entity graph in networkx, with no attribute that GraphML could not hold."""

import re

import networkx

from tieout.graph.connection import Connection, Record

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def entity_graph(connection: Connection, with_communities: bool) -> networkx.MultiDiGraph:
    graph = networkx.MultiDiGraph()
    communities = {record["id"]: record for record in connection.read("export_communities")}
    for entity in connection.read("export_entities"):
        own, leaf = entity["id"], entity["community"]
        levels, above = {"community": leaf}, leaf
        while community := communities.get(above):
            levels[f"community_{community['properties']['level']}"] = above
            above = community["parent"]
        graph.add_node(own, kind="entity", **_attributes(entity["properties"] | levels))
        for other in entity["same"]:
            graph.add_edge(own, other, f"{own}:same", kind="SAME_AS")
        if with_communities and leaf in communities:
            graph.add_edge(own, leaf, f"{own}:in", kind="IN_COMMUNITY")
    for triple in connection.read("export_triples"):
        attributes = _attributes(triple["properties"])
        graph.add_edge(
            triple["subject"], triple["object"], triple["id"], kind="triple", **attributes
        )
    for own, community in communities.items() if with_communities else ():
        graph.add_node(own, kind="community", **_attributes(community["properties"]))
        if community["parent"]:
            graph.add_edge(own, community["parent"], f"{own}:parent", kind="PARENT")
    return graph


def _attributes(properties: Record) -> Record:
    return {
        name: _NOT_XML.sub("", value) if isinstance(value, str) else value
        for name, value in properties.items()
        if value is not None
    }
