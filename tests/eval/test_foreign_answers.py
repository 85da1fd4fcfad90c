import pytest

from tests.support.experiments import CHANGE, HERON, QUILL, REVENUE, asked, lines, two_reports
from tests.support.reports import write
from tieout import Experiment
from tieout.domain.errors import InputError


@pytest.fixture
def scored(corpus, tmp_path):
    two_reports(corpus, tmp_path)
    return lambda file: Experiment(corpus, asked(tmp_path, REVENUE, CHANGE), {"it": file}).run()


def test_a_missing_answer_counts_as_wrong(scored, tmp_path):
    report = scored(write(tmp_path, "theirs.csv", "id,answer\nrevenue,It was $1.2 billion."))
    assert report.systems["it"]["correct"] == 0.5
    assert [failure.error for failure in report.failures] == ["theirs.csv has no answer to it"]


def test_hits_and_citations_are_looked_up_in_the_corpus(scored, tmp_path):
    cited = [{"document": QUILL, "text": text, "kind": "cell"} for text in ("$1,200", "$7,777")]
    first = {"id": "revenue", "answer": "$1,200 million", "citations": cited, "ms": 30}
    second = {"id": "change", "answer": "$51 million", "documents": [HERON], "ms": 50}
    hits = {"hits": [{"document": QUILL, "page": 1}]}
    report = scored(lines(tmp_path, "theirs.jsonl", first | hits, second | hits))
    revenue, change = report.outcomes
    assert (revenue.scores["citation_validity"], revenue.scores["citation_recall"]) == (0.5, 1)
    assert (change.scores["citation_validity"], change.cause) == (1, "retrieval")
    assert (report.systems["it"]["recall@1"], report.systems["it"]["total_ms"]) == (0.5, 40)


def test_what_may_be_a_slip_in_the_file_is_noted(scored, tmp_path):
    row = {"id": "revenue", "answer": "5", "page": 1, "hits": [{"document": "quill-2023"}]}
    assert scored(lines(tmp_path, "theirs.jsonl", row)).notes == (
        "These columns of theirs.jsonl were not read: page.",
        "theirs.jsonl names documents that the corpus lacks, such as 'quill-2023'.",
    )


def test_the_answers_of_ask_are_recomputed(scored, corpus, tmp_path):
    rows = [corpus.ask(q["question"]).to_dict() | {"id": q["id"]} for q in (REVENUE, CHANGE)]
    means = scored(lines(tmp_path, "theirs.jsonl", *rows)).systems["it"]
    assert means["correct"] == means["recompute_accuracy"] == means["cell_f1"] == 1
    rows[1]["claims"][0]["program"][0]["op"] = "add"
    assert scored(lines(tmp_path, "theirs.jsonl", *rows)).systems["it"]["recompute_accuracy"] == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,answer\nrevenue,5\nother,6", "line 3: no question has the id 'other'"),
        ("id,answer\nrevenue,5\nrevenue,6", "line 3: the question 'revenue' already has"),
        ("id,reply\nrevenue,5", 'line 2: it needs an "answer"'),
    ],
)
def test_a_bad_file_is_refused_with_its_line(corpus, tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        Experiment(corpus, asked(tmp_path, REVENUE), {"it": write(tmp_path, "theirs.csv", text)})
