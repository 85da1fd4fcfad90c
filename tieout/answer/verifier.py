"""The one verifier. It trusts nothing of a plan but its ids: the rest it reads and works out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from tieout.answer.annotations import disputes
from tieout.answer.plan import Plan, doubted
from tieout.answer.program import constant, is_a_dash, run
from tieout.answer.quantity import ProgramError, Quantity
from tieout.answer.rounding import agrees
from tieout.answer.spans import cite, figures_under, sentences_under
from tieout.answer.visibility import UNPRINTED_WARNINGS
from tieout.domain.answer import MARK_WARNINGS, NO_SCALE, Citation, Claim, Source
from tieout.domain.document import VALUE_IN_DOUBT
from tieout.domain.evidence import Evidence, Found, Prose
from tieout.graph.store import Store
from tieout.text.figures import figures_in

_DIGITS = re.compile(r"\d(?:[\d.,]*\d)?")
_IN_DOUBT = {NO_SCALE, MARK_WARNINGS["unfooted"], *map(MARK_WARNINGS.get, VALUE_IN_DOUBT)}


def verify(store: Store, plans: Sequence[Plan]) -> list[Claim]:
    """One claim a plan, from one walk of the graph."""
    cited = [source for plan in plans for source in plan.claim.citations]
    found = store.sources.walk(source.id for source in cited) if cited else {}
    disputed = disputes(store, cited, found)
    claims = (judged(plan, found) for plan in plans)
    return [doubted(c, next(filter(None, map(disputed.get, c.citations)), None)) for c in claims]


def judged(plan: Plan, found: Found) -> Claim:
    """A fault is a better reason than a reader's doubt, so it replaces that."""
    claim = plan.claim
    if claim.status == "no_answer" or (claim.reason and not claim.citations):
        return claim
    faults = chain(
        _of_the_schema(claim),
        (fault for source in claim.citations for fault in _of_a_source(source, found)),
        (w for source in claim.citations for w in source.warnings if w in UNPRINTED_WARNINGS),
        _of_the_arithmetic(claim),
        _of_the_text(claim, found),
        plan.demand.faults(claim, found),
    )
    if fault := next(faults, None):
        return replace(claim, status="unverified", reason=fault)
    return doubted(claim, next(_doubts(claim), None))


def _of_the_schema(claim: Claim) -> Iterator[str]:
    if not claim.text.strip():
        yield "it says nothing"
    if not claim.citations:
        yield "it cites nothing"
    used = {name for step in claim.program for name in step.inputs}
    for step in claim.program:
        if all(map(constant, step.inputs)) and step is claim.program[-1]:
            yield "its arithmetic uses no cited figure"
        if step.name not in used and step is not claim.program[-1]:
            yield f"the step {step.name!r} leads nowhere"


def _of_a_source(source: Source, found: Found) -> Iterator[str]:
    stored = found.get(source.id)
    if isinstance(source, Citation):
        if not isinstance(stored, Evidence):
            yield f"the cited cell {source.id} is not in the corpus"
        elif stored.cell != source:
            yield f"the cell {source.id} is not as it is cited"
    elif not isinstance(stored, Prose):
        yield f"the cited paragraph {source.id} is not in the corpus"
    elif not 0 <= source.start < source.end <= len(stored.text):
        yield f"the paragraph {source.id} has no characters {source.start} to {source.end}"
    elif cite(stored, source.start, source.end) != source:
        yield f"the paragraph {source.id} does not say “{source.text}” there"


def _of_the_arithmetic(claim: Claim) -> Iterator[str]:
    stated = claim.value, claim.unit, claim.scale
    if not claim.program:
        printed = [(source.value, source.unit, source.scale) for source in claim.citations]
        if claim.value is not None and stated not in printed:
            yield "its value is none of the cited figures"
        return
    try:
        result, steps = run(claim.program, claim.citations)
    except ProgramError as error:
        yield str(error)
        return
    is_the_result = claim.value is None or stated == (result.value, result.unit, result.scale)
    if steps != claim.program or not is_the_result:
        yield "the stated result differs from the recomputed one"


def _of_the_text(claim: Claim, found: Found) -> Iterator[str]:
    text, labels = claim.text, [claim.formula or ""]
    quantities = list(_computed(claim))
    for source in claim.citations:
        stored = found[source.id]
        profile = stored.document.profile
        labels += [stored.document.name, profile.title, profile.company or ""]
        if source.value is not None:
            quantities.append(Quantity(source.value, source.unit, source.scale))
        if isinstance(stored, Evidence):
            cell = stored.cell
            labels += [cell.row_label, cell.column_label, stored.table_title]
            labels += [cell.period.name if cell.period else "", cell.text * (cell.value is None)]
            text = text.replace(f"printed as {cell.text}", " ")
        elif not isinstance(source, Citation):
            quoted = (a.figure for _, _, a, _ in figures_under(stored, source.start, source.end))
            quantities += [Quantity(f.value, f.unit, f.scale or 1) for f in quoted]
            for sentence in sentences_under(stored, source.start, source.end):
                text = text.replace(sentence.text, " ")
            text = text.replace(f"“{source.text}”", " ")
    named = {digits for label in labels for digits in _DIGITS.findall(label)}
    for amount in figures_in(text):
        written = text[amount.start : amount.end]
        whole = re.compile(rf"(?<!\d){re.escape(written)}(?!\d)")
        is_a_name = any(map(whole.search, labels)) or written.strip("()-") in named
        if not is_a_name and not any(agrees(amount.figure, known) for known in quantities):
            yield f"nothing that it cites or computes is “{written}”"


def _computed(claim: Claim) -> Iterator[Quantity]:
    for done in range(1, len(claim.program) + 1):
        yield run(claim.program[:done], claim.citations)[0]
        yield from filter(None, map(constant, claim.program[done - 1].inputs))


def _doubts(claim: Claim) -> Iterator[str]:
    for source in claim.citations:
        yield from (warning for warning in source.warnings if warning in _IN_DOUBT)
        if claim.program and is_a_dash(source):
            yield f"a dash ({source.place}) was taken for nil"
