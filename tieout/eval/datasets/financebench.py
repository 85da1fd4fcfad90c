"""FinanceBench (Islam et al., 2023): a folder with questions.jsonl and pdfs/."""

from pathlib import Path

from tieout.eval.dataset import Dataset, Gold, Question
from tieout.jsonl import JsonLine, read_lines


def load(folder: Path) -> Dataset:
    questions = tuple(map(_question, read_lines(folder / "questions.jsonl")))
    return Dataset("financebench", questions, tuple(sorted((folder / "pdfs").glob("*.pdf"))))


def _question(line: JsonLine) -> Question:
    try:
        # Its pages count from 0.
        gold = [
            Gold(f"{evidence['doc_name']}.pdf", evidence["evidence_page_num"] + 1)
            for evidence in line.items("evidence", dict) or []
        ]
    except (KeyError, TypeError) as error:
        raise line.fault("evidence needs doc_name and evidence_page_num") from error
    if not gold:
        raise line.fault("it has no evidence")
    identity, text = line.text("financebench_id"), line.text("question")
    return Question(identity, text, tuple(dict.fromkeys(gold)), str(line.fields().get("answer")))
