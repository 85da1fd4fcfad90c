import json
from pathlib import Path

import pytest

from tests.support.reports import Sheet, annual_report, write
from tieout import Experiment, datasets
from tieout.domain.errors import InputError
from tieout.eval.dataset import Gold
from tieout.eval.metrics import scores
from tieout.retrievers import Hit, Vector

QUESTIONS = Path(__file__).parents[2] / "examples" / "questions.jsonl"


def test_recall_counts_gold_pages_and_hit_rate_questions():
    hits = [
        Hit("", "chunk", name, page, "", 0)
        for name, page in [("b", 1), ("a", 1), ("a", 1), ("c", 9)]
    ]
    assert scores([Gold("a", 1), Gold("a", 2), Gold("c"), Gold("d")], hits, [1, 3, 4]) == {
        **{"recall@1": 0, "recall@3": 0.25, "recall@4": 0.5},
        **{"hit_rate@1": 0, "hit_rate@3": 1, "hit_rate@4": 1},
    }


def test_systems_are_compared_and_a_failure_counts_as_wrong(demo):
    class Broken:
        def retrieve(self, question, *, k, scope, corpus):
            raise ValueError("no")

    dataset = datasets.load(QUESTIONS)
    report = Experiment(
        demo, dataset, {"vector": Vector(), "hybrid": "hybrid", "broken": Broken()}
    ).run()
    frame = report.to_pandas()
    assert frame.loc["broken", "recall@10"] == 0 < 0.8 < frame.loc["hybrid", "recall@10"]
    assert len(report.failures) == len(dataset.questions)


@pytest.fixture
def small_financebench(tmp_path):
    (tmp_path / "pdfs").mkdir()
    sheet = Sheet(tmp_path / "pdfs/QUILL_2023.pdf")
    sheet.line((50, "We make envelopes."))
    sheet.new_page()
    sheet.line((50, "Zeppelin freight was costly."))
    sheet.save()
    evidence = [{"doc_name": "QUILL_2023", "evidence_page_num": 1}]
    line = {"financebench_id": "fictional", "question": "Zeppelin freight?", "evidence": evidence}
    return write(tmp_path, "questions.jsonl", json.dumps(line)).parent


def test_eval_ingests_a_benchmark_whose_pages_count_from_0(
    corpus, scratch_home, small_financebench, cli
):
    result = cli(
        "eval",
        "financebench",
        small_financebench,
        "-r",
        "keyword,vector",
        "--json",
        "--home",
        scratch_home,
    )
    assert {name: means["recall@1"] for name, means in result.data["systems"].items()} == {
        "keyword": 1,
        "vector": 1,
    }


def test_a_benchmark_is_not_mixed_into_a_users_corpus(corpus, small_financebench, tmp_path):
    corpus.ingest(write(tmp_path, "mine.md", annual_report()))
    with pytest.raises(InputError, match="home of its own"):
        Experiment(corpus, datasets.load("financebench", small_financebench), {"v": "vector"}).run()


def test_the_real_financebench_loads(shared_data):
    dataset = datasets.load("financebench", shared_data / "financebench")
    assert (len(dataset.questions), len(dataset.files)) == (68, 34)
    assert dataset.questions[0].gold == (Gold("3M_2018_10K.pdf", 60),)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{oops", "line 2: not JSON"),
        ('{"documents": ["a"]}', 'line 2: "question"'),
        ('{"question": "q"}', 'line 2: "documents"'),
        ('{"question": "q", "documents": ["a"], "pages": [0]}', "count from 1"),
        ('{"id": 1, "question": "q", "documents": ["a"]}', "2 questions have the id"),
    ],
)
def test_a_bad_question_file_is_refused_before_the_run(tmp_path, line, message):
    with pytest.raises(InputError, match=message):
        datasets.load(
            write(tmp_path, "q.jsonl", f'{{"question": "q", "documents": ["a"]}}\n{line}')
        )
