"""Who gets the user's Hugging Face token."""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest
from huggingface_hub import constants

from tests.support.hub import COMMIT, GOOD_TOKEN, mock_hub
from tieout.domain.errors import ModelError
from tieout.models import hub
from tieout.models.files import ModelFiles

PINNED = ModelFiles("acme/pinned", COMMIT, {"model.onnx": hashlib.sha256(b"weights").hexdigest()})
LOAD_EACH_KIND = """
import sys
from tieout.domain.errors import ModelError
from tieout.models import cross_encoder, embedders, hub, token_vectors

hub.HUGGING_FACE = sys.argv[1]
for load in (
    lambda: embedders.Embedders(None, None, None).named("acme/embedder"),
    lambda: cross_encoder.CrossEncoder("acme/reranker").relevance("a", ["b"], None),
    lambda: token_vectors.token_model("acme/encoder:1", None),
):
    try:
        print("loaded" if load() else "empty")
    except ModelError:
        print("refused")
"""


@pytest.fixture
def use(monkeypatch, tmp_path):
    """Points the hub's client at a mock, as Hugging Face itself or as a mirror, with a login."""

    def point_at(server, login, *, as_mirror):
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("HF_TOKEN", login)
        monkeypatch.delenv("TIEOUT_MIRROR_TOKEN", raising=False)
        if not as_mirror:
            monkeypatch.setattr(hub, "HUGGING_FACE", server.url)

    return point_at


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    import transformers

    folder = tmp_path_factory.mktemp("tiny")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "b"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "num_labels": 1}
    config = transformers.BertConfig(vocab_size=len(words), intermediate_size=8, **sizes)
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    vocabulary = {word: number for number, word in enumerate(words)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def tokens(server):
    return {token for _, token in server.requests}


@pytest.mark.parametrize("as_mirror", [False, True])
def test_a_built_in_model_is_fetched_with_no_token_so_a_stale_one_does_no_harm(
    use, tmp_path, as_mirror
):
    with mock_hub({"model.onnx": b"weights"}) as server:
        use(server, "hf_stale", as_mirror=as_mirror)
        assert (PINNED.fetch(tmp_path) / "model.onnx").read_bytes() == b"weights"
    assert tokens(server) == {None}


def test_a_mirror_that_wants_a_login_gets_only_the_token_that_is_set_for_it(
    use, tmp_path, monkeypatch
):
    with mock_hub({"model.onnx": b"weights"}, needs_login=True) as server:
        use(server, "hf_private", as_mirror=True)
        with pytest.raises(ModelError, match="TIEOUT_MIRROR_TOKEN"):
            PINNED.fetch(tmp_path)
        monkeypatch.setenv("TIEOUT_MIRROR_TOKEN", GOOD_TOKEN)
        assert (PINNED.fetch(tmp_path) / "model.onnx").read_bytes() == b"weights"
    assert tokens(server) == {None, GOOD_TOKEN}


@pytest.mark.parametrize(
    ("needs_login", "as_mirror", "expected"),
    [(True, False, GOOD_TOKEN), (True, True, False), (False, False, False)],
)
def test_the_login_is_only_for_what_hugging_face_itself_refuses(
    use, needs_login, as_mirror, expected
):
    with mock_hub({"config.json": b"{}"}, needs_login=needs_login) as server:
        use(server, GOOD_TOKEN, as_mirror=as_mirror)
        assert hub.token_for("acme/tiny") == expected
    assert tokens(server) <= {None}


@pytest.mark.skipif(
    not find_spec("sentence_transformers"),
    reason="the sentence-transformers extra, which brings torch, is not installed",
)
@pytest.mark.parametrize(
    ("login", "needs_login", "as_mirror", "outcome", "sent"),
    [
        ("hf_stale", False, False, "loaded", {None}),
        (GOOD_TOKEN, True, False, "loaded", {None, GOOD_TOKEN}),
        (GOOD_TOKEN, True, True, "refused", {None}),
    ],
    ids=["public", "gated", "gated at a mirror"],
)
def test_a_model_of_the_users_choice_gets_the_login_only_if_it_needs_it(
    tiny_model, tmp_path, login, needs_login, as_mirror, outcome, sent
):
    """In a process of its own, since the libraries keep the address that they first see."""
    with mock_hub(tiny_model, needs_login=needs_login) as server:
        env = {"HF_ENDPOINT": server.url, "HF_HOME": str(tmp_path), "HF_TOKEN": login}
        command = [sys.executable, "-c", LOAD_EACH_KIND, "elsewhere" if as_mirror else server.url]
        printed = subprocess.check_output(command, env=os.environ | env, text=True)
    assert (printed.split(), tokens(server)) == ([outcome] * 3, sent)
