"""The user's own questions: {"id"?, "question", "answer"?, "documents", "pages"?} a line."""

from pathlib import Path

from tieout.eval.dataset import Dataset, Gold, Question
from tieout.jsonl import JsonLine, read_lines


def load(path: Path) -> Dataset:
    return Dataset(path.name, tuple(map(_question, read_lines(path))))


def _question(line: JsonLine) -> Question:
    fields, text = line.fields(), line.text("question")
    documents, pages = line.items("documents", str), line.items("pages", int)
    if not documents:
        raise line.fault('"documents" must name the documents that hold the evidence')
    if not pages:
        gold = [Gold(document) for document in documents]
    elif min(pages) < 1:
        raise line.fault("pages count from 1")
    elif len(documents) in (1, len(pages)):
        gold = list(map(Gold, documents * len(pages), pages))
    else:
        raise line.fault('with several "documents", give one page for each')
    answer = None if fields.get("answer") is None else str(fields["answer"])
    return Question(str(fields.get("id", line.number)), text, tuple(dict.fromkeys(gold)), answer)
