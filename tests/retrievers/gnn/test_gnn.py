import json
import pickle

import onnx
import pytest

from tests.support.embeddings import embeddings_server
from tests.support.films import DIRECTORS, FILMS, NAME, collection, question_on
from tests.support.reports import write
from tieout import Corpus
from tieout import retrievers as r
from tieout.domain.errors import ModelError, NotBuiltError
from tieout.models.gnn import CARD, SHIPPED

WALKERS = ["gnn", "ppr"]


@pytest.fixture
def films(corpus, tmp_path):
    corpus.ingest(collection(tmp_path))
    corpus.build(only=["entities"])
    return corpus


def test_it_finds_the_hop_that_the_question_does_not_name(films):
    def solved(method):
        found = (films.search(question_on(film), retriever=method, k=2) for film in FILMS)
        return sum({h.page for h in own} == {2 * n + 1, 2 * n + 2} for n, own in enumerate(found))

    assert solved("vector") <= 2
    assert solved("gnn") == solved("auto") == len(FILMS)

    hits = films.search(question_on(FILMS[0]), retriever="gnn", k=2)
    director = next(hit for hit in hits if hit.page == 2)
    assert director.via == (FILMS[0], f"{NAME}, page 1", DIRECTORS[0])
    assert len(films.cypher(director.path)) == 1


def test_every_path_is_in_the_graph_and_holds_no_text(demo):
    questions = "Who supplies Halden's gears?", "Why did Marlowe's margin narrow in 2023?' OR 1"
    hits = [hit for text in questions for hit in demo.search(text, retriever="gnn", k=12)]
    assert max(len(hit.via) for hit in hits) > 1
    for hit in hits:
        assert hit.id in hit.path and "alden" not in hit.path and "arlowe" not in hit.path
        assert len(demo.cypher(hit.path)) == 1
        assert demo.cypher(hit.path.replace(hit.id, "absent")) == []


def test_it_prefers_the_report_that_is_named(demo):
    for year in (2022, 2023, 2024):
        [hit] = demo.search(f"What were Halden's total assets in {year}?", retriever="gnn", k=1)
        assert hit.document == f"halden-robotics-{year}.pdf" and "Total assets |" in hit.text


@pytest.mark.parametrize("method", [*WALKERS, "auto"])
def test_with_no_known_entity_the_text_is_searched_and_it_says_so(demo, method):
    found, plain = (demo.search("Is it very late?", retriever=m) for m in (method, "hybrid"))
    assert found.hits == plain.hits
    assert found.warnings == ("the question names no known entity, so only the text was searched",)


@pytest.mark.parametrize("method", WALKERS)
def test_k_hits_come_from_the_scope_each_once(demo, method):
    question = "How do Halden and Marlowe differ?"
    assert {
        h.document for h in demo.search(question, retriever=method, k=99, company="Marlowe")
    } == {f"marlowe-foods-{year}.md" for year in (2022, 2023, 2024)}
    hits = demo.search(question, retriever=method, k=10_000).hits
    assert len({hit.id for hit in hits}) == len(hits) == demo.status().counts["chunks"]
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


@pytest.mark.parametrize("method", WALKERS)
def test_any_question_is_text(demo, method):
    for question in ('Halden P/E AND (loss" `x`', "?", "Halden", "Halden 収益 0000 " * 3000):
        assert len(demo.search(question, retriever=method, k=2)) == 2


def test_a_filter_keeps_other_documents_off_the_paths(films, tmp_path):
    own = [("Review", f"{FILMS[0]} won the Tarn Prize."), ("Tarn Prize", "It is given in May.")]
    films.ingest(collection(tmp_path, "review.jsonl", own))
    films.build(only=["entities"])
    for method in WALKERS:
        found = films.search(question_on(FILMS[0]), retriever=method, documents=["review.jsonl"])
        assert len(found) == 2
        assert not {NAME, DIRECTORS[0]} & set(
            json.dumps(found.to_dict()).replace(",", '"').split('"')
        )


def test_the_smallest_corpus_needs_a_build_and_then_works(corpus, tmp_path):
    corpus.ingest(write(tmp_path, "one.md", "Ada Merrow paints."))
    for method in WALKERS:
        with pytest.raises(NotBuiltError, match="`tieout build`"):
            corpus.search("Ada Merrow", retriever=method)
    assert len(corpus.search("Ada Merrow")) == 1
    corpus.build()
    for method in WALKERS:
        assert [hit.document for hit in corpus.search("Ada Merrow", retriever=method)] == ["one.md"]


def test_the_command_line_shows_paths_and_imports_no_torch(demo, demo_home, cli):
    question, profiled = "Who supplies Halden's gears?", {"PYTHONPROFILEIMPORTTIME": "1"}
    for method in ("auto", "gnn"):
        result = cli("search", question, "-r", method, "--paths", "--home", demo_home, env=profiled)
        imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
        assert "onnxruntime" in imported and "torch" not in imported
    assert demo.search(question, retriever="gnn")[0].path in result.stdout


def test_another_embedders_checkpoint_is_refused_and_auto_does_without(
    films, scratch_home, monkeypatch
):
    with embeddings_server() as server:
        monkeypatch.setenv("TIEOUT_EMBEDDER_URL", server.url)
        with Corpus.open(scratch_home) as corpus:
            corpus.reembed("api:words-384")
            with pytest.raises(ModelError, match=r"MiniLM.*has api:words-384.*`tieout train`"):
                corpus.search(question_on(FILMS[0]), retriever="gnn")
            for method in ("auto", "ppr"):
                hits = corpus.search(question_on(FILMS[0]), retriever=method, k=5)
                assert {1, 2} & {hit.page for hit in hits}


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def with_card(**changes):
    model = onnx.load(SHIPPED)
    [card] = (entry for entry in model.metadata_props if entry.key == CARD)
    card.value = json.dumps(json.loads(card.value) | changes)
    return model.SerializeToString()


def test_a_file_that_is_no_checkpoint_is_named_and_never_unpickled(demo, tmp_path):
    def search(file):
        return demo.search("Halden's gears", retriever=r.GNN(file)).hits

    contents = {
        "is not a checkpoint": [
            b"",
            SHIPPED.read_bytes()[:9000],
            pickle.dumps(Trap(tmp_path / "sprung")),
            with_card(embedder=None),
        ],
        "was made by a later release": [with_card(format=2), with_card(format=2, embedder=None)],
    }
    for cause, files in contents.items():
        for number, content in enumerate(files):
            (file := tmp_path / f"{cause[0]}{number}.onnx").write_bytes(content)
            with pytest.raises(ModelError, match=f"{file.name} {cause}"):
                search(file)
    assert not (tmp_path / "sprung").exists()
    with pytest.raises(ModelError, match=r"cannot read the checkpoint .*absent\.onnx"):
        search(tmp_path / "absent.onnx")
    (file := tmp_path / "copy.onnx").write_bytes(with_card(note="a later release may add this"))
    assert search(file) == search(None)


def test_the_shipped_checkpoint_is_small_and_names_no_source_file():
    content = SHIPPED.read_bytes()
    assert len(content) < 5_000_000 and b".py" not in content
