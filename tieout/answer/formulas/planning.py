"""A worked-out formula as a plan for the verifier."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from math import prod

from tieout.answer.formulas.working import Term
from tieout.answer.lines.demand import LineDemand
from tieout.answer.plan import Plan, Reading, computed, doubted
from tieout.answer.program import quantity_of, run
from tieout.answer.quantity import ProgramError, Quantity
from tieout.answer.shapes import Steps
from tieout.domain.answer import Step


def plan_of(term: Term, describe: Callable[[Quantity], str], formula: str | None) -> Reading:
    printed = {t.printed.evidence.cell: t.printed for t in term if t.printed}
    program = program_of(term) or (Step("add", (next(iter(printed)).ref, "0"), "step1"),)
    formulas = dict.fromkeys(filter(None, [formula, *(part.formula for part in term)]))
    claim = replace(computed(describe, program, list(printed)), formula="; ".join(formulas) or None)
    demand = LineDemand(tuple(each.chosen.request for each in printed.values()), program)
    # Cells of one statement are right or wrong together, so each kind of choice counts once.
    confidence = prod({each.chosen.confidence for each in printed.values()})
    doubt = term.first_doubt or _of_a_negative_base(term)
    return Reading((Plan(doubted(claim, doubt), demand),), confidence)


def _of_a_negative_base(term: Term) -> str | None:
    """A loss over negative equity would pass for a good return."""
    is_negative = any(
        value_of(t.parts[1]).value < 0
        for t in term
        if t.text == "divide" and any(p.printed for p in t.parts[1])
    )
    return "it divides by a negative figure, so its sign may mislead" if is_negative else None


def value_of(term: Term) -> Quantity:
    """Nil where it has none; the claim that holds it then says why."""
    cells = [part.printed.evidence.cell for part in term if part.printed]
    try:
        return run(program, cells)[0] if (program := program_of(term)) else quantity_of(cells[0])
    except ProgramError:
        return Quantity(Decimal(0))


def program_of(term: Term) -> tuple[Step, ...]:
    steps = Steps()

    def name_of(part: Term) -> str:
        if part.printed:
            return part.printed.evidence.cell.ref
        inputs = list(map(name_of, part.parts))
        if part.text and inputs:
            return steps.add(part.text, *inputs)
        return part.text or inputs[0]

    name_of(term)
    return steps.program()
