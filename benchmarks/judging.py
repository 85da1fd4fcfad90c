"""How far the judge that needs no LLM agrees with the people who graded FinanceBench's answers.

It was tuned on every second company, and the others are held out. A refusal counts as wrong.
"""

import argparse
from pathlib import Path

import numpy as np

from tieout.eval.judges import numeric
from tieout.eval.metrics import agreement, squad
from tieout.eval.metrics.resampling import Resampler
from tieout.eval.sheets import Row, read_rows


def verdicts(row: Row) -> tuple[bool, bool, bool]:
    """Those of people, of the judge, and of a threshold on SQuAD's F1."""
    question, gold, answer = (
        row.text(c) or "" for c in ("question", "gold_answer", "model_answer")
    )
    by_people = row.text("label") == "Correct Answer"
    return by_people, numeric.is_correct(question, gold, answer), squad.f1(answer, [gold]) >= 0.3


def show(title: str, rows: list[Row]) -> None:
    people, judge, by_f1 = np.array(list(map(verdicts, rows))).T
    resampler = Resampler([row.text("financebench_id") for row in rows])
    rights = people.astype(float) + judge
    (ac1,) = agreement.gwet_ac1(np.array([rights, 2 - rights]).T, np.ones((1, len(rows))))
    print(
        f"{title:32} {len(rows):4} answers, agreement {resampler.estimate(people == judge)}, "
        f"AC1 {ac1:.2f}; {(judge & ~people).sum()} of {(~people).sum()} wrong pass, "
        f"{(people & ~judge).sum()} of {people.sum()} right fail; "
        f"F1 alone {(people == by_f1).mean():.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with questions.jsonl and graded.jsonl")
    parser.add_argument("--tuning", action="store_true", help="use the companies tuned on")
    arguments = parser.parse_args()
    questions = {
        r.text("financebench_id"): r for r in read_rows(arguments.folder / "questions.jsonl")
    }
    companies = sorted({row.text("company") for row in questions.values()})[
        not arguments.tuning :: 2
    ]
    graded = read_rows(arguments.folder / "graded.jsonl")
    rows = [r for r in graded if questions[r.text("financebench_id")].text("company") in companies]
    show("all", rows)
    show("without refusals", [row for row in rows if row.text("label") != "Refusal"])
    for kind in sorted({row.text("question_type") for row in questions.values()}):
        show(
            kind,
            [r for r in rows if questions[r.text("financebench_id")].text("question_type") == kind],
        )


if __name__ == "__main__":
    main()
