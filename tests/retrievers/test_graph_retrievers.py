import json

import pytest

from tests.support.knowledge import data_of, obliging
from tests.support.llm import Reply, scripted_llm
from tests.support.reports import write
from tieout import retrievers as r
from tieout.domain.errors import InputError, NotBuiltError
from tieout.graph.connection import Connection
from tieout.text.tokens import rough_tokens

METHODS = ["raptor", "graphrag", "graphrag-scored", "graphrag-global"]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_the_fact(demo, method):
    result = demo.search("What is the arrangement fee of the mortgage?", retriever=method, k=3)
    assert any("€950" in hit.text for hit in result)
    assert [hit.score for hit in result] == sorted((hit.score for hit in result), reverse=True)
    assert (len(result), result.warnings) == (3, ())


@pytest.mark.parametrize("method", METHODS)
def test_any_question_is_text(demo, method):
    for question in ('P/E AND (loss" `x`', "the", "?"):
        assert demo.search(question, retriever=method, k=2).question == question


def test_a_summary_has_no_page_but_lists_the_chunks_beneath_it(demo):
    hits = demo.search("How did Halden's year go?", retriever="raptor", k=15).to_dict()["hits"]
    assert {hit["kind"] for hit in hits} == {"chunk", "summary"}
    summary = next(hit for hit in hits if hit["kind"] == "summary")
    beneath = demo.cypher(
        "MATCH (:Summary {id: $id})-[:SUMMARIZES*]->(chunk:Chunk) RETURN DISTINCT chunk.id AS id",
        id=summary["id"],
    )
    assert (summary["document"], summary["page"]) == (None, None)
    assert sorted(summary["sources"]) == sorted(row["id"] for row in beneath)


def test_local_search_fills_its_budget_with_all_four_kinds(demo):
    hits = demo.search("Halden's revenue", retriever=r.GraphRAG(max_tokens=4000), k=500).hits
    assert len({hit.id for hit in hits}) == len(hits)

    def tokens(*kinds):
        return sum(rough_tokens(hit.text) for hit in hits if hit.kind in kinds)

    assert 1500 < tokens("chunk") <= 2000
    assert 0 < tokens("triple") < tokens("entity", "triple") <= 1400
    assert 0 < tokens("summary") <= 600
    limited = demo.search("revenue", retriever=r.Raptor(max_tokens=600), k=100)
    assert 300 < sum(rough_tokens(hit.text) for hit in limited) <= 600


def test_a_named_company_leads_and_the_rest_of_the_question_ranks(demo):
    for method in ("graphrag-scored", "graphrag-global"):
        hits = demo.search("How large are Marlowe's inventories?", retriever=method, k=3)
        assert all("marlowe" in hit.origin for hit in hits)
        assert "nventories" in hits[0].text


def test_an_option_out_of_range_is_refused():
    with pytest.raises(InputError, match="entities must be 1 or more"):
        r.GraphRAG(entities=-1)


def collection(folder, name, records):
    lines = (json.dumps({"title": title, "text": text}) for title, text in records)
    return write(folder, name, "\n".join(lines))


def test_scored_search_follows_a_link_that_the_question_does_not_name(corpus, tmp_path):
    others = [(f"Film {n}", f"Its director was born in a town of {n} people.") for n in range(12)]
    hops = [("Salt", "Salt is a film directed by Ada Merrow."), ("Ada Merrow", "She is from Oslo.")]
    corpus.ingest(collection(tmp_path, "films.jsonl", [*hops, *others]))
    corpus.build()

    def pages(method):
        question = "Where was the director of the film Salt born?"
        return [hit.page for hit in corpus.search(question, retriever=method, k=2)]

    assert 2 not in pages("hybrid")
    assert pages("graphrag-scored") == [1, 2]


def test_the_number_of_queries_does_not_grow_with_the_neighbours(demo, monkeypatch):
    names, real_read = [], Connection.read

    def counted(self, name, **parameters):
        names.append(name)
        return real_read(self, name, **parameters)

    monkeypatch.setattr(Connection, "read", counted)
    demo.search("revenue", retriever=r.GraphRAG(entities=1), k=500)
    few = len(names)
    demo.search("revenue", retriever=r.GraphRAG(entities=200), k=500)
    assert names[few:] == names[:few]


def test_a_filter_keeps_other_documents_out_of_hits_and_prompts(corpus, with_llm, tmp_path):
    near = [(f"Zebra {n}", f"Zebra {n} sells tulips to Mill {n // 2}.") for n in range(250)]
    far = [("Garden", "Garden buys tulips from Oslo."), ("Shed", "Shed is near Mill 7.")]
    corpus.ingest(
        [collection(tmp_path, "near.jsonl", near), collection(tmp_path, "far.jsonl", far)]
    )
    for method in METHODS:
        with pytest.raises(NotBuiltError, match=r"not been built for far.*`tieout build`"):
            corpus.search("tulips", retriever=method)
    corpus.build()

    question, only_far = "Who sells tulips to a mill?", {"documents": ["far.jsonl"]}
    for method in METHODS:
        assert any("Zebra" in hit.text for hit in corpus.search(question, retriever=method, k=3))
        found = corpus.search(question, retriever=method, k=50, **only_far)
        assert {hit.origin for hit in found} == {"far.jsonl"}
        assert "Zebra" not in json.dumps(found.to_dict())
    with scripted_llm(obliging) as server:
        (hit,) = with_llm(server).search(question, retriever="graphrag-global", **only_far)
    assert hit.text.endswith("\nGarden buys tulips from Oslo.") and hit.score == 0.8
    assert "Zebra" not in json.dumps(server.requests)

    with scripted_llm(Reply("no"), Reply("no"), obliging) as server:
        found = with_llm(server, window=2048).search(question, retriever="graphrag-global")
    assert all(data_of(request).count(question) == 1 for request in server.requests[2:])
    assert len(found) > 0
    assert "the LLM failed on 1 of " in found.warnings[0]

    with scripted_llm("no") as server:
        found = with_llm(server).search(question, retriever="graphrag-global", **only_far)
    assert "tulips" in found[0].text and "failed on 1 of 1" in found.warnings[0]

    corpus.ingest(write(tmp_path, "new.md", "Tulips are red."))
    for method in METHODS:
        warning = corpus.search(question, retriever=method).warnings[0]
        assert warning.endswith("is stale: it lacks new.md; run `tieout build`")
        assert corpus.search(question, retriever=method, **only_far).warnings == ()
    assert corpus.ask(question, retriever=method).to_dict()["warnings"] == [warning]
