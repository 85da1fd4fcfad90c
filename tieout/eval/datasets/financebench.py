"""FinanceBench (Islam et al., 2023): a folder with questions.jsonl and pdfs/."""

from pathlib import Path

from tieout.eval.dataset import Dataset, Gold, Question
from tieout.eval.sheets import Row, read_rows


def load(folder: Path) -> Dataset:
    questions = tuple(map(_question, read_rows(folder / "questions.jsonl")))
    return Dataset("financebench", questions, tuple(sorted((folder / "pdfs").glob("*.pdf"))))


def _question(row: Row) -> Question:
    """No answer is taken for a figure, as its unit is often given only in the question."""
    gold = tuple(dict.fromkeys(map(_gold, row.parts("evidence"))))
    if not gold:
        raise row.fault("it has no evidence")
    return Question(
        row.required("financebench_id"),
        row.required("question"),
        gold,
        row.text("answer"),
        row.text("question_type"),
        pack=gold[0].document,
        source=row.place,
    )


def _gold(evidence: Row) -> Gold:
    page = int(evidence.required("evidence_page_num")) + 1  # Its pages count from 0.
    return Gold(f"{evidence.required('doc_name')}.pdf", page, evidence.text("evidence_text") or "")
