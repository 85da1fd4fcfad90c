import json
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from tieout.domain.errors import ModelError
from tieout.models.embedders import Embedders

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

needs_the_extra = pytest.mark.skipif(
    not find_spec("sentence_transformers"),
    reason="the sentence-transformers extra, which brings torch, is not installed",
)
named = Embedders(None, None, None).named


@pytest.fixture(scope="module")
def multilingual():
    return named(MULTILINGUAL)


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(ModelError, match=r"\[sentence-transformers\]"):
        named(MULTILINGUAL)


@needs_the_extra
def test_an_english_question_finds_a_german_passage(multilingual):
    passages = multilingual.embed(["Der Umsatz ist gestiegen.", "Das Werk wurde überflutet."])
    questions = multilingual.embed_queries(["Did sales grow?", "Which plant was flooded?"])
    assert (questions @ passages.T).argmax(axis=1).tolist() == [0, 1]


@needs_the_extra
def test_a_cached_model_loads_in_silence_and_warns_once_of_long_texts(multilingual, caplog, capfd):
    with caplog.at_level("INFO", "tieout"):
        embedder = named(MULTILINGUAL.partition("/")[2])
        embedder.embed(["Umsatz " * 100])
    assert not caplog.text and not capfd.readouterr().err
    for _ in range(2):
        embedder.embed(["Umsatz", "Umsatz " * 200])
    assert caplog.text.count("reads only the first 128 tokens") == 1


@needs_the_extra
def test_a_folders_own_prompts_hold_unless_the_user_gives_others(multilingual, tmp_path):
    multilingual.model.save(str(tmp_path), create_model_card=False)
    config = tmp_path / "config_sentence_transformers.json"
    prompts = {"prompts": {"query": "Frage: ", "passage": "Absatz: "}}
    config.write_text(json.dumps(json.loads(config.read_text()) | prompts))
    own, given = named(str(tmp_path)), named(str(tmp_path), "", "Text: ")

    found = [e(["Umsatz"])[0] for m in (own, given) for e in (m.embed_queries, m.embed)]
    expected = multilingual.embed(["Frage: Umsatz", "Absatz: Umsatz", "Umsatz", "Text: Umsatz"])
    assert np.allclose(found, expected, atol=1e-5)


@needs_the_extra
def test_a_models_own_code_is_not_run(tmp_path):
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Model: ...")
    module = {"idx": 0, "name": "0", "path": "", "type": "own.Model"}
    (tmp_path / "modules.json").write_text(json.dumps([module]))
    with pytest.raises(ModelError, match="code of its own"):
        named(str(tmp_path))
    assert not (tmp_path / "ran").exists()
