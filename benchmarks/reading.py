"""The local reader on TAT-QA: each context is ingested as a Markdown file and named in the filter.

The questions, answers and evidence are those of TAT-QA's annotators. The unanswerable questions
are made from them by putting in a year or a row label that the context does not have.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from intervals import with_interval
from recomputing import recomputes

from tieout import Corpus
from tieout.domain.answer import Answer, Citation, Span
from tieout.eval.context import Context, Exercise
from tieout.eval.datasets import tatqa

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
THRESHOLDS = (0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


def is_right(answer: Answer, exercise: Exercise) -> bool:
    return answer.value is not None and exercise.has_value(answer.value, answer.scale or 1)


def f1(found: int, given: int, expected: int) -> float:
    return 2 * found / (given + expected)


def place_in(grid: Sequence[Sequence[str]], cell: Citation) -> tuple[int, int] | None:
    """A cell's own row and column leave out headers and empty columns, so may be less."""

    def letters(text: str) -> str:
        return re.sub(r"\W", "", text)

    label = letters("".join(cell.row_path[-1:]))
    places = (
        (label not in letters("".join(row[:column])), at, column)
        for at, row in enumerate(grid)
        for column, text in enumerate(row)
        if at >= cell.row and column >= cell.column and letters(text) == letters(cell.text)
    )
    return min(places)[1:] if (places := list(places)) else None


def cell_f1(answer: Answer, exercise: Exercise, context: Context) -> float:
    cited = {place_in(context.grid, c) for c in answer.citations if isinstance(c, Citation)}
    return f1(len(cited & exercise.cells), len(cited), len(exercise.cells))


def span_f1(answer: Answer, exercise: Exercise, context: Context) -> float:
    index, start, end = exercise.spans[0]
    original = context.paragraphs[index]
    # Reading a file makes runs of white space one.
    text, quote = " ".join(original.split()), " ".join(original[start:end].split())
    start = len(" ".join((original[:start] + "x").split())) - 1
    end = start + len(quote)

    def meets(span: Span) -> bool:
        shared = min(end, span.end) - max(start, span.start)
        is_there = text[span.start : span.end] == span.text
        return is_there and 2 * shared >= max(end, span.end) - min(start, span.start)

    spans = [span for span in answer.citations if isinstance(span, Span)]
    return f1(any(map(meets, spans)), len(spans), 1)


def unanswerable(
    context: Context, labels: Sequence[str], random: Random
) -> Iterator[tuple[str, str]]:
    whole = context.markdown().casefold()
    years = list(map(int, YEAR.findall(whole)))
    rows = sorted((row[0].strip() for row in context.grid[1:]), key=len, reverse=True)
    for exercise in (each for each in context.exercises if each.number is not None):
        question = exercise.question
        if years and (asked := YEAR.findall(question)):
            absent = (y for y in range(int(asked[0]) - 1, 0, -1) if y not in years)
            yield "period", question.replace(asked[0], str(next(absent)))
        named = (
            r for r in rows if len(r) > 5 and not YEAR.search(r) and r.lower() in question.lower()
        )
        if own := next(named, None):
            # Some word of it is nowhere in the context, so it is no row of it in other words.
            absent_rows = [
                r for r in labels if any(w[:5] not in whole for w in r.split() if len(w) > 4)
            ]
            other = random.choice(absent_rows)
            yield "item", re.sub(re.escape(own), other, question, count=1, flags=re.I)


def measure(corpus: Corpus, contexts: Sequence[Context], verbose: bool) -> None:
    scores: dict[str, list[float]] = defaultdict(list)
    numeric: list[tuple[Answer, bool]] = []

    def note(name: str, score: float, answer: Answer, expected: object = None) -> None:
        scores[name].append(score)
        if verbose and score < 1:
            where = answer.citations[0].document if answer.citations else ""
            print(f"{name} | {where} | {answer.question} | {expected}")
            print(f"    {answer.status} {answer.confidence:.2f} {answer.text[:300]}")

    random = Random(0)
    rows = {row[0].strip().lower() for context in contexts for row in context.grid[1:]}
    labels = sorted(row for row in rows if re.fullmatch(r"[a-z ,-]{8,60}", row))
    for context in contexts:
        for exercise in context.exercises:
            answer = corpus.ask(exercise.question, documents=[context.name], verified_confidence=0)
            right, expected = is_right(answer, exercise), exercise.texts or exercise.number
            if exercise.kind.startswith("arithmetic"):
                note("arithmetic, right value", right, answer, expected)
                if exercise.cells:
                    scores["cell evidence F1 on arithmetic"].append(
                        cell_f1(answer, exercise, context)
                    )
            elif (
                exercise.kind.startswith("span") and exercise.cells and exercise.number is not None
            ):
                note("numeric lookups in tables, right value", right, answer, expected)
            elif exercise.kind == "span from text" and exercise.spans:
                note(
                    "span F1 on text questions",
                    span_f1(answer, exercise, context),
                    answer,
                    expected,
                )
            if exercise.number is not None:
                numeric.append((answer, right))
            if answer.status == "verified":
                is_sound = all(recomputes(claim.to_dict()) for claim in answer.claims)
                note("verified answers that recompute", is_sound, answer)
        for kind, question in unanswerable(context, labels, random):
            answer = corpus.ask(question, documents=[context.name])
            note(f"absent {kind}: no_answer", answer.status == "no_answer", answer)
            scores["absent period or item: no_answer"].append(answer.status == "no_answer")
            scores["absent period or item: not verified"].append(answer.status != "verified")
    for name, own in sorted(scores.items()):
        print(f"{name:42} {with_interval(np.array(own, float))} of {len(own)}")
    print_curve(numeric)


def print_curve(numeric: Sequence[tuple[Answer, bool]]) -> None:
    print(f"Of {len(numeric)} questions with a number for an answer:")
    for least in THRESHOLDS:
        kept = [r for a, r in numeric if a.status == "verified" and (a.confidence or 0) >= least]
        precision = with_interval(np.array(kept, float))
        share = len(kept) / len(numeric)
        print(f"  from confidence {least:.2f}: {share:.3f} verified, precision {precision}")
    stated = np.array([(a.confidence, right) for a, right in numeric if a.status != "no_answer"])
    fifths = np.minimum(stated[:, 0] * 5, 4).astype(int)
    for fifth in sorted(set(fifths)):
        confidence, right = stated[fifths == fifth].mean(axis=0)
        print(f"  mean confidence {confidence:.2f}: {right:.2f} of {(fifths == fifth).sum()} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tatqa", type=Path, help="the folder with dev.json")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    parser.add_argument(
        "--tuning", action="store_true", help="use the other dev contexts, and list misses"
    )
    arguments = parser.parse_args()
    contexts = tatqa.held_out(arguments.tatqa)
    if arguments.tuning:
        contexts = [c for c in tatqa.for_training(arguments.tatqa) if c.name.startswith("dev")]
    folder = arguments.home / "contexts"
    folder.mkdir(parents=True, exist_ok=True)
    for context in contexts:
        (folder / context.name).write_text(context.markdown(), "utf-8")
    with Corpus.open(arguments.home) as corpus:
        corpus.ingest(folder)
        measure(corpus, contexts, arguments.tuning)


if __name__ == "__main__":
    main()
