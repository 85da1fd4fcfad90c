"""From what the model proposes to a claim: names become cells, quotes offsets, steps results."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tieout.answer.llm.exhibits import Exhibits
from tieout.answer.llm.replies import ProposedClaim, Quote
from tieout.answer.operations import OPERATIONS
from tieout.answer.plan import computed, looked_up
from tieout.answer.program import constant
from tieout.answer.quantity import Quantity
from tieout.answer.rounding import agrees
from tieout.answer.spans import cite, figures_under
from tieout.domain.answer import Citation, Claim, Source, Span, Step
from tieout.text.clean import storable
from tieout.text.figures import figures_in

RESULT = re.compile(r"\{result\}(?: ?(?:%|percent|thousand|[mb]illion))?")
_ALIKE = {"'": "['’‘]", "’": "['’‘]", '"': '["“”]', "“": '["“]', "”": '["”]', "-": "[-–—‑]"}


class UnresolvedError(Exception):
    """The model named or quoted something that it was not shown."""


def resolved(proposed: ProposedClaim, exhibits: Exhibits) -> Claim:
    text = storable(" ".join(proposed.text.split()))
    try:
        named = dict(_sources(proposed, exhibits))
        program = _program(proposed, named)
    except UnresolvedError as error:
        return Claim(RESULT.sub("…", text), "unverified", reason=storable(str(error)))
    sources = tuple(dict.fromkeys(named.values()))
    if program:
        return computed(lambda result: stating(text, result), program, sources)
    figures = [source for source in sources if source.value is not None]
    if len(figures) > 1 and RESULT.search(text):
        reason = "it cites several figures, and no step makes one result of them"
        return Claim(RESULT.sub("…", text), "unverified", citations=sources, reason=reason)
    if len(figures) != 1:
        shown = ", ".join(source.text for source in sources) or "…"
        return Claim(RESULT.sub(lambda _: shown, text), "verified", citations=sources)
    (figure,) = figures
    assert figure.value is not None
    text = stating(text, Quantity(figure.value, figure.unit, figure.scale))
    return replace(looked_up(text, figure), citations=sources)


def _sources(proposed: ProposedClaim, exhibits: Exhibits) -> Iterator[tuple[str, Source]]:
    inputs = [_name(name) for step in proposed.steps for name in step.inputs]
    cells = (name for name in map(_name, proposed.cells) if name not in exhibits.paragraphs)
    for name in [*cells, *(n for n in inputs if re.fullmatch(r"c\d+", n))]:
        yield name, _cell(name, exhibits)
    for number, quote in enumerate(proposed.quotes, start=1):
        span = _span(quote, exhibits)
        yield (
            f"q{number}",
            _its_figure(span, exhibits) if f"q{number}" in inputs or not proposed.cells else span,
        )


def _name(written: str) -> str:
    found = re.match(r"\W*([cpqs]\d+)\b", written, re.I)
    return found[1].lower() if found else written.strip()


def _cell(name: str, exhibits: Exhibits) -> Citation:
    if name not in exhibits.cells:
        raise UnresolvedError(f"there is no cell named {name!r}")
    return exhibits.cells[name].cell


def _span(quote: Quote, exhibits: Exhibits) -> Span:
    """Models miscount paragraphs more often than they misquote, so all are tried."""
    words = quote.words.strip(' \n"“”').split()
    letters = (
        "".join(_ALIKE.get(letter) or re.escape(letter) for letter in word) for word in words
    )
    pattern = re.compile(r"(?<!\w)(?<!\d[.,])" + r"\s+".join(letters) + r"(?!\w|[.,]\d)", re.I)
    meant = exhibits.paragraphs.get(_name(quote.paragraph))
    for prose in filter(None, [meant, *exhibits.paragraphs.values()]):
        if words and (found := pattern.search(prose.text)):
            return cite(prose, *found.span())
    raise UnresolvedError(f"no paragraph says “{quote.words}”")


def _its_figure(span: Span, exhibits: Exhibits) -> Span:
    """Where a few words are quoted for one figure, it is the figure that is meant."""
    prose = next(prose for prose in exhibits.paragraphs.values() if prose.id == span.id)
    places = [place[:2] for place in figures_under(prose, span.start, span.end)]
    return cite(prose, *places[0]) if len(places) == 1 and len(span.text.split()) <= 8 else span


def _program(proposed: ProposedClaim, named: dict[str, Source]) -> list[Step]:
    known = {name: source.ref for name, source in named.items()}
    steps = []
    for number, step in enumerate(proposed.steps, start=1):
        if step.op not in OPERATIONS:
            raise UnresolvedError(f"there is no operation {step.op!r}")
        names = list(map(_name, step.inputs))
        if len(names) not in OPERATIONS[step.op].inputs:
            raise UnresolvedError(f"{step.op} cannot take {len(names)} inputs")
        if unknown := [name for name in names if name not in known and not constant(name)]:
            raise UnresolvedError(f"the input {unknown[0]!r} is no cell, quote or earlier step")
        steps.append(Step(step.op, tuple(known.get(name, name) for name in names), f"step{number}"))
        known[f"s{number}"] = f"step{number}"
    return steps


def stating(text: str, result: Quantity) -> str:
    """The value always shows, so that no text can pass another figure off as the answer."""
    if RESULT.search(text):
        return re.sub(rf"[$€£]?{RESULT.pattern}", lambda _: str(result.rounded()), text)
    if any(agrees(amount.figure, result) for amount in figures_in(text)):
        return text
    return f"{text.rstrip('.')}: {result.rounded()}.".lstrip(": ")
