"""TAT-QA (Zhu et al., 2021): a folder with dev.json and train_part.jsonl."""

import json
from collections import defaultdict
from decimal import Decimal
from pathlib import Path
from typing import Any

from tieout.eval.context import Context, Exercise
from tieout.jsonl import read_lines
from tieout.text.figures import figures_in
from tieout.text.numbers import read_figure
from tieout.text.periods import is_period
from tieout.text.units import SCALE_WORDS

_HELD_OUT = slice(3, None, 4)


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
    )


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
