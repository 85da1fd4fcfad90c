"""FinQA (Chen et al., 2021), as UDA selected it: a folder with bench_fin_qa.json."""

import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from tieout.eval.context import Context, Exercise
from tieout.eval.dataset import Dataset, Gold, Question
from tieout.text.numbers import Figure

_TAG = re.compile(r"<sup>.*?</sup>|<[^>]+>")
_OPERAND = re.compile(r"(?<=[( ])-?(\d+(?:\.\d+)?)%?(?=[,)])")


def load(folder: Path) -> Dataset:
    """Each page is a document, and its questions are asked of it alone."""
    texts, questions = {}, []
    for report, entry in _entries(folder):
        name = entry["q_uid"].rpartition(".pdf")[0].replace("/", "-") + ".md"
        context = _context(name, entry)
        texts[name] = context.markdown()
        questions.append(_question(entry, context, report))
    note = "The local reader was trained on these questions, so they overrate it."
    return Dataset("finqa", tuple(questions), texts=texts, notes=(note,))


def contexts(folder: Path) -> list[Context]:
    """One for each question that has a number for its answer, named for its report."""
    every = (_context(f"{report}.md", entry) for report, entry in _entries(folder))
    return [context for context in every if context.exercises[0].number is not None]


def _entries(folder: Path) -> list[tuple[str, dict[str, Any]]]:
    reports = json.loads((folder / "bench_fin_qa.json").read_text("utf-8"))
    return [(report, entry) for report, entries in reports.items() for entry in entries]


def _question(entry: dict[str, Any], context: Context, report: str) -> Question:
    (exercise,), answer, figure = context.exercises, entry["answers"]["exe_answer"], None
    if (number := exercise.number) is not None:
        unit = "%" if "%" in entry["answers"]["str_answer"] else None
        figure = Figure(number.quantize(Decimal("0.01")) if abs(number) >= 1 else number, unit)
        answer = f"{figure.value:f}{unit or ''}"
    return Question(
        entry["q_uid"],
        exercise.question,
        (Gold(context.name),),
        answer,
        f"{entry['program'].count('(')}-step",
        "arithmetic",
        figure,
        working=(entry["program"],),
        scope=(context.name,),
        pack=report,
    )


def _number(entry: dict[str, Any]) -> Decimal | None:
    answers, program = entry["answers"], entry["program"]
    if isinstance(answers["exe_answer"], str):
        return None
    number = Decimal(str(answers["exe_answer"]))
    is_a_fraction = "%" in answers["str_answer"] and "const_100" not in program
    return number * 100 if is_a_fraction and "divide" in program else number


def _context(name: str, entry: dict[str, Any]) -> Context:
    around = entry["context"]
    exercise = Exercise(
        _detokenised(entry["question"]),
        _number(entry),
        facts=frozenset(map(Decimal, _OPERAND.findall(entry["program"]))),
    )
    grid = [[_TAG.sub("", text) for text in row] for row in around["table_ori"]]
    sentences = [_detokenised(text) for text in around["pre_text"] + around["post_text"]]
    return Context(name, grid, [text for text in sentences if len(text) > 1], [exercise])


def _detokenised(text: str) -> str:
    text = re.sub(r"% \( [\d.]+ % \)", "%", text).replace(" 2019s", "'s")
    return re.sub(r" (?=[,.;:)?])|(?<=[($]) ", "", text)
