"""TAT-QA (Zhu et al., 2021): a folder with dev.json and train_part.jsonl."""

import json
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from tieout.eval.context import Context, Exercise
from tieout.eval.dataset import Dataset, Gold, GoldCell, Question, Quote
from tieout.eval.metrics.tatqa import Key
from tieout.jsonl import read_lines
from tieout.text.figures import figures_in
from tieout.text.numbers import Figure, read_figure
from tieout.text.periods import is_period
from tieout.text.units import SCALE_WORDS

_HELD_OUT = slice(3, None, 4)


def load(folder: Path) -> Dataset:
    note = "The local reader was trained on three quarters of these; `tatqa-held-out` is the rest."
    return dataset("tatqa", _dev(folder), note)


def load_held_out(folder: Path) -> Dataset:
    return dataset("tatqa-held-out", held_out(folder))


def dataset(name: str, contexts: Sequence[Context], *notes: str) -> Dataset:
    """Each context is a document, and its questions are asked of it alone."""
    questions = tuple(_question(c, exercise) for c in contexts for exercise in c.exercises)
    return Dataset(name, questions, texts={c.name: c.markdown() for c in contexts}, notes=notes)


def held_out(folder: Path) -> list[Context]:
    """Every fourth context of the dev file. Nothing is trained or tuned on these."""
    return _dev(folder)[_HELD_OUT]


def for_training(folder: Path) -> list[Context]:
    dev = _dev(folder)
    del dev[_HELD_OUT]
    return dev + _train(folder)


def _dev(folder: Path) -> list[Context]:
    return [
        Context(
            f"dev-{index:03}.md",
            entry["table"]["table"],
            [paragraph["text"] for paragraph in entry["paragraphs"]],
            [_annotated(question, entry["paragraphs"]) for question in entry["questions"]],
        )
        for index, entry in enumerate(json.loads((folder / "dev.json").read_text("utf-8")))
    ]


def _train(folder: Path) -> list[Context]:
    exercises = defaultdict(list)
    for line in read_lines(folder / "train_part.jsonl"):
        fields = line.fields()
        answer = _answer(fields["gold_answer"], fields["gold_scale"])
        exercises[fields["table"], fields["paragraphs"]].append(
            Exercise(fields["question"], *answer)
        )
    return [
        Context(
            f"train-{i:04}.md", [r.split(" | ") for r in table.split("\n")], text.split("\n"), own
        )
        for i, ((table, text), own) in enumerate(exercises.items())
    ]


def _annotated(question: dict[str, Any], paragraphs: list[dict[str, Any]]) -> Exercise:
    index = {f"paragraph_{paragraph['order']}": at for at, paragraph in enumerate(paragraphs)}
    places = [place for mapping in question["mappings"] for place in mapping.items()]
    facts = (read_figure(str(fact).strip()) for fact in question["facts"])
    return Exercise(
        question["question"],
        *_answer(question["answer"], question["scale"]),
        kind=f"{question['answer_type']} from {question['answer_from']}",
        facts=frozenset(abs(fact.value) for fact in facts if fact),
        cells=frozenset((at[0], at[1]) for where, at in places if where == "table"),
        spans=tuple((index[where], at[0], at[1]) for where, at in places if where in index),
        id=question["uid"],
        key=_key(question["answer"], question["scale"], question["answer_type"]),
    )


def _key(answer: Any, scale: str, kind: str) -> Key:
    answers = answer if isinstance(answer, list) else [answer]
    return Key(tuple(map(str, answers)), scale, kind in ("arithmetic", "count"))


def _question(context: Context, exercise: Exercise) -> Question:
    key, figure = exercise.key, None
    assert key is not None
    is_a_rate = key.scale == "percent" or "%" in key.answers[0]
    if (number := exercise.number) is not None:
        # Computed answers are given to two decimals, and JSON has dropped their final zeros.
        exact = (
            number.quantize(Decimal("0.01")) if number.as_tuple().exponent in (0, -1) else number
        )
        scale = exercise.scale if exercise.scale > 1 else None
        figure = Figure(exact if key.is_computed else number, "%" if is_a_rate else None, scale)
    return Question(
        exercise.id,
        exercise.question,
        (Gold(context.name),),
        f"{'; '.join(key.answers)} {key.scale}".strip(),
        exercise.kind,
        "arithmetic" if key.is_computed else "lookup",
        figure,
        cells=tuple(_cell(context, *place) for place in sorted(exercise.cells)),
        quotes=tuple(_quote(context, *span) for span in exercise.spans),
        tatqa=key,
        scope=(context.name,),
        pack=context.name,
    )


def _cell(context: Context, row: int, column: int) -> GoldCell:
    grid = context.grid
    text, label = grid[row][column], grid[row][0] * (column > 0)
    alike = [
        (at, place)
        for at, texts in enumerate(grid)
        for place, other in enumerate(texts)
        if other == text and place > 0 and (not label or texts[0] == label)
    ]
    nth = sum(place < (row, column) for place in alike)
    return GoldCell(context.name, text.strip(), row_label=label.strip(), nth=nth)


def _quote(context: Context, index: int, start: int, end: int) -> Quote:
    text = context.paragraphs[index]
    return Quote(context.name, text[start:end].strip(), before=text[max(0, start - 60) : start])


def _answer(answer: Any, scale: str) -> tuple[Decimal | None, int, tuple[str, ...]]:
    scaled = SCALE_WORDS.get(scale, 1)
    if not isinstance(answer, list):
        return Decimal(str(answer)), scaled, ()
    texts = tuple(text.strip() for text in answer)
    if len(texts) == 1 and not is_period(texts[0]):
        whole = (a.figure for a in figures_in(texts[0]) if a.end - a.start == len(texts[0]))
        if figure := read_figure(texts[0]) or next(whole, None):
            return figure.value, figure.scale or scaled, texts
    return None, scaled, texts
