import json

import numpy as np
import pytest

import tieout
from tests.support.embeddings import embeddings_server
from tests.support.films import FILMS, collection, question_on
from tests.support.reports import write
from tieout import Corpus
from tieout.domain.errors import InputError
from tieout.domain.search import Scope
from tieout.eval.dataset import Gold, Question
from tieout.models.gnn import SHIPPED, open_checkpoint
from tieout.training import adapting
from tieout.training.examples import examples_of


@pytest.fixture(autouse=True)
def torch():
    pytest.importorskip("onnxscript", reason="training needs the extra `train`")
    return pytest.importorskip("torch", reason="training needs the extra `train`")


@pytest.fixture
def checkpoint(scratch_home):
    yield (path := scratch_home / "gnn.onnx")
    path.unlink(missing_ok=True)


def test_the_loss_on_a_worked_example(torch):
    from tieout.training.fitting import loss

    assert loss(torch.tensor([2.0]), torch.tensor([0.0, -1.0])) == pytest.approx(0.5619, abs=1e-4)


def test_onnx_gives_what_torch_gives_at_any_size(demo):
    from tieout.training import checkpoints, fitting

    texts = "Who supplies Halden's gears?", "Marlowe's revenue in 2023", "The mortgage's fee"
    with demo._viewing() as view:
        questions = [Question("", text, (Gold("a"),)) for text in texts]
        examples = examples_of(questions, view.projection(Scope()), view)
    shipped = open_checkpoint(SHIPPED)
    network = checkpoints.load(shipped, shipped.embedder)
    assert len({len(example.nodes) for example in examples}) == len(texts)
    for example in examples:
        logits = shipped(example.inputs).logits
        assert logits.std() > 0.5
        np.testing.assert_allclose(logits, fitting.logits_of(network, example), atol=1e-4)


def test_another_embedder_gets_a_checkpoint_that_search_then_uses(
    corpus, scratch_home, checkpoint, tmp_path, monkeypatch
):
    with embeddings_server() as server:
        monkeypatch.setenv("TIEOUT_EMBEDDER_URL", server.url)
        monkeypatch.setenv("TIEOUT_EMBEDDER", "api:words-48")
        with Corpus.open(scratch_home) as own:
            own.ingest(collection(tmp_path))
            own.build(only=["entities"])
            report = tieout.train(own, synthetic=80, epochs=1)
            assert (report.kept, report.checkpoint) == (True, str(checkpoint))
            assert report.after > report.before
            hits = own.search(question_on(FILMS[0]), retriever="gnn", k=3)
    assert {1, 2} <= {hit.page for hit in hits}
    assert open_checkpoint(checkpoint).embedder.dimensions == 48
    assert b".py" not in checkpoint.read_bytes()


def test_the_users_questions_judge_and_a_loser_is_not_kept(demo, demo_home, tmp_path, monkeypatch):
    pages = demo.cypher("MATCH (c:Chunk) RETURN c.document AS d, c.page AS p, max(c.text) AS t")
    lines = (
        json.dumps({"question": row["t"][:200], "documents": [row["d"]], "pages": [row["p"]]})
        for row in pages * 2
    )
    file = write(tmp_path, "own.jsonl", "\n".join(lines))
    monkeypatch.setattr(adapting, "_RATE", 5.0)  # It ruins the network.
    report = tieout.train(demo, file, synthetic=0, epochs=1)
    assert (report.validated_on, report.trained + report.held_out) == ("given", 2 * len(pages))
    assert report.after < report.before
    assert (report.kept, report.checkpoint) == (False, None)
    assert not (demo_home / "gnn.onnx").exists()


def test_too_little_to_judge_by_and_an_unknown_device_are_refused(demo):
    with pytest.raises(InputError, match="only 2 questions can be held out"):
        tieout.train(demo, synthetic=8)
    with pytest.raises(InputError, match="cannot train on the device 'abacus'"):
        tieout.train(demo, device="abacus")
