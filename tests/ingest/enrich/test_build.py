"""The build with no LLM: what it stores, and that it follows the documents."""

import json
from concurrent.futures import ThreadPoolExecutor

import networkx
import pytest

from tests.support.knowledge import whole_graph
from tests.support.reports import annual_report, write
from tieout import Corpus
from tieout.domain.errors import EmptyCorpusError, InputError, NotBuiltError
from tieout.graph.knowledge import KnowledgeStore
from tieout.ingest.enrich.entities.local import LocalExtractor

QUILL = annual_report(
    extra="## Review\n\nWe buy pulp from Fenwick Mills Ltd. The royalty is 10%.\n\n"
    "## Board\n\nAda Merrow is our Chief Executive Officer."
)
TARN = annual_report(
    "Tarn Glue Inc.",
    rows={"Zebra royalties": ("$77", "$66")},
    extra="## Review\n\nFenwick Mills Ltd supplies Zebra Works Ltd.\n\n"
    "## Outlook\n\nWe sell Zebra® glue to Fenwick Mills Ltd.",
)


def states(corpus):
    return {name: layer.state for name, layer in corpus.status().layers.items()}


def test_every_triple_has_evidence_that_holds_its_figure(demo):
    triples = demo.cypher(
        "MATCH (triple:Triple)-[:OBJECT]->(object), (triple)-[:SUBJECT]->(:Entity) "
        "RETURN triple.quote AS quote, object {.name, .type} AS object, "
        "[(triple)-[e:EVIDENCE]->(n:Paragraph|Cell) | substring(n.text, e.start, e.end - e.start)] "
        "AS spans"
    )
    assert len(triples) == demo.status().counts["triples"] > 200
    values = [triple for triple in triples if triple["object"]["type"] == "value"]
    assert {"1.50%", "$483 million"} <= {triple["object"]["name"] for triple in values}
    assert all(t["spans"] and all(span in t["quote"] for span in t["spans"]) for t in triples)
    assert all(t["object"]["name"] in t["spans"][0] for t in values)


def test_every_entity_has_a_community_and_every_community_a_summary(demo):
    (found,) = demo.cypher(
        "RETURN COUNT { (e:Entity) WHERE COUNT { (e)-[:IN_COMMUNITY]->() } <> 1 } AS astray, "
        "COUNT { (c:Community) WHERE NOT (c)<-[:SUMMARIZES]-(:Summary) } AS untold, "
        "COUNT { (:Community {level: 1})-[:PARENT]->(:Community {level: 0}) } > 0 AS is_nested"
    )
    assert found == {"astray": 0, "untold": 0, "is_nested": True}


def test_every_statement_of_a_summary_links_to_its_source(demo):
    summaries = demo.cypher(
        "MATCH (summary:Summary) RETURN summary.text AS text, summary.statements AS statements, "
        "[(summary)-[e:EVIDENCE]->(n) | [e.statement, substring(n.text, e.start, e.end - e.start)]]"
        " AS spans"
    )
    assert len(summaries) > 50
    for summary in summaries:
        statements = [statement["text"] for statement in json.loads(summary["statements"])]
        assert {number for number, _ in summary["spans"]} == set(range(len(statements)))
        assert all(span in statements[number] for number, span in summary["spans"])
        assert summary["text"].endswith("\n".join(statements))


def test_a_second_build_does_nothing(demo):
    report = demo.build()
    assert not any(tally.documents or tally.counts for tally in report.layers.values())
    assert set(states(demo).values()) == {"current"}


def test_the_graph_follows_its_documents(corpus, scratch_driver, scratch_home, tmp_path):
    corpus.ingest(write(tmp_path, "quill.md", QUILL))
    assert set(states(corpus).values()) == {"missing"}
    corpus.build()
    alone = whole_graph(corpus)
    summaries = "MATCH (s:Summary)-[:SUMMARIZES]->(:Community) RETURN elementId(s) AS node"
    before = corpus.cypher(summaries)

    corpus.ingest(write(tmp_path, "tarn.md", TARN))
    assert set(states(corpus).values()) == {"stale"}
    assert corpus.build(dry_run=True).layers["raptor"].documents == ["tarn.md"]
    report = corpus.build()
    assert [tally.documents for tally in report.layers.values()] == [["tarn.md"]] * 3 + [[]]
    kept = [summary for summary in corpus.cypher(summaries) if summary in before]
    assert 0 < report.layers["communities"].counts["kept"] <= len(kept)
    together = whole_graph(corpus)
    assert any("Zebra" in line for line in together)

    corpus.remove("tarn.md")
    assert not [line for line in whole_graph(corpus) if "Zebra" in line or "Tarn" in line]
    assert states(corpus)["communities"] == "stale"
    corpus.build()
    assert whole_graph(corpus) == alone

    corpus.ingest(write(tmp_path, "quill.md", QUILL.replace("10%", "12%")))
    assert not [line for line in whole_graph(corpus) if "10%" in line]
    corpus.build()
    assert corpus.cypher("MATCH (:Triple)-[:OBJECT]->(e {name: '12%'}) RETURN e.type AS type")

    scratch_driver.execute_query("MATCH (node) DETACH DELETE node")
    write(tmp_path, "quill.md", QUILL)
    with Corpus.open(scratch_home) as fresh, ThreadPoolExecutor(3) as pool:
        fresh.ingest(tmp_path)
        list(pool.map(lambda _: fresh.build(), range(3)))
        assert not fresh.build().failed
        assert whole_graph(fresh) == together


