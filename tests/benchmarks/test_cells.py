import json
from dataclasses import replace
from decimal import Decimal

import pytest

from benchmarks.cells.evidence_truth import statements
from benchmarks.cells.scoring import Found, judge
from tieout.domain.document import Box

PAGE = """Quill Paper Inc.
Consolidated Statements of Income
Years ended June 30,
2023
2022
Costs:
Losses on sales of
mills
$
(12)
$
7
Restructuring
3
"""
RIGHT = Found(1, "Losses on sales of mills", "Years ended June 30, / 2023", -12, Box(0, 0, 1, 1))


@pytest.fixture
def truth(tmp_path):
    evidence = {"doc_name": "quill", "evidence_page_num": 0, "evidence_text_full_page": PAGE}
    (tmp_path / "questions.jsonl").write_text(json.dumps({"evidence": [evidence]}))
    return statements(tmp_path)[tmp_path / "pdfs" / "quill.pdf"]


def test_only_rows_with_a_figure_for_every_year_are_truth(truth):
    assert [(cell.labels, cell.value) for cell in truth] == [
        (("Losses on sales of mills",), -12),
        (("Losses on sales of mills",), 7),
    ]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({}, ""),
        ({"value": Decimal(12)}, "missed"),
        ({"page": 2}, "missed"),
        ({"label": "mills"}, "label"),
        ({"label": "Costs: Losses on sales of mills"}, "label"),
        ({"header": "2022"}, "column"),
        ({"header": "2023 2022"}, "column"),
        ({"header": "Statements of Income 2023"}, "header"),
    ],
)
def test_every_kind_of_misreading_is_a_fault(truth, change, fault):
    assert next(judge(truth, [replace(RIGHT, **change)])).fault == fault
