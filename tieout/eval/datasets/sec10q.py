"""Docugami's SEC 10-Q set: a folder with qna_data.csv and docs/. It names no pages."""

from fnmatch import fnmatchcase
from pathlib import Path

from tieout.eval.dataset import Dataset, Gold, Question
from tieout.eval.sheets import Row, read_rows


def load(folder: Path) -> Dataset:
    files = tuple(sorted((folder / "docs").glob("*.pdf")))
    rows = enumerate(read_rows(folder / "qna_data.csv"), start=1)
    return Dataset("sec10q", tuple(_question(number, row, files) for number, row in rows), files)


def _question(number: int, row: Row, files: tuple[Path, ...]) -> Question:
    sources = row.required("source docs")
    gold = tuple(Gold(file.name) for file in files if fnmatchcase(file.name, sources))
    if not gold:
        raise row.fault(f"no file in docs/ matches {sources!r}")
    text, answer, level = map(row.required, ("question", "answer", "question type"))
    return Question(str(number), text, gold, answer, level, pack=sources, source=row.place)
