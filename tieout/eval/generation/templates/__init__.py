"""Lookups, arithmetic and questions across reports, written from templates over metrics."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from random import Random

from tieout.answer.demand import QuestionDemand
from tieout.answer.plan import Plan, computed, looked_up
from tieout.answer.verifier import judged
from tieout.answer.wording import amount
from tieout.domain.answer import Claim, Step
from tieout.domain.inventory import StoredDocument
from tieout.eval.bench import Bench
from tieout.eval.generation.drafts import Draft, Dropped, in_turns, kept
from tieout.eval.generation.templates.lines import Line, Printed, lines_by_company

ORIGIN = "templated"

_LOOKUPS = (
    "What did {company} report as {item} {when}?",
    "What figure does {company} give for {item} {when}?",
    "{company}: how much was {item} {when}?",
)
_OF_TWO_PERIODS = {
    "subtract": "By how much did {item} change at {company} from {first} to {last}?",
    "percent_change": "By what percentage did {item} change at {company} from {first} to {last}?",
    "average": "What was the average of {item} at {company} for {first} and {last}?",
}

Figures = tuple[Printed, ...]


def drafts(
    bench: Bench, documents: Sequence[StoredDocument], count: int, random: Random, notes: list[str]
) -> Iterator[Draft]:
    """The levels take turns, and so do the companies and their lines."""
    if warning := bench.store.layers.require("metrics"):
        notes.append(warning)
    companies = lines_by_company(bench.store, documents)
    levels = {"lookup": _singles, "arithmetic": _in_one_report, "cross-report": _across_reports}

    def shuffled(items: Sequence[Figures]) -> list[Figures]:
        return random.sample(items, len(items))

    def choices(level: str) -> Iterator[tuple[str, Line, Figures]]:
        def of_a_company(lines: Sequence[Line]) -> Iterator[tuple[str, Line, Figures]]:
            return in_turns(
                [(level, line, figures) for figures in shuffled(levels[level](line))]
                for line in random.sample(lines, len(lines))
            )

        return in_turns(map(of_a_company, random.sample(companies, len(companies))))

    chosen = list(islice(in_turns(map(choices, levels)), count))
    if len(chosen) < count:
        notes.append(f"The corpus's metrics give only {len(chosen)} templated questions.")
    if chosen and not any(map(_across_reports, (line for own in companies for line in own))):
        notes.append("There is no cross-report question: no line has periods in different reports.")
    found = bench.store.sources.walk(f.cell.id for _, _, figures in chosen for f in figures)
    demand = QuestionDemand(frozenset(document.id for document in documents))
    for level, line, figures in chosen:
        text, claim = _written(line, figures, random)
        claim = judged(Plan(claim, demand), found)
        if claim.status != "verified":
            yield Dropped(level, text, "verifier", claim.reason or "")
            continue
        yield kept(
            text,
            [claim],
            found,
            level=level,
            origin=ORIGIN,
            family="arithmetic" if claim.program else "lookup",
            also={figure.cell.id: figure.others for figure in figures},
        )


def _singles(line: Line) -> list[Figures]:
    return [(figure,) for figure in line.figures]


def _in_one_report(line: Line) -> list[Figures]:
    """Both are cited from the latest report that prints both."""
    shared = (([d for d in b.documents if d in a.documents], a, b) for a, b in _pairs(line))
    return [(a.as_in(both[0]), b.as_in(both[0])) for both, a, b in shared if both]


def _across_reports(line: Line) -> list[Figures]:
    return [(a, b) for a, b in _pairs(line) if set(a.documents).isdisjoint(b.documents)]


def _pairs(line: Line) -> Iterator[tuple[Printed, Printed]]:
    return ((a, b) for a, b in combinations(line.figures, 2) if a.cell.value != b.cell.value)


def _written(line: Line, figures: Figures, random: Random) -> tuple[str, Claim]:
    first, last = figures[0], figures[-1]
    names = {"company": line.company, "item": line.items[last.cell.document]}
    if len(figures) == 1:
        when = f"{'at the end of' if line.is_a_balance else 'for'} {first.period}"
        text = random.choice(_LOOKUPS).format(when=when, **names)
        return text, looked_up(amount(first.cell), first.cell)
    is_a_rate = last.cell.unit == "%"
    op = random.choice([op for op in _OF_TWO_PERIODS if not (is_a_rate and op == "percent_change")])
    text = _OF_TWO_PERIODS[op].format(first=first.period, last=last.period, **names)
    program = [Step(op, (last.cell.ref, first.cell.ref), "result")]
    return text, computed(lambda result: str(result.rounded()), program, [first.cell, last.cell])
