"""Following a line through a change of its wording, by the figures that two reports share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tieout.answer.series.points import Printing, agree

# Figures with fewer digits than these, in all shared periods together, may be equal by chance.
_TELLING_DIGITS = 4


def joined(own: Sequence[Printing], others: Iterable[Printing]) -> list[Printing]:
    """With the lines that continue it in the reports that lack it: one a report, or none."""
    line = list(own)
    waiting: dict[str, list[Printing]] = defaultdict(list)
    for other in others:
        waiting[other.wording.document].append(other)
    while True:
        covered = {printing.wording.document for printing in line}
        ties = (
            [other for other in candidates if any(_continues(other, known) for known in line)]
            for document, candidates in waiting.items()
            if document not in covered
        )
        if not (found := [_longest(tied) for tied in ties if _are_one_line(tied)]):
            return line
        line += found
        items = {printing.wording.metric.item for printing in found}
        for document in waiting.keys() - covered - {p.wording.document for p in found}:
            line += [other for other in waiting[document] if other.wording.metric.item in items][:1]


def disagree(first: Sequence[Printing], second: Sequence[Printing]) -> bool:
    """Whether one report gives two lines different figures, which makes them two items."""
    return any(
        not agree(one.cells[place], other.cells[place])
        for one in first
        for other in second
        if one.wording.document == other.wording.document
        for place in one.cells.keys() & other.cells.keys()
    )


def _are_one_line(tied: Sequence[Printing]) -> bool:
    """Lines of one report that tie may still differ in the periods that they would add."""
    return bool(tied) and not disagree(tied, tied)


def _longest(tied: Sequence[Printing]) -> Printing:
    return max(tied, key=lambda printing: (printing.wording.is_primary, len(printing.cells)))


def _continues(one: Printing, other: Printing) -> bool:
    first, second = one.wording.metric, other.wording.metric
    if (first.unit, first.basis, first.scope) != (second.unit, second.basis, second.scope):
        return False
    pairs = [(one.cells[at], other.cells[at]) for at in one.cells.keys() & other.cells.keys()]
    digits = sum(len(str(cell.value or 0).replace(".", "").strip("-0")) for cell, _ in pairs)
    is_worded_alike = bool(one.wording.core & other.wording.core)
    is_telling = digits >= (_TELLING_DIGITS / 2 if is_worded_alike else _TELLING_DIGITS)
    return is_telling and all(agree(*pair) for pair in pairs)
