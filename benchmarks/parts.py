"""A report's scores on some of its questions."""

from collections.abc import Callable
from dataclasses import replace

from tieout.eval.dataset import Question
from tieout.eval.report import Report


def part(report: Report, belongs: Callable[[Question], object]) -> Report:
    questions = tuple(filter(belongs, report.questions))
    ids = {question.id for question in questions}
    outcomes = tuple(outcome for outcome in report.outcomes if outcome.question_id in ids)
    return replace(report, questions=questions, outcomes=outcomes)


def shown(report: Report, system: str, metric: str) -> str:
    estimate = report.estimate(system, metric)
    return f"{estimate} of {estimate.n}"
