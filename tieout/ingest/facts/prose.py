"""The figures in prose. Each takes its fact from its tag, a cell that it restates, or its words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tieout.domain.document import Cell, Document, Paragraph, Profile, ProseFigure
from tieout.domain.fact import ASPECTS, Source
from tieout.domain.period import Period
from tieout.domain.tag import Tag
from tieout.domain.tie import Address
from tieout.ingest.facts.concepts.accounts import among
from tieout.ingest.facts.scope.clue import Clue, with_clues
from tieout.ingest.facts.scope.tags import tagged
from tieout.ingest.facts.sentences import aspects_in, period_in
from tieout.ingest.links import restatements
from tieout.ingest.tables.tagged import tagged_measure, tagged_period
from tieout.text.amounts import Amount, amounts_in
from tieout.text.concepts.chart import concept_named, concept_tagged
from tieout.text.sentences import sentence_spans
from tieout.text.units import BARE_DOLLAR, DOLLAR_SIGNED

# A number with no unit or scale is a figure only if it is printed as counts are.
_GROUPED = re.compile(r"\d[,.'’ ]\d{3}\b")
_SHARES = re.compile(r" (?:ordinary |common |new )?shares\b")


def with_figures(document: Document) -> Document:
    restated: dict[tuple[int, int], list[Address]] = defaultdict(list)
    for link in restatements(document):
        restated[link.paragraph, link.start].append(Address(link.table, link.row, link.column))
    wanted = {address for addresses in restated.values() for address in addresses}
    cells = {at: cell for at, cell in document.addressed_cells() if at in wanted} if wanted else {}
    concepts = frozenset(
        c.fact.concept for t in document.tables if t.statement for c in t.cells if c.fact.concept
    )
    blocks = (
        replace(
            block, figures=tuple(_figures(position, block, document, restated, cells, concepts))
        )
        if isinstance(block, Paragraph)
        else block
        for position, block in enumerate(document.blocks)
    )
    return replace(document, blocks=tuple(blocks))


def _figures(
    position: int,
    paragraph: Paragraph,
    document: Document,
    restated: Mapping[tuple[int, int], Sequence[Address]],
    cells: Mapping[Address, Cell],
    concepts: frozenset[str],
) -> Iterator[ProseFigure]:
    if not re.search(r"\d", paragraph.text):
        return
    for offset, end in sentence_spans(paragraph.text):
        sentence = paragraph.text[offset:end]
        amounts = [
            amount
            for amount in amounts_in(sentence, document.decimal_mark or ".")
            if _is_figure(amount, sentence)
            or (position, offset + amount.start) in restated
            or _tag_at(paragraph, offset, amount)
        ]
        for amount in amounts:
            start, printed = offset + amount.start, amount.figure
            addresses = tuple(restated.get((position, start), ()))
            text = sentence[amount.start : amount.end]
            figure = ProseFigure(start, start + len(text), text, printed.value, restates=addresses)
            if tag := _tag_at(paragraph, offset, amount):
                figure = _as_tagged(figure, tag, amount, document.profile)
            figure = _as_printed(figure, amount, sentence, document.profile)
            period = period_in(sentence, amount, amounts, document.profile.calendar)
            restating = [cells[address] for address in addresses]
            figure = _as_in_cells(figure, [c for c in restating if _may_be_of(c, period)])
            said = aspects_in(sentence, amount, amounts, document.profile)
            if not tag and said["item"] and (concept := concept_named(said["item"])):
                said["concept"] = among(concept, concepts)
            yield _settled(figure, "sentence", period=period, **said)


def _is_figure(amount: Amount, sentence: str) -> bool:
    figure = amount.figure
    return bool(figure.unit or figure.scale or _GROUPED.search(sentence, amount.start, amount.end))


def _tag_at(paragraph: Paragraph, offset: int, amount: Amount) -> Tag | None:
    start, end = offset + amount.start, offset + amount.end
    return next((s.xbrl for s in paragraph.tagged if start < s.end and s.start < end), None)


def _as_tagged(figure: ProseFigure, tag: Tag, amount: Amount, profile: Profile) -> ProseFigure:
    fact = with_clues(figure.fact, [tagged(tag.members, ()), Clue("document", profile.company)])
    period = tagged_period(tag, None, "", profile.calendar)
    figure = _settled(
        replace(figure, fact=fact), "tag", period=period, concept=concept_tagged(tag.concept)
    )
    if tag.value is not None and abs(tag.value) == abs(figure.value):
        unit, scale = tagged_measure(tag, amount.figure.unit)
        figure = _settled(figure, "tag", unit=None if unit == BARE_DOLLAR else unit, scale=scale)
    return figure


def _as_printed(
    figure: ProseFigure, amount: Amount, sentence: str, profile: Profile
) -> ProseFigure:
    unit, scale = amount.figure.unit, amount.figure.scale
    if not unit and _SHARES.match(sentence, amount.end):
        unit = "shares"
    if unit == BARE_DOLLAR and profile.currency in DOLLAR_SIGNED:
        return _settled(
            _settled(figure, "sentence", scale=scale), "document", unit=profile.currency
        )
    figure = _settled(figure, "sentence", unit=None if unit == BARE_DOLLAR else unit, scale=scale)
    # As in a table, a dollar that nothing settles is shown as USD, and has no source.
    return replace(figure, unit=figure.unit or "USD") if unit == BARE_DOLLAR else figure


def _may_be_of(cell: Cell, period: Period | None) -> bool:
    return not (cell.period and period) or cell.period.fiscal_year == period.fiscal_year


def _as_in_cells(figure: ProseFigure, cells: Sequence[Cell]) -> ProseFigure:
    """With the aspects on which the cells that know them agree."""
    aspects = {name: {getattr(cell.fact, name) for cell in cells} - {None} for name in ASPECTS}
    agreed = {name: values.pop() for name, values in aspects.items() if len(values) == 1}
    periods = [cell.period for cell in cells if cell.period]
    if len({period.name for period in periods}) == 1:
        agreed["period"] = periods[0]
    if cells and "item" not in agreed and "concept" in agreed:
        agreed["item"] = next(cell.fact.item for cell in cells if cell.fact.concept)
    return _settled(figure, "tie", **agreed)


def _settled(figure: ProseFigure, source: Source, **aspects: Any) -> ProseFigure:
    """As `Fact.settled`, and for the period, unit and scale too."""
    own = {name: aspects.pop(name) for name in ("period", "unit", "scale") if name in aspects}
    new = {n: v for n, v in own.items() if v is not None and n not in figure.fact.sources}
    fact = figure.fact.settled(source, **aspects)
    if new:
        fact = replace(fact, sources={**fact.sources, **dict.fromkeys(new, source)})
    return figure if fact is figure.fact else replace(figure, **new, fact=fact)
