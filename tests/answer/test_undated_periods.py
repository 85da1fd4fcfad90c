import pytest

from tests.support.reports import write

REPORT = """# Quill Paper Inc. (fictional)

Quarterly report on Form 10-Q for the quarterly period ended September 30, 2023

## Statements of income (in millions of US dollars)

| | Three months ended September 30, 2023 | Three months ended September 30, 2022 \
| Nine months ended September 30, 2023 |
|---|---|---|---|
| Revenue | 410 | 380 | 1,190 |
| Net income | 52 | 47 | 149 |

## Balance sheets (in millions of US dollars)

| | September 30, 2023 | December 31, 2022 |
|---|---|---|
| Inventories | 233 | 215 |
| Total assets | 2,870 | 2,640 |
"""
VERDICTS = {
    "Revenue was $410 million.": {"supported"},
    "In the third quarter, revenue was $410 million.": {"supported"},
    "In the third quarter, revenue was $450 million.": {"contradicted"},
    "Net income in Q2 was $52 million.": {"not_found"},
    "Net income in the previous quarter was $50 million.": {"not_found"},
    "For the nine months, revenue was $410 million.": {"not_found", "contradicted"},
    "Nine-month revenue was $1,190 million.": {"not_found", "supported"},
    "In the prior-year quarter, revenue was $410 million.": {"not_found", "contradicted"},
    "Inventories were $215 million at year end.": {"not_found", "supported"},
}


@pytest.fixture
def quill(corpus, tmp_path):
    corpus.ingest(write(tmp_path, "quill.md", REPORT))
    return corpus


def test_a_period_named_without_its_year_is_not_judged_by_the_memos_own(quill):
    for sentence, verdicts in VERDICTS.items():
        (figure,) = quill.check(text=f"# Quill Paper Q3 2023 review\n\n{sentence}").figures
        assert figure.status in verdicts, sentence


def test_the_last_year_end_is_not_verified_as_the_latest_figure(quill):
    answer = quill.ask("quill latest total assets")
    assert answer.value and (answer.status == "verified") == (answer.value == 2870)
