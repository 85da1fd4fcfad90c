import pytest

from tests.support.reports import annual_report, write

DISCUSSION = """## Envelopes

Revenue increased $30 million, primarily due to a new envelope plant.

## Results

In 2022, revenue increased $100 million because of a price rise.

Revenue increased $200 million, or 20%. The increase was mainly driven by demand for packaging.

Cost of sales decreased due to cheaper pulp.
"""


def test_a_change_is_paired_with_the_words_that_give_its_cause(demo):
    answer = demo.ask("Why did Marlowe's inventories rise in 2023?")
    *cells, span = answer.citations
    assert (answer.status, answer.value) == ("verified", 9279)
    assert [cell.text for cell in cells] == ["26,463", "35,742"]
    assert span.text.startswith("as ingredients cost more")


@pytest.fixture
def quill(corpus, tmp_path):
    corpus.ingest(write(tmp_path, "quill.md", annual_report(extra=DISCUSSION)))
    return corpus


def test_the_cause_is_of_the_same_line_period_and_direction(quill):
    for question in (
        "What drove Quill's revenue in 2023?",
        "Why did Quill's revenue fall in 2023?",
    ):
        answer = quill.ask(question)
        assert (answer.status, answer.value) == ("verified", 200)
        assert answer.citations[-1].text == "mainly driven by demand for packaging"
    costs = quill.ask("Why did Quill's cost of sales change in 2023?")
    assert costs.status != "verified"
    assert "pulp" not in costs.text
