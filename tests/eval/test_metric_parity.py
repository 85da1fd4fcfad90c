"""Metrics against independent libraries, on random inputs."""

from random import Random

import numpy as np
import pytest
from pytest import approx

from tests.support.ratings import counts_of, once
from tieout.eval.metrics import agreement, bertscore
from tieout.eval.metrics.ranking import at_cutoff, first_ranks
from tieout.eval.outcome import Outcome, Retrieved
from tieout.eval.places import Place, Target
from tieout.eval.report import trec
from tieout.models.token_vectors import token_model

pytestmark = pytest.mark.filterwarnings("ignore")


def library(name):
    return pytest.importorskip(name, reason="it needs the extra `parity`")


def test_ranking_metrics_are_those_that_ranx_reads_from_our_trec_files(tmp_path, monkeypatch):
    monkeypatch.setenv("IR_DATASETS_HOME", str(tmp_path / "unused"))
    ranx, random = library("ranx"), Random(0)
    pages = [(f"report {name}.pdf", page) for name in "ab" for page in range(1, 9)]
    targets, outcomes, ranks = {}, [], {}
    for question in map(str, range(60)):
        gold, found = random.sample(pages, random.randint(1, 6)), random.choices(pages, k=10)
        targets[question] = Target([[Place("page", *page)] for page in gold])
        hits = tuple(Retrieved("", "chunk", (page,), False) for page in found)
        outcomes.append(Outcome("mine", question, {}, hits=hits))
        ranks[question] = first_ranks([{page} for page in gold], [{page} for page in found])
    trec.write(tmp_path, outcomes, targets, {}, replace=False)
    qrels = ranx.Qrels.from_file(str(tmp_path / "qrels.txt"), kind="trec")
    run = ranx.Run.from_file(str(tmp_path / "mine.run"), kind="trec")
    for k in (1, 3, 10):
        for metric in ("recall", "hit_rate", "mrr", "ndcg"):
            ranx.evaluate(qrels, run, f"{metric}@{k}")
            ours = {question: at_cutoff(own, k)[metric] for question, own in ranks.items()}
            assert ours == approx(dict(run.scores[f"{metric}@{k}"]))


def test_alpha_is_that_of_krippendorff():
    def linear(one, other, **_):
        return np.abs(one - other)

    krippendorff, random = library("krippendorff"), Random(0)
    for _ in range(30):
        raters = ["".join(random.choices("1223-", k=25)) for _ in range(random.randint(2, 5))]
        table = [[np.nan if digit == "-" else int(digit) for digit in own] for own in raters]
        theirs = krippendorff.alpha(table, level_of_measurement=linear, value_domain=[1, 2, 3])
        ours = once(agreement.krippendorff_alpha, counts_of(raters, "123"))
        assert ours == approx(theirs)


def test_bertscore_is_that_of_bert_score(tmp_path):
    bert_score, random, name = library("bert_score"), Random(0), "distilbert-base-uncased"
    words = "revenue fell rose by 4.2% $1,577 million in 2023 because of the mill's costs".split()
    texts = [" ".join(random.choices(words, k=random.randint(1, 20))) for _ in range(24)]
    candidates, references, model = texts[::2], texts[1::2], f"distilbert/{name}"
    theirs = bert_score.score(candidates, references, model_type=model, num_layers=5, batch_size=1)
    vectors = token_model(model, tmp_path).token_vectors
    ours = map(bertscore.f1, map(vectors, candidates), map(vectors, references))
    assert list(ours) == approx(theirs[2].tolist(), abs=1e-5)
