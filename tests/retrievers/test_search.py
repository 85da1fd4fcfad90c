import pytest

from tests.support.reports import write
from tieout import retrievers as r
from tieout.domain.errors import EmptyCorpusError, InputError
from tieout.graph import lucene

METHODS = ["vector", "keyword", "hybrid", "auto"]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_the_passage(demo, method):
    result = demo.search(
        "What fee is charged for paying in a foreign currency?", retriever=method, k=3
    )
    assert (result.retriever, len(result)) == (method, 3)
    assert result[0].document == "alder-bay-credit-card.md"
    assert [hit.score for hit in result] == sorted((hit.score for hit in result), reverse=True)


def test_a_filter_applies_before_the_top_k(corpus, tmp_path):
    write(
        tmp_path,
        "near.md",
        "".join(f"# {n}\n\nSupplier concentration risk.\n\n" for n in range(400)),
    )
    write(
        tmp_path,
        "far.md",
        "".join(f"# {n}\n\nOur garden has one supplier of tulips.\n\n" for n in range(5)),
    )
    corpus.ingest(tmp_path)
    for method in METHODS:
        everywhere = corpus.search("supplier concentration risk", retriever=method, k=300)
        within = corpus.search(
            "supplier concentration risk", retriever=method, k=5, documents=["far.md"]
        )
        assert {hit.document for hit in everywhere} == {"near.md"}
        assert [hit.document for hit in within] == ["far.md"] * 5


def test_company_and_period_filters(demo):
    def documents(**filters):
        return {hit.document for hit in demo.search("revenue", k=50, **filters)}

    assert documents(company="marlowe", period="FY23") == {"marlowe-foods-2023.md"}
    assert documents(company="Halden", period="2020") == {"halden-robotics-2022.pdf"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"documents": ["halden-robotics-2024"]}, "did you mean 'halden-robotics-2024.pdf'"),
        ({"company": "Nobody"}, "Halden Robotics Inc."),
        ({"period": "soon"}, "not a period"),
        ({"period": "1999"}, "no document"),
        ({"retriever": "psychic"}, "hybrid"),
        ({"k": 0}, "k must be"),
    ],
)
def test_a_bad_option_says_what_would_do(demo, options, message):
    with pytest.raises(InputError, match=message):
        demo.search("revenue", **options)


@pytest.mark.parametrize(
    "question",
    [
        *[
            '"',
            "(loss",
            "P/E [a TO b] {x}^2 ~ * ? \\",
            "AND",
            "a AND OR NOT",
            "text:* +document_key:d0",
        ],
        *["the of", "\ud800 revenue\x00", "'}) DETACH DELETE n //", "FY0000 Q9 99/99/9999"],
        pytest.param(" ".join(f"word{n} {n}" for n in range(2500)), id="5000 words"),
        pytest.param("净收入增长" * 2000, id="no spaces"),
        pytest.param(" ".join(f"1,2.{n}.3" for n in range(999)), id="numbers"),
    ],
)
def test_any_text_is_just_a_question(demo, question):
    assert len(demo.search(question, k=4)) == 4
    assert len(demo.search(question, k=4, company="Halden")) == 4
    assert demo.ask(question).status == "no_answer"


def test_a_figure_is_found_with_or_without_its_separator(demo):
    assert "472,945" in demo.search("472945", retriever="keyword")[0].text


def test_a_scope_of_thousands_of_documents_stays_under_lucenes_limit(demo, monkeypatch):
    names = [document.name for document in demo.status().documents]
    whole = demo.search("revenue", retriever="keyword", documents=names)
    monkeypatch.setattr(lucene, "_MOST_KEYS", 3)
    assert [h.score for h in demo.search("revenue", retriever="keyword", documents=names)] == [
        h.score for h in whole
    ]


def test_the_vector_index_agrees_with_exact_search(demo):
    class Exact:
        def retrieve(self, question, *, k, scope, corpus):
            rows = corpus.cypher(
                """MATCH (c:Chunk) RETURN c.id AS id, c.document AS document, c.page AS page,
                   c.text AS text, vector.similarity.cosine(c.embedding, $vector) AS score
                   ORDER BY score DESC LIMIT $k""",
                vector=corpus.embed([question])[0].tolist(),
                k=k,
            )
            return [r.Hit(kind="chunk", **row) for row in rows]

    exact, fused = (
        demo.search("supplier risk", retriever=m) for m in (Exact(), r.Fusion(Exact(), r.Vector()))
    )
    assert [h.id for h in demo.search("supplier risk", retriever="vector")] == [h.id for h in exact]
    assert [h.id for h in fused] == [h.id for h in exact]


def test_an_empty_corpus_says_so(corpus):
    for method in (corpus.search, corpus.ask):
        with pytest.raises(EmptyCorpusError, match="ingest something first"):
            method("revenue")


def test_a_notebook_shows_text_as_text(demo):
    shown = demo.search("<script>alert(1)</script>")._repr_html_()
    assert "&lt;script&gt;" in shown
    assert "<script>" not in shown
