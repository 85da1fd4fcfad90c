import json
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from tieout.domain.errors import InputError, ModelError
from tieout.models.cross_encoder import CrossEncoder
from tieout.models.ms_marco import MS_MARCO, ms_marco
from tieout.settings import Settings

QUESTION = "Why did the gross margin fall?"
TEXTS = [
    "Gross margin fell to 38% because steel and freight cost more.",
    "Gross margin is revenue less the cost of sales, as a share of revenue.",
    "Sales of garden tools usually fall in the winter.",
    "Die Hauptversammlung findet im Mai statt. 净收入 | 1,204 | (37)",
]
LONG = "The plant in the north was closed for repairs. " * 200
# sentence-transformers' own, in float32.
LOGITS = [8.39, 1.53, -10.91, -11.08]

needs_the_extra = pytest.mark.skipif(
    not find_spec("sentence_transformers"),
    reason="the sentence-transformers extra, which brings torch, is not installed",
)


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return Settings.read(tmp_path_factory.mktemp("home")).cache


@pytest.fixture(scope="module")
def original():
    import sentence_transformers

    return sentence_transformers.CrossEncoder(MS_MARCO.repository)


def test_the_built_in_model_gives_the_originals_logits(cache):
    assert ms_marco(cache).logits(QUESTION, TEXTS) == pytest.approx(LOGITS, abs=0.4)


def test_a_score_does_not_depend_on_the_other_texts(cache):
    model = CrossEncoder("default")
    together = model.relevance(QUESTION, TEXTS, cache)
    assert together == [model.relevance(QUESTION, [text], cache)[0] for text in TEXTS]
    assert 1 > together[0] > 0.99 > 0.01 > together[-1] > 0


@pytest.mark.parametrize(("asked", "said"), [("", LONG), (LONG, ""), (LONG, LONG)], ids=len)
def test_of_a_long_question_and_a_long_text_both_starts_are_read(cache, asked, said):
    def logit(question, text, repeats=1):
        return ms_marco(cache).logits(question + asked * repeats, [text + said * repeats])

    whole = logit(QUESTION, TEXTS[0])
    assert whole == logit(QUESTION, TEXTS[0], repeats=2)
    assert whole not in (logit("Who?", TEXTS[0]), logit(QUESTION, TEXTS[3]))


@pytest.mark.parametrize(
    ("name", "error", "message"),
    [
        ("acme/reranker", ModelError, r"\[sentence-transformers\]"),
        ("./no such folder", ModelError, "there is no folder"),
        (" ", InputError, "names no reranker"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_at_once(monkeypatch, name, error, message):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    CrossEncoder(MS_MARCO.repository)
    with pytest.raises(error, match=message):
        CrossEncoder(name)


@needs_the_extra
def test_parity_with_sentence_transformers(original, cache):
    assert original.predict([(QUESTION, t) for t in TEXTS]) == pytest.approx(LOGITS, abs=0.01)
    for question, text in [(QUESTION, ""), (QUESTION, TEXTS[0] + LONG), (LONG, TEXTS[0] + LONG)]:
        expected = original.predict([(question, text)])
        assert ms_marco(cache).logits(question, [text]) == pytest.approx(expected, abs=0.4)


@needs_the_extra
def test_a_folder_runs_through_the_extra_unless_it_holds_no_reranker(original, cache, tmp_path):
    original.save(str(tmp_path), create_model_card=False)
    scores = CrossEncoder(str(tmp_path)).relevance(QUESTION, TEXTS, cache)
    assert scores == pytest.approx(1 / (1 + np.exp(-np.array(LOGITS))), rel=0.02)

    config = tmp_path / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"architectures": ["BertModel"]}))
    with pytest.raises(ModelError, match="not a cross-encoder"):
        CrossEncoder(str(tmp_path)).relevance(QUESTION, TEXTS, cache)