def test_an_interrupted_or_faulty_build_is_finished_by_the_next(corpus, tmp_path, monkeypatch):
    corpus.ingest([write(tmp_path, "quill.md", QUILL), write(tmp_path, "tarn.md", TARN)])
    corpus.build()
    clean, real_put, real_extract = whole_graph(corpus), KnowledgeStore.put, LocalExtractor.extract

    def put_and_die(self, document, knowledge):
        real_put(self, document, knowledge)
        raise KeyboardInterrupt

    def fail_on_quill(self, passages, lexicon):
        return real_extract(self, passages, lexicon) if "tarn" in lexicon.document.name else 1 / 0

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(KnowledgeStore, "put", put_and_die)
        corpus.build(rebuild=True)
    assert states(corpus)["entities"] != "current"
    with monkeypatch.context() as patch:
        patch.setattr(LocalExtractor, "extract", fail_on_quill)
        (failure,) = corpus.build().failed
    assert (failure["layer"], failure["item"]) == ("entities", "quill.md")
    assert corpus.status().layers["entities"].lacking == ("quill.md",)
    assert corpus.build().layers["entities"].documents == ["quill.md"]
    assert whole_graph(corpus) == clean


def test_a_misread_figure_leaves_the_layers_when_it_is_corrected(corpus, tmp_path):
    corpus.ingest(write(tmp_path, "quill.md", QUILL))
    corpus.build()
    quoting = "MATCH (n:Summary|Triple)-[:EVIDENCE]->(:Cell {text: '$1,200'}) RETURN n.id"
    assert corpus.cypher(quoting)
    corpus.correct(
        corpus.cypher("MATCH (c:Cell {text: '$1,200'}) RETURN c.id AS id")[0]["id"], 1300
    )
    assert states(corpus)["entities"] != "current"
    corpus.build()
    assert corpus.cypher(quoting) == []


def test_imported_triples_are_counted_and_outlast_later_builds(corpus, tmp_path):
    odd = "O`Hara, {x} & <Sons>"
    text = f"Salt was shot in Oslo by {odd}."
    passages = [{"title": "Salt", "text": text}, {"title": "Tar", "text": "Tar is black."}]
    corpus.ingest(write(tmp_path, "films.jsonl", "\n".join(map(json.dumps, passages))))
    triples = [["Salt", "shot by`]->(", odd], ["Salt", "won", "a prize"]]
    records = [{"text": text, "triples": triples}, {"text": "Elsewhere.", "triples": []}]
    file = write(tmp_path, "openie.json", json.dumps(records))
    counts = corpus.build(triples=file).layers["entities"].counts
    assert (counts["triples"], counts["dropped"], counts["unmatched"]) == (1, 1, 1)
    assert not corpus.build().layers["entities"].documents
    assert not corpus.build(triples=file).layers["entities"].documents
    graph = corpus.to_networkx()
    ((_, far, edge),) = graph.edges(data=True)
    assert (edge["predicate"], graph.nodes[far]["name"]) == ("shot by`]->(", odd[:-1])
    with pytest.raises(InputError, match=r"no record of .*other\.json"):
        corpus.build(triples=write(tmp_path, "other.json", json.dumps(records[1:])))


def test_a_document_that_names_nothing_builds_and_is_searched(corpus, tmp_path):
    with pytest.raises(EmptyCorpusError):
        corpus.build()
    corpus.ingest(write(tmp_path, "empty.md", "# x"))
    with pytest.raises(NotBuiltError, match="entities"):
        corpus.build(only=["communities"])
    assert not corpus.build().failed
    assert set(states(corpus).values()) == {"current"}
    assert len(corpus.search("x", retriever="graphrag-global")) == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": ["trees"]}, "raptor"),
        ({"max_cost": "much"}, "US dollars"),
        ({"max_cost": -1}, "US dollars"),
        ({"max_calls": -1}, "0 or more"),
        ({"triples": "absent.json"}, r"absent\.json"),
        ({"triples": "x.json", "only": ["raptor"]}, "left out"),
    ],
)
def test_a_bad_option_says_what_would_do(demo, options, message):
    with pytest.raises(InputError, match=message):
        demo.build(**options)


def test_the_export_holds_the_graph_and_reads_back(demo, demo_home, cli, tmp_path):
    counts = demo.status().counts
    result = cli("export", "demo.graphml", "--communities", "--home", demo_home, "--json")
    graph = networkx.read_graphml(tmp_path / "demo.graphml")
    assert result.data["nodes"] == len(graph) == counts["entities"] + counts["communities"]
    triples = [edge for *_, edge in graph.edges(data=True) if edge["kind"] == "triple"]
    assert len(triples) == counts["triples"]
    assert all(edge["document"] and edge["page"] and edge["quote"] for edge in triples)
    for _, node in demo.to_networkx().nodes(data=True):
        assert graph.nodes[node["community_0"]]["level"] == 0
        assert graph.nodes[node["community"]]["summary"]
