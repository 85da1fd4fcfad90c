"""Whether evidence is of the company, period and item asked for, by rules that nothing outvotes.

A ranker always has a favourite, also where the corpus lacks what is asked for. A `mismatch` rules
its choice out, and a `doubt` keeps it from being verified.
"""

import re
from collections.abc import Iterator, Sequence

from tieout.answer.inquiry import Inquiry
from tieout.answer.learned.asked import Asked
from tieout.answer.learned.matching import Match
from tieout.answer.learned.sheet import Entry, Sheet
from tieout.answer.learned.span_reader import Candidate
from tieout.answer.learned.tokens import meanings, tokens
from tieout.answer.lines.item import is_ruled_out
from tieout.answer.lines.phrasing import (
    BALANCE,
    CHANGE,
    COUNT,
    LIGHT_WORDS,
    item_of,
    without_change,
)
from tieout.answer.lines.request import Request
from tieout.answer.lines.subject import is_still_to_come
from tieout.domain.answer import Citation
from tieout.domain.evidence import Pack
from tieout.domain.inventory import StoredDocument
from tieout.retrievers.auto.phrasing import FILLER, without_instructions
from tieout.text.dating import located_periods
from tieout.text.labels import OPTIONAL
from tieout.text.names import legal_names, without_legal_form
from tieout.text.periods import mentioned_periods
from tieout.text.statements import statement_named, statements_named
from tieout.text.units import BARE_DOLLAR, DOLLARS, currency_named, is_currency, without_units

_OWNER = re.compile(r"(?<![\w-])((?:[A-Z\d][\w&.-]* )*[A-Z\d][\w&.-]*)['’]s?(?!\w)")
_ACTOR = re.compile(
    r"\b(?:did|does) ((?:[A-Z][\w&.-]* )*[A-Z][\w&.-]*) (?:report|earn|have|spend)\b"
)
_WORD = re.compile(r"[^\W\d_][\w&]*")
OF_ASKING = frozenset(
    tokens(" ".join([*FILLER, *LIGHT_WORDS, *OPTIONAL]))
    + tokens(
        "change difference increase decrease rise rose fall fell grow grew growth decline drop "
        "percent percentage proportion share ratio sum combined together average mean highest "
        "lowest largest smallest larger smaller higher lower greater greatest biggest maximum "
        "minimum exceed more less least top bottom second third first fourth two three four five "
        "respectively quarter month end ended index base point relative account make contribute "
        "one nominal absolute constitute constitution FYs both "
        "rank below business segment number long often apply happen cause reason drive drove"
    )
)


def stranger_in(inquiry: Inquiry, document: StoredDocument, known: frozenset[str]) -> str | None:
    """A company that the question names and that neither the corpus nor these words know."""
    profile = document.profile
    own = known.union(tokens(f"{document.name} {profile.title} {profile.company or ''}"))
    names = [*map(without_legal_form, legal_names(inquiry.subject))]
    names += _OWNER.findall(inquiry.subject) + _ACTOR.findall(inquiry.subject)
    is_anonymous = inquiry.is_on_an_excerpt and not profile.company
    strange = (name for name in names if set(tokens(name)) - OF_ASKING - own)
    return None if is_anonymous else next(strange, None)


def unaccounted(inquiry: Inquiry, known: frozenset[str], meant: frozenset[str]) -> list[str]:
    """The question's words that say what it is about, and that are not among the known."""
    asking = without_units(without_instructions(statements_named(inquiry.subject)[1]))
    covered = {token for term in meanings(asking) & meant for token in tokens(term)}
    is_synonymous = meanings(asking) - meant - OPTIONAL - LIGHT_WORDS - FILLER
    left = set(tokens(asking)) - known - covered - OF_ASKING
    written = (word for word in _WORD.findall(asking) if left.intersection(tokens(word)))
    return [word for word in dict.fromkeys(written) if meanings(word) & is_synonymous]


def foreign_words(inquiry: Inquiry, match: Match) -> list[str]:
    """Those of the question that nothing in the pack has, and that are not words of asking."""
    sheet = match.sheet
    labels = ". ".join({text for e in sheet.entries for text in (e.own, e.beside, e.around)})
    unknown = unaccounted(inquiry, sheet.vocabulary | match.common, meanings(labels))
    return [word for word in unknown if match.words.issuperset(tokens(word))]


def mismatches(inquiry: Inquiry, match: Match, cited: Sequence[Entry]) -> Iterator[str]:
    sheet, document = match.sheet, match.sheet.pack.document
    if stranger := stranger_in(inquiry, document, sheet.vocabulary):
        yield f"no document in scope is about {stranger}"
    yield from _of_another_period(match, cited)
    wanted = currency_named(inquiry.question)
    units = {entry.source.unit for entry in cited if is_currency(entry.source.unit)}
    is_a_label = wanted and wanted.lower() in sheet.weights  # As in a row "USD denominated".
    if (
        wanted
        and units
        and not is_a_label
        and not units & (DOLLARS if wanted == BARE_DOLLAR else {wanted})
    ):
        yield f"the nearest figures are not in {wanted}"
    if not inquiry.is_on_an_excerpt:
        yield from _of_a_neighbour(inquiry, match, cited)


