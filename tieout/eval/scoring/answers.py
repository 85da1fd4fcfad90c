"""An answer's words and value against the gold answer's."""

from collections.abc import Iterator, Sequence

from tieout.answer.program import run
from tieout.answer.quantity import ProgramError, Quantity
from tieout.domain.answer import Answer, Claim
from tieout.eval.attempt import FOREIGN
from tieout.eval.dataset import Question
from tieout.eval.judges import numeric
from tieout.eval.judges.figures import is_the_same, scale_asked, sole_figure
from tieout.eval.metrics import arqa, squad, tatqa
from tieout.text.numbers import Figure
from tieout.text.units import SCALE_NAMES


def scores(question: Question, answer: Answer | None) -> dict[str, float]:
    """`answer` is None where the system failed."""
    claims = claims_of(answer)
    is_verified = bool(answer and answer.status == "verified")
    found = {"answered": float(bool(claims)), "verified": float(is_verified)}
    if question.has_an_answer:
        is_right = answer is not None and _is_right(question, claims)
        found |= {"correct": float(is_right), "verified_wrong": float(is_verified and not is_right)}
    if question.answer is not None:
        short, golds = "; ".join(map(in_short, claims)), [question.answer, *question.aliases]
        found["em"] = squad.exact_match(short, golds) * bool(claims)
        found["f1"] = squad.f1(short, golds) * bool(claims)
    if question.figure:
        found |= dict(_of_the_value(question, question.figure, _figured(claims)))
    if question.tatqa:
        found["tatqa_em"], found["tatqa_f1"] = _of_tatqa(claims, question.tatqa)
    return found


def claims_of(answer: Answer | None) -> list[Claim]:
    return [claim for claim in answer.claims if claim.status != "no_answer"] if answer else []


def _is_right(question: Question, claims: Sequence[Claim]) -> bool:
    text = " ".join(claim.text for claim in claims)
    if not question.is_answerable:
        return not claims or numeric.declines(text)
    gold = question.figure or sole_figure(question.answer or "")
    if gold and (claim := _figured(claims)):
        figures = filter(None, [gold, *map(sole_figure, question.aliases)])
        return any(_has_the_figure(claim, figure, question) for figure in figures)
    golds = [question.answer or "", *question.aliases]
    return bool(claims) and any(numeric.is_correct(question.text, each, text) for each in golds)


def _has_the_figure(claim: Claim, gold: Figure, question: Question) -> bool:
    """A cell may print a cost as a deduction, and a gold answer may copy it without its scale."""
    assert claim.value is not None
    is_printed = not claim.program and any(s.value == claim.value for s in claim.citations)
    if claim.value * gold.value < 0 and not (is_printed and claim.value < 0):
        return False
    asked = scale_asked(question.text)
    scales = [claim.scale if claim.scale > 1 else None]
    scales += [None] * (is_printed and not (gold.scale or asked))
    return any(is_the_same(Figure(claim.value, claim.unit, s), gold, asked) for s in scales)


def _figured(claims: Sequence[Claim]) -> Claim | None:
    return claims[0] if len(claims) == 1 and claims[0].value is not None else None


def _of_the_value(
    question: Question, gold: Figure, claim: Claim | None
) -> Iterator[tuple[str, float]]:
    value = None if claim is None or claim.value is None else (claim.value, claim.unit, claim.scale)
    yield "value_accuracy", float(bool(value and arqa.has_value(Quantity(*value), gold)))
    if question.family == "arithmetic":
        yield "recompute_accuracy", float(bool(claim and _recomputes_to(claim, gold)))
    else:
        yield "vu_em", float(bool(value and arqa.value_unit_match(Figure(*value), gold)))


def _recomputes_to(claim: Claim, gold: Figure) -> bool:
    try:
        return bool(claim.program) and arqa.has_value(run(claim.program, claim.citations)[0], gold)
    except ProgramError:
        return False


def in_short(claim: Claim) -> str:
    """Gold answers are seldom sentences, so a claim of ours stands for its figure or its quote."""
    sources = claim.citations
    if claim.reason == FOREIGN or not sources:
        return claim.text
    if claim.value is None:
        return " ".join(source.text for source in sources)
    if claim.program:
        return str(Quantity(claim.value, claim.unit, claim.scale).rounded())
    source = next((source for source in sources if source.value == claim.value), sources[0])
    scale = SCALE_NAMES.get(claim.scale, "") if source.kind == "cell" else ""
    return f"{source.text} {scale}".strip()


def _of_tatqa(claims: Sequence[Claim], key: tatqa.Key) -> tuple[float, float]:
    """Its format has one scale for all of an answer's parts."""
    if not claims or any(claim.value is None for claim in claims):
        return tatqa.scores(list(map(in_short, claims)), "", key)
    first = claims[0]
    scale = "percent" if first.unit in ("%", "ppt") else SCALE_NAMES.get(first.scale, "")
    return tatqa.scores([f"{claim.value:f}" for claim in claims], scale, key)
