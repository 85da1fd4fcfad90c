"""A chosen option or quotation, as claims."""

from collections.abc import Sequence

from tieout.answer.learned import outcome
from tieout.answer.learned.matching import Match
from tieout.answer.learned.options import Option, limit_of
from tieout.answer.learned.sheet import Entry
from tieout.answer.learned.span_reader import Candidate
from tieout.answer.plan import computed, looked_up
from tieout.answer.quantity import Quantity
from tieout.answer.shapes import SELECTIONS
from tieout.answer.spans import cite
from tieout.answer.wording import (
    amount,
    describe_change,
    describe_lookup,
    listed,
    quoting,
    signed,
    whose,
)
from tieout.domain.answer import Citation, Claim
from tieout.text.terms import terms

_SENTENCES = {
    "difference": "{0} less {1} is {result}",
    "percent_change": "from {1} to {0} is a change of {signed}",
    "share": "{0} is {result} of {1}",
    "ratio": "the ratio of {0} to {1} is {result}",
    "index": "{0} stands at {result} on an index whose base is {1}",
    "product": "{0} times {1} is {result}",
    "sum": "{all} add up to {result}",
    "average": "the average of {all} is {result}",
    "weighted_average": "the weighted average is {result}, from {all}, each before its weight",
    "max": "the highest is {picked}, of {all}",
    "min": "the lowest is {picked}, of {all}",
    "nth_largest": "the one at that place from the top is {picked}, of {all}",
    "nth_smallest": "the one at that place from the bottom is {picked}, of {all}",
    "count_above": "{result} of {all} exceed the limit",
    "count_below": "{result} of {all} are below the limit",
    "share_of_sum": "{0} is {result} of the sum of {all}",
    "sum_as_share": "{0} and {1} together are {result} of {2}",
    "difference_of_averages": "the average of {0} and {1} less that of {2} and {3} is {result}",
    "difference_of_ratios": "the ratio of {0} to {1} less that of {2} to {3} is {result}",
}


def claims_of(match: Match, option: Option) -> list[Claim]:
    entries = [match.sheet.entries[index] for index in option.figures]
    picked = outcome.picked(match, option)
    if option.shape in SELECTIONS and picked:
        return [_lookup(match, entry) for entry in picked]
    if option.shape in SELECTIONS:
        option = option._replace(shape=f"count_{option.shape}")
        assert limit_of(match, option) is not None

    def describe(result: Quantity) -> str:
        return _described(match, option, entries, picked, result)

    sources = [entry.source for entry in entries]
    if option.shape in ("difference", "percent_change") and _is_a_change(entries):
        sources.reverse()
    return [computed(describe, outcome.program(match, option), sources)]


def quoted(candidate: Candidate) -> Claim:
    """It cites the words that answer, and shows their sentence, without which they may mislead."""
    span = cite(candidate.prose, *candidate.place)
    text = quoting(candidate.prose.document, candidate.sentence.text)
    return looked_up(text, span)


def _lookup(match: Match, entry: Entry) -> Claim:
    pack, source = match.sheet.pack, entry.source
    if isinstance(source, Citation):
        return looked_up(describe_lookup(terms(match.asked.text), pack.evidence(source)), source)
    return looked_up(quoting(pack.document, entry.around), source)


def _is_a_change(entries: Sequence[Entry]) -> bool:
    later, earlier = (entry.source for entry in entries)
    if not (isinstance(later, Citation) and isinstance(earlier, Citation)):
        return False
    is_dated = bool(later.period and earlier.period and later.period != earlier.period)
    is_later = (entries[0].year or 0) >= (entries[1].year or 0)
    return is_dated and is_later and later.row_path[-1:] == earlier.row_path[-1:]


def _described(
    match: Match, option: Option, entries: list[Entry], picked: list[Entry], result: Quantity
) -> str:
    pack = match.sheet.pack
    if option.shape in ("difference", "percent_change") and _is_a_change(entries):
        cells = [pack.evidence(e.source) for e in entries if isinstance(e.source, Citation)]
        return describe_change(terms(match.asked.text), cells[1], cells[0], result)
    shared = _shared_label(entries)
    names = [_named(entry, shared) for entry in entries]
    sentence = _SENTENCES[option.shape].format(
        *names,
        all=listed(names),
        picked=listed([_named(entry, shared) for entry in picked]),
        result=result.rounded(),
        signed=signed(result),
    )
    return f"{', '.join(filter(None, [whose(pack.document), shared]))}: {sentence}."


def _labels(entry: Entry) -> list[str]:
    cell = entry.source
    if isinstance(cell, Citation):
        return list(filter(None, [entry.own or cell.row_label, cell.column_label]))
    return [str(entry.year)] if entry.year else []


def _shared_label(entries: Sequence[Entry]) -> str:
    first, *others = map(_labels, entries)
    return next((label for label in first if all(label in own for own in others)), "")


def _named(entry: Entry, shared: str) -> str:
    labels = ", ".join(label for label in _labels(entry) if label != shared)
    return amount(entry.source) + f" ({labels})" * bool(labels)