def _of_a_neighbour(inquiry: Inquiry, match: Match, cited: Sequence[Entry]) -> Iterator[str]:
    """Among many tables, some table always has a row that is nearly right."""
    sheet, around = match.sheet, _surroundings(match, cited)
    statement, asking = statement_named(without_instructions(inquiry.subject))
    kind = bool(COUNT.search(asking)), bool(BALANCE.search(asking))
    item = item_of(without_change(asking) if CHANGE.search(asking) else asking)
    request = Request("lookup", item, None, (), statement, None, *kind)
    missing = unaccounted(inquiry, sheet.vocabulary | set(tokens(around)), meanings(around))
    names = (name for name in item.split() if name.istitle() and not asking.startswith(name))
    missing += [name for name in names if not meanings(name) <= meanings(around) | OPTIONAL]
    if missing:
        yield f"the nearest evidence says nothing of “{' '.join(dict.fromkeys(missing))}”"
    if not all(period.years for period in mentioned_periods(asking)):
        yield "it names a part of a year, but not the year"
    if match.asked.years and sheet.table_years and not any(entry.years for entry in cited):
        yield "the nearest figures are of no stated period"
    for cell in (entry.source for entry in cited if isinstance(entry.source, Citation)):
        if is_ruled_out(request, sheet.pack.evidence(cell)):
            yield f"the nearest row, “{cell.row_label}”, is another figure"


def doubts(inquiry: Inquiry, match: Match, cited: Sequence[Entry]) -> Iterator[str]:
    asked, sheet = match.asked, match.sheet
    if asked.years and not sheet.years:
        yield "the evidence names no period"
    is_a_gain = all((e.number or 0) > 0 and "loss" not in e.tokens for e in cited if e.column)
    if "loss" in asked.tokens and "loss" not in sheet.vocabulary and is_a_gain:
        yield "the question asks for a loss, and the evidence has none"
    if inquiry.is_on_an_excerpt:
        return
    # Among many tables, one that merely shares the question's words is no proof.
    around = _surroundings(match, cited)
    if missing := unaccounted(inquiry, frozenset(tokens(around)), meanings(around)):
        yield f"the cited figures are not labelled “{' '.join(missing)}”"
    yield from filter(None, [inquiry.doubt_about(sheet.pack.document)])
    for entry in cited:
        yield from _unasked(inquiry, match, entry)


def mismatches_of_words(
    inquiry: Inquiry, asked: Asked, candidate: Candidate, pack: Pack
) -> Iterator[str]:
    prose = candidate.prose
    sheet = Sheet(pack)
    if stranger := stranger_in(inquiry, prose.document, sheet.vocabulary):
        yield f"no document in scope is about {stranger}"
    stated = {dated.parts.years[0] for dated in located_periods(candidate.sentence.text)}
    if asked.years and sheet.years and not sheet.years.intersection(asked.years):
        yield f"the nearest passage has nothing on {asked.years[0]}"
    if asked.years and stated and not stated.intersection(asked.years) and candidate.is_a_figure:
        yield f"the nearest figure is not that of {asked.years[0]}"


def _of_another_period(match: Match, cited: Sequence[Entry]) -> Iterator[str]:
    asked, sheet = match.asked, match.sheet
    if not asked.years or not sheet.years:
        return
    if absent := [parts for parts in asked.periods if not sheet.years.intersection(parts.years)]:
        yield f"the nearest evidence has nothing on {absent[0].years[0]}"
    dated = [entry for entry in cited if entry.years]
    held = {year for entry in dated for year in entry.years}
    labelled = {year for entry in cited for year in _printed_years(entry)}
    missing = [year for year in asked.years if year not in held | labelled]
    if dated and missing and (len(missing) == len(asked.years) or len(cited) >= len(asked.years)):
        yield f"the nearest figures are not those of {missing[0]}"
    quarters = {parts.quarter for parts in asked.periods if not parts.day} - {None}
    if quarters and dated and not quarters & {entry.quarter for entry in dated}:
        yield "the nearest figures are not those of that quarter"


def _printed_years(entry: Entry) -> list[int]:
    return list(
        map(int, re.findall(r"(?:19|20)\d\d", f"{entry.own} {entry.beside} {entry.around}"))
    )


def _surroundings(match: Match, cited: Sequence[Entry]) -> str:
    document = match.sheet.pack.document
    labels = dict.fromkeys(text for e in cited for text in (e.own, e.beside, e.around))
    heading = match.sheet.heading if any(entry.column for entry in cited) else ""
    return ". ".join([*labels, heading, document.profile.title, document.profile.company or ""])


def _unasked(inquiry: Inquiry, match: Match, entry: Entry) -> Iterator[str]:
    """What makes a figure a narrower one than the question's words name."""
    asked, pack, cell = match.asked, match.sheet.pack, entry.source
    if not isinstance(cell, Citation):
        if asked.years and not entry.years:
            yield "the sentence names no period"
        return
    if not _is_of_the_length_asked(asked, cell) or is_still_to_come(pack.evidence(cell)):
        yield f"the column “{cell.column_label}” may not be the period asked for"
    known = match.words | OF_ASKING
    for label in filter(None, (entry.own, without_units(entry.beside))):
        is_named = meanings(label) - OPTIONAL <= asked.meanings
        if not is_named and set(tokens(re.sub(r"\(.*?\)", " ", label))) - known:
            yield f"“{label}” says more than the question does"
    title = pack.table.title if pack.table else ""
    if "segment" in meanings(title) - asked.meanings and not inquiry.subject.istitle():
        yield f"its table, “{title}”, may be one segment's"


def _is_of_the_length_asked(asked: Asked, cell: Citation) -> bool:
    if not asked.periods or cell.period is None:
        return not asked.periods
    is_a_part = any(p.quarter or p.day or (p.months or 12) != 12 for p in asked.periods)
    months = {p.months or (3 if p.quarter else None) for p in asked.periods}
    if not is_a_part:
        return not cell.period.is_interim
    return None in months or cell.period.months in (None, *months)
