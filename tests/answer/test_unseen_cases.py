import json
from decimal import Decimal

import pytest

# Sentences on each file, with their outcomes.
MEMOS = {
    "hidden-sheet.xlsx": {"Wendle's revenue was $1,350 million in 2024.": "supported"},
    "struck.docx": {"Gallowmere's other income was $82,000 in 2023.": "supported"},
    "struck.htm": {"Conformed Corp.'s maximum borrowing is $75,000,000.": "supported"},
    "hidden-layer.pdf": {
        "Layer Corp.'s goodwill impairment was $9,999 million in 2024.": "not_found",
        "Layer Corp.'s goodwill impairment was $9,000 million in 2024.": "not_found",
    },
    "annotated.pdf": {
        "Annot Corp.'s revenue was $5,300 million in 2024.": "not_found",
        "Annot Corp.'s revenue was $5,300 million.": "not_found",
        "Annot Corp.'s revenue was $4,100 million in 2023.": "supported",
        "Annot Corp.'s revenue was $4,800 million in 2024.": "not_found",
    },
}


@pytest.mark.parametrize("name", MEMOS)
def test_only_what_a_person_sees_gives_a_verdict(corpus, shared_data, name):
    cases = shared_data.parent / "cases"
    lines = map(json.loads, (cases / "small.jsonl").read_text("utf-8").splitlines())
    (case,) = (c for c in lines if c["kind"] == "unseen" and c["files"][0].endswith(name))
    corpus.ingest(cases / "files" / name)

    answer = corpus.ask(case["ask"])

    if case["value"]:
        assert answer.value * answer.scale == Decimal(case["value"])
    else:
        assert answer.status != "verified"
    for memo, outcome in MEMOS[name].items():
        assert [figure.status for figure in corpus.check(text=memo).figures] == [outcome]
