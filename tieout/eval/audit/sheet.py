"""The sheet that raters fill in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tieout.eval.dataset import Dataset, Question
from tieout.eval.sheets import Row, read_rows, write_rows
from tieout.output import Output

FORMATS = (".xlsx", ".csv")
HOW_TO_RATE = (
    ("GC", "PASS if the evidence supports all of the answer and its figures recompute; else FAIL."),
    (
        "IQ",
        "3 if it could decide something, 2 if it is useful, 1 if it is trivial or irrelevant.",
    ),
    ("rater", "Your name. If it is left empty, the file's name stands for it."),
)
_HEADER = "id pack family question answer working evidence rater GC IQ note".split()
_VERDICTS = {"pass": True, "p": True, "yes": True, "fail": False, "f": False, "no": False}


@dataclass(frozen=True, slots=True)
class Rating:
    """Grounded correctness, and insight quality from 1 to 3."""

    question: str
    rater: str
    passes: bool | None
    quality: int | None


def export(questions: Sequence[Question], output: Output) -> None:
    """The questions of a pack stand together."""
    rows = [
        [
            *(q.id, q.pack or "", q.family or q.level or "", q.text, q.answer or ""),
            *("\n".join(q.working), "\n".join(_evidence(q)), "", "", "", ""),
        ]
        for q in sorted(questions, key=lambda question: question.pack or "")
    ]
    write_rows(output, _HEADER, rows, HOW_TO_RATE)


def read(paths: Sequence[Path], dataset: Dataset) -> list[Rating]:
    """A row that is not rated is passed over."""
    ids = {question.id for question in dataset.questions}
    places: dict[tuple[str, str], str] = {}
    ratings = []
    for path in paths:
        for row in read_rows(path, [name.lower() for name in _HEADER]):
            if row.text("gc") is None and row.text("iq") is None:
                continue
            ratings.append(rating := _rating(row, row.text("rater") or path.stem))
            if rating.question not in ids:
                raise row.fault(f"{dataset.name} has no question with the id {rating.question!r}")
            if (key := (rating.question, rating.rater.casefold())) in places:
                cause = f"{rating.rater} has rated it already, in {places[key]}"
                raise row.fault(f'{cause}; if that was someone else, fill in "rater"')
            places[key] = row.place
    return ratings


def _rating(row: Row, rater: str) -> Rating:
    verdict, quality = row.text("gc"), row.text("iq")
    if verdict is not None and verdict.lower() not in _VERDICTS:
        raise row.fault(f'"GC" must be PASS or FAIL, not {verdict!r}')
    if quality is not None and quality.removesuffix(".0") not in ("1", "2", "3"):
        raise row.fault(f'"IQ" must be 1, 2 or 3, not {quality!r}')
    passes = None if verdict is None else _VERDICTS[verdict.lower()]
    return Rating(row.required("id"), rater, passes, int(quality[0]) if quality else None)


def _evidence(question: Question) -> Iterator[str]:
    def place(document: str, page: int | None) -> str:
        return document + f", page {page}" * bool(page)

    for cell in question.cells:
        labels = " · ".join(filter(None, [cell.row_label, cell.column_label]))
        yield f"{place(cell.document, cell.page)}: {labels}: {cell.text}"
    for quote in question.quotes:
        lead = f"…{quote.before} " * bool(quote.before)
        yield f"{place(quote.document, quote.page)}: {lead}“{quote.text}”"
    if not (question.cells or question.quotes):
        yield from (place(gold.document, gold.page) for gold in question.gold)
